// Draws what she says, and what stands this turn.

import { byId, el, fill, picture } from "./dom.js";

export function drawDispatch(view) {
  const { captions, victory, speeches } = view;
  // An ending has three parts: the last turn, the result, and what she says of the game.
  const result = victory ? captions.findIndex(({ kind }) => kind === "result") : -1;
  const earlier = captions.slice(0, Math.max(result, 0));
  const rest = captions.slice(earlier.length).filter(({ kind }) => !victory || kind !== "result");
  fill(byId("earlier"), earlier, () => earlier.map(paragraph));
  // The count of speeches is in the data, so that a line said twice is announced twice.
  const latest = speeches.slice(-1).map(({ number }) => number);
  const spoke = fill(byId("captions"), [rest, latest], () => rest.map(paragraph));
  const asked = fill(byId("question"), [view.question, view.asked], () => typeset(view.question));
  fill(byId("victory"), victory, () => victory && [stamp(victory), tally(victory)]);
  fill(byId("heard"), view.heard, (heard) => heard && [picture("microphone"), el("bdi", heard)]);
  fill(byId("notes"), view.notes, (notes) => notes.map((note) => el("li", note)));
  fill(byId("transcript"), speeches, () =>
    speeches.map(({ lines }) => el("li", lines.map(paragraph))).reverse(),
  );
  return spoke || asked;
}

/** Show her newest words, the question and its buttons. A result is never scrolled away. */
export function bringIntoView() {
  const [dock, dispatch, victory] = ["dock", "dispatch", "victory"].map(byId);
  const top = (node) => node.getBoundingClientRect().top;
  const asFarAs = (edge) => (victory.firstChild ? top(victory) - edge : Infinity);
  dock.scrollTop = dispatch.scrollTop = 0;
  dispatch.scrollTop = Math.min(dispatch.scrollHeight, asFarAs(top(dispatch)));
  scrollTo(0, 0);
  byId("talk").scrollTop = byId("talk").scrollHeight - dock.offsetHeight;
  const below = dock.getBoundingClientRect().bottom - innerHeight;
  // With large text nothing is pinned, and the question comes before the rest of its buttons.
  if (below > 1) return scrollBy(0, Math.min(top(dock), below));
  const header = document.querySelector("header").offsetHeight;
  scrollBy(0, Math.min(document.documentElement.scrollHeight, asFarAs(header)));
}

function stamp({ faction, who, how }) {
  return el(`p.stamp.${faction}`, picture(faction), el("b", who), el("span", how));
}

function tally({ tally: sides }) {
  const side = ({ faction, name, wins }) => el(`span.plate.${faction}`, `${name} `, el("b", wins));
  return el("p.tally", el("span", byId("victory").dataset.tonight), sides.map(side));
}

function paragraph({ text, kind }) {
  const mark = {
    aside: () => el("b", byId("captions").dataset.toComputer),
    honour: () => picture("reputation"),
  }[kind];
  return el(`p.${kind}`, mark && mark(), typeset(text));
}

/** French spaces its punctuation, which must not start a line. */
function typeset(text) {
  return text.replace(/ ([:;?!»])/g, "\u00a0$1").replace(/« /g, "«\u00a0");
}
