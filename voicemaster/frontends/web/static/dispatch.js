// Draws what she says, and what stands this turn.

import { byId, el, fill, picture } from "./dom.js";

const MARGIN_PX = 8;

export function drawDispatch(view) {
  const latest = view.speeches[view.speeches.length - 1];
  // The speech's number is in the data, so that a line said twice is announced twice.
  const spoke = fill(byId("captions"), [latest, view.question], () =>
    captions(latest, view.question),
  );
  fill(byId("victory"), view.victory, (won) =>
    won && el(`p.stamp.${won.faction}`, picture(won.faction), el("b", won.who), el("span", won.how)),
  );
  fill(byId("notes"), view.notes, (notes) => notes.map((note) => el("li", note)));
  fill(byId("hand"), view.hand, hand);
  fill(byId("transcript"), view.speeches, (speeches) =>
    speeches.map(({ lines }) => el("li", typeset(lines.join(" ")))).reverse(),
  );
  return spoke;
}

/** On a short screen, scroll just far enough that the buttons do not hide her words. */
export function bringIntoView() {
  const { top } = byId("dispatch").getBoundingClientRect();
  const end = byId("hand").getBoundingClientRect().bottom;
  const covered = end + MARGIN_PX - (innerHeight - byId("dock").offsetHeight);
  const above = top - document.querySelector("header").offsetHeight;
  scrollTo(0, Math.max(0, scrollY + Math.min(covered, above)));
  byId("dispatch").scrollTop = 0;
}

/** Her last speech, then the open question, which that speech usually ends with. */
function captions({ lines = [], asks } = {}, question) {
  const said = asks ? lines.slice(0, -1) : lines;
  return [
    said.length > 0 && el("p", typeset(said.join(" "))),
    question && el("p.question", typeset(question)),
  ];
}

/** French spaces its punctuation, which must not start a line. */
function typeset(text) {
  return text.replace(/ ([:;?!»])/g, "\u00a0$1").replace(/« /g, "«\u00a0");
}

function hand(cards) {
  if (!cards?.length) return null;
  const card = ({ id, name, n }) =>
    el(`li.card.${id}`, picture(id), el("span", name, n > 1 && ` × ${n}`));
  return [el("h3", byId("hand").dataset.title), el("ul", cards.map(card))];
}
