import { html } from "../lib/preact.js";

const STATES = {
  RUNNING: ["Running", "success"],
  STALLED: ["Stalled", "warning"],
  HALTED: ["Halted", "error"],
  NOT_RUNNING: ["Not running", "neutral"],
};

export function State({ state }) {
  const [label, kind] = STATES[state];
  return html`<span class="badge dotted ${kind}">${label}</span>`;
}
