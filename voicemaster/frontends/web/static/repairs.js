// The form for a count that is wrong. She reads the repair back, and asks before she makes it.

import { byId, fill } from "./dom.js";
import { closeSheets } from "./sheets.js";

const { count, number } = byId("repair").elements;
let counts = [];

/** What is being typed is left alone, whatever happens at the table meanwhile. */
export function drawRepairs(view) {
  counts = view.counts;
  document.querySelector("[data-opens=mend-sheet]").hidden = !counts.length;
  const labels = counts.map(({ id, label }) => [label, id]);
  fill(count, labels, () => labels.map((each) => new Option(...each)));
}

export function offerRepairs(controls) {
  byId("mend-sheet").addEventListener("open", showCount);
  count.addEventListener("change", showCount);
  byId("repair").addEventListener("submit", (event) => {
    event.preventDefault();
    if (controls.tap(`${count.value}:${number.valueAsNumber}`)) closeSheets();
  });
}

function showCount() {
  number.value = counts.length ? counts[count.selectedIndex].n : "";
}
