import { html, useEffect, useState } from "../lib/preact.js";
import { get } from "../lib/api.js";
import { useResource } from "../lib/hooks.js";
import { Icon } from "../components/icon.js";
import { Loaded, Loading, Notice } from "../components/notices.js";

const FINAL = ["live", "refused", "overtaken"];

function Outcome({ progress, version, starting }) {
  switch (progress.outcome) {
    case "live":
      return html`<${Notice} kind="success"><b>Version ${version} is live.</b> Every event from now on meets these rules.<//>`;
    case "refused":
      return html`<${Notice} kind="error"><b>Version ${version} was refused, and changed nothing.</b><pre>${progress.reason}</pre><//>`;
    case "overtaken":
      return html`<${Notice} kind="warning">Version ${version} was accepted, and a newer one has already replaced it.<//>`;
    case "no-job":
      return starting
        ? html`<${Loading}>Version ${version} is published. Flink is starting the job…<//>`
        : html`<${Notice}>Version ${version} is published. It goes live when a job runs.<//>`;
    default:
      return html`<${Loading}>Version ${version} is published. Waiting for the job to take it up…<//>`;
  }
}

/** Follows a published version until every subtask runs it, or it fails. */
export function Progress({ name, version, starting, onOutcome }) {
  const [settled, setSettled] = useState(false);
  const resource = useResource(() => get(`splitters/${name}/versions/${version}/progress`), [], { every: settled ? undefined : 400 });
  const outcome = resource.data?.outcome;
  useEffect(() => {
    setSettled(FINAL.includes(outcome));
    if (outcome) onOutcome?.(outcome);
  }, [outcome]);
  return html`
    <${Loaded} resource=${resource}>
      ${(progress) => html`
        <${Outcome} progress=${progress} version=${version} starting=${starting} />
        ${outcome !== "refused" && progress.subtasks.length > 0 &&
        html`<ul class="subtasks" aria-label="Subtasks">
          ${progress.subtasks.map(
            (running, index) => html`
              <li class="badge ${running >= version ? "success" : "neutral"}">
                ${running >= version ? html`<${Icon} name="check" />` : html`<span class="spinner" />`}
                Subtask ${index + 1}${running > 0 && `: version ${running}`}
              </li>
            `,
          )}
        </ul>`}
      `}
    <//>
  `;
}
