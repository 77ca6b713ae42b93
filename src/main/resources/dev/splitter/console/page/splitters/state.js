import { html } from "../lib/preact.js";

const STATES = {
  running: ["Running", "success"],
  updating: ["Updating", "warning"],
  stopped: ["No job running", "neutral"],
};

export function State({ state }) {
  const [label, kind] = STATES[state];
  return html`<span class="badge dotted ${kind}">${label}</span>`;
}
