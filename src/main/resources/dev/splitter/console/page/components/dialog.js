import { html, useLayoutEffect, useRef } from "../lib/preact.js";
import { useId } from "../lib/hooks.js";
import { IconButton } from "./icon.js";

/** Open for as long as it is rendered. The browser traps the focus, and gives it back on closing. */
export function Dialog({ title, onClose, wide, actions, children }) {
  const dialog = useRef();
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element.showModal();
    return () => element.close();
  }, []);
  return html`
    <dialog ref=${dialog} class=${wide ? "wide" : ""} aria-labelledby=${titleId} onclose=${onClose}>
      <header><h2 id=${titleId}>${title}</h2><${IconButton} icon="close" label="Close" onClick=${onClose} /></header>
      <div class="dialog-body stack">${children}</div>
      ${actions && html`<footer class="actions">${actions}</footer>`}
    </dialog>
  `;
}
