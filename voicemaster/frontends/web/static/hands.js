// Draws the hands that this screen may see, and the card that each has laid.

import { byId, el, fill, picture } from "./dom.js";

export function drawHands({ hands }) {
  return fill(byId("hands"), hands, () => hands.map(hand));
}

function hand({ nation, title, cards, laid, veiled, empty }) {
  const card = ({ id, name, n }) =>
    el(`li.card.${id}`, picture(id), el("span", name), n > 1 && el("b", ` ×${n}`));
  const node = el(
    `div.holding.${nation}`,
    el("h2", title),
    laid && el(`p.laid.${laid.id}`, picture(laid.id), laid.text),
    veiled && el("p.laid", veiled),
    cards.length ? el("ul", cards.map(card)) : el("p.empty", empty),
  );
  node.classList.toggle("sending", Boolean(laid || veiled));
  node.dataset.nation = nation;
  return node;
}
