import { html, useLayoutEffect, useRef } from "../lib/preact.js";
import { Icon } from "./icon.js";

/** A page's heading. It takes the focus on arrival, as loading a page would. */
export function Heading({ title, badge, text, back, children }) {
  const heading = useRef();
  useLayoutEffect(() => {
    heading.current.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  document.title = `${title} · Splitter`;
  return html`
    <div class="heading">
      <div>
        ${back && html`<a class="back" href=${back.href}><${Icon} name="left" />${back.label}</a>`}
        <div class="title"><h1 ref=${heading} tabindex="-1">${title}</h1>${badge}</div>
        ${text && html`<p class="muted">${text}</p>`}
      </div>
      <div class="actions">${children}</div>
    </div>
  `;
}
