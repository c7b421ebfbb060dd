// Taking a chair, naming its player, and passing it to or from the computer.

import { button } from "./controls.js";
import { byId, el, fill, picture, remember, remembered } from "./dom.js";
import { closeSheets } from "./sheets.js";

const { player, send } = byId("chair").elements;
let view = null;
let chosen = null; // the nation whose sheet is open

/** Whether the dock changed. */
export function drawChairs(latest) {
  view = latest;
  const free = view.seats.filter(({ sitter }) => sitter && sitter.kind === "free");
  const seated = view.seats.some(({ yours }) => yours);
  const standing = view.chairs && !seated && !view.requests.some(({ role }) => role === "asker");
  // With nothing to answer, a phone with no chair is asked to choose one.
  const offered = standing && (view.awaits_people || !view.buttons.large.length) ? free : [];
  const choosing = offered.length > 0;
  const allyIsFree = free.some(({ chair }) => chair.action);
  const may = (action) => standing && view.seats.some(({ chair }) => chair.action === action);
  const shown = [may("replace"), may("sit") && !choosing, seated && allyIsFree, seated && free.length > 0];
  shown.forEach((is, at) => (byId("gather").children[at].hidden = !is));
  byId("gather").hidden = !shown.includes(true);
  document.body.classList.toggle("choosing", choosing);
  document.body.classList.toggle("gathering", free.length > 0);
  fill(byId("players"), view.seats.map(summary), () => view.seats.map(chairButton));
  if (chosen) drawSheet();
  return fill(byId("join"), [offered.map(summary), shown], () => offered.map(chairButton));
}

export function offerChairs(controls, post) {
  document.addEventListener("click", ({ target }) => {
    const tapped = target.closest("[data-chair]");
    if (!tapped) return;
    chosen = tapped.dataset.chair;
    const { chair } = drawSheet();
    player.value = (chair.action !== "name" && remembered("name")) || chair.player;
    player.setCustomValidity("");
    controls.open("chair-sheet");
    if (!player.value) player.focus();
  });
  player.addEventListener("input", () => {
    // `maxlength` counts some characters twice, and cuts without a word.
    const length = [...player.value.trim().normalize()].length;
    const tooLong = `${byId("chair").dataset.tooLong} ${view.longest_name}`;
    player.setCustomValidity(length > view.longest_name ? tooLong : "");
  });
  byId("chair").addEventListener("submit", (event) => {
    event.preventDefault();
    const name = player.value.trim();
    if (view.chairs) remember("name", name);
    post({ action: send.value, nation: chosen, name });
    closeSheets();
  });
  byId("leave").addEventListener("click", () => {
    if (controls.ready) post({ action: "leave", nation: chosen });
  });
}

const summary = ({ id, sitter }) => [id, sitter];

function chairButton({ id, name, sitter }) {
  const label = el("span", el("b", name), " ", sitter && el("small", el("bdi", sitter.name)));
  const node = el(`button.${id}`, picture(id), label);
  node.dataset.chair = id;
  return node;
}

function drawSheet() {
  const seat = view.seats.find(({ id }) => id === chosen);
  const { action, label, note, passing } = seat.chair;
  byId("chair-title").textContent = seat.name;
  byId("chair-note").textContent = note;
  byId("chair").hidden = !action;
  // A chair that is taken while its sheet is open must not be taken over by a tap already aimed.
  if (!byId("chair-sheet").open || action !== "replace") {
    Object.assign(send, { value: action, textContent: label });
  }
  byId("leave").hidden = !seat.yours;
  fill(byId("passing"), passing, () => passing.map(button));
  return seat;
}
