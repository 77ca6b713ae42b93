import { html, useState } from "../lib/preact.js";
import { remove } from "../lib/api.js";
import { useAction } from "../lib/hooks.js";
import { useSettings } from "../lib/settings.js";
import { Dialog } from "../components/dialog.js";
import { Command, Field } from "../components/inputs.js";
import { Failure, Loading, Notice } from "../components/notices.js";
import { forgetDraft } from "../editor/storage.js";

const NEEDS_A_DIRECTORY = 422;

export function DeleteDialog({ name, onClose }) {
  const settings = useSettings();
  const [typed, setTyped] = useState("");
  const [directory, setDirectory] = useState(null);
  const [deleted, setDeleted] = useState(null);
  const action = useAction(async () => {
    try {
      const query = directory?.trim() ? `?savepoints=${encodeURIComponent(directory.trim())}` : "";
      setDeleted(await remove(`splitters/${name}${query}`));
      forgetDraft(settings, name);
    } catch (error) {
      if (error.status === NEEDS_A_DIRECTORY) setDirectory(directory ?? "");
      throw error;
    }
  });
  if (deleted) {
    const leave = () => (location.hash = "#/");
    return html`
      <${Dialog} title="Deleted" onClose=${leave} actions=${html`<button class="primary" onClick=${leave}>Back to the splitters</button>`}>
        <${Notice} kind="success">${name} is deleted. Its data topics are as they were.<//>
        ${deleted.savepoint && html`<p>The job stopped with this savepoint:</p><${Command} text=${deleted.savepoint} />`}
      <//>
    `;
  }
  const actions = html`
    <button onClick=${onClose}>Cancel</button>
    <button class="danger" disabled=${typed.trim() !== name || action.busy} onClick=${action.run}>Delete the splitter</button>
  `;
  return html`
    <${Dialog} title="Delete ${name}?" onClose=${onClose} actions=${actions}>
      <p>The job stops with a savepoint. The rules and their history are then removed for good. The source and every destination topic stay, with their events.</p>
      <${Field} label="Type ${name} to confirm" autofocus value=${typed} onValue=${setTyped} />
      ${action.busy && html`<${Loading}>Stopping the job…<//>`}
      <${Failure} error=${action.error} />
      ${directory !== null &&
      html`<${Field} label="Directory for the savepoint" placeholder="s3://bucket/savepoints" value=${directory} onValue=${setDirectory} />`}
    <//>
  `;
}
