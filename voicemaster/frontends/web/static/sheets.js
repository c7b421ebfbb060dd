// The sheets that open over the table. The browser's Back closes one, as on any phone.

import { byId } from "./dom.js";

const opened = () => [...document.querySelectorAll("dialog[open]")];

export function openSheet(id) {
  closeSheets();
  // One spare entry in the history serves every sheet.
  if (!history.state) history.pushState("sheet", "");
  byId(id).showModal();
  byId(id).scrollTop = 0;
  byId(id).dispatchEvent(new Event("open"));
}

export function closeSheets() {
  for (const sheet of opened()) sheet.close();
}

addEventListener("popstate", ({ state }) => {
  if (opened().length) closeSheets();
  else if (!state) history.back();
});
