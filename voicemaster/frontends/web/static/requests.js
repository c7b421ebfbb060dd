// Requests for a chair. Every screen shows them, and that side's phones answer.

import { byId, el, fill } from "./dom.js";

const LABELS = byId("requests").dataset;
const ANSWERS = { asked: ["allow", "deny"], asker: ["withdraw"] };

/** Whether they changed. */
export function drawRequests({ requests }) {
  return fill(byId("requests"), requests, () => requests.map(request));
}

export function offerRequests(controls, post) {
  byId("requests").addEventListener("click", ({ target }) => {
    if (!target.matches("button") || !controls.ready) return;
    post({ request: Number(target.value), yes: target.name === "allow" });
  });
}

function request({ number, text, then, role }) {
  const answer = (name) => Object.assign(el("button.rests", LABELS[name]), { name, value: number });
  return el("div", el("p", `${text} ${then}`), (ANSWERS[role] || []).map(answer));
}
