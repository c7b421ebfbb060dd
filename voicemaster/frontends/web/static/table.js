// Draws the table: seats, points, the last handoff and the Help card.

import { byId, described, el, fill, picture } from "./dom.js";

const MOST_PIPS = 4; // past this, the number stands alone
const TRUST = [-2, -1, 0, 1, 2];
const TOKENS = { sender: "plane", responder: "phone" };

let ticket = null;

export function drawTable(view) {
  const [first, moved] = [ticket === null, ticket !== view.ticket];
  ticket = view.ticket;
  const fillAndMark = (node, data, build) => {
    const changed = fill(node, data, build);
    if (moved) node.classList.toggle("changed", changed && !first);
  };

  fill(byId("turn"), view.turn, (turn) => turn);
  view.seats.forEach((seat, at) => drawSeat(byId("seats").children[at], seat));
  for (const [faction, { reputation, ceiling, capture, trust }] of Object.entries(view.ledger)) {
    const cell = (row) => byId(row).querySelector(`td.${faction}`);
    fillAndMark(cell("reputation"), [reputation, ceiling], (data) => pips("reputation", ...data));
    fillAndMark(cell("capture"), capture, () => pips("capture", capture, capture));
    fillAndMark(cell("trust"), trust, gauge);
    byId("trust").hidden = trust === null;
  }
  fill(byId("evening"), view.evening, (tally) => tally);
  fill(byId("handoff"), view.handoffs, (all) =>
    all.length ? all.map(handoff) : el("p.none", byId("handoff").dataset.none),
  );
  document.body.classList.toggle("no-handoff", !view.handoffs.length);
  fill(byId("draws"), view.draws, (draws) => draws.map(draw));
  byId("moved").className = view.moved.join(" ");
  fill(byId("stack"), view.stack, ({ n, text }) =>
    described(el("div", el("span", picture("stack"), el("b", n)), byId("stack").dataset.title), text),
  );
  for (const card of document.querySelectorAll(".help-card")) fill(card, view.help, helpCard);
}

function drawSeat(seat, { id, name, faction, role, sitter, yours, held, won }) {
  const [photo, plate, who, counts] = seat.children;
  seat.className = `seat ${faction.id} ${role ? role.id : "waiting"}`;
  seat.classList.toggle("yours", yours);
  fill(photo, role, () => [
    picture(id, "portrait"),
    role && el("span.token", picture(TOKENS[role.id]), el("span.role", role.name)),
  ]);
  fill(who, sitter, () => sitter && el(`bdi.${sitter.kind}`, sitter.name));
  fill(plate, name, () => [picture(faction.id), el("span", name), el("span.unseen", faction.name)]);
  fill(counts, [held, won], () => [
    described(el("span", picture("hand"), el("b", held.n)), held.text),
    described(
      el(won.n ? "span.won" : "span", picture(won.card), el("b", won.n), el("i", `/${won.most}`)),
      won.text,
    ),
  ]);
}

function pips(name, n, most) {
  const pip = (_, at) => picture(name, at < n ? "full" : "spent");
  const row = most > MOST_PIPS ? picture(name) : Array.from({ length: most }, pip);
  return el("div", el("b", n), el("span.pips", row));
}

function gauge(trust) {
  if (trust === null) return null;
  const marks = TRUST.map((step) => el(step === trust ? "i.at" : "i"));
  const signed = trust > 0 ? `+${trust}` : `${trust}`.replace("-", "−");
  return el("div", el("b", signed), el("span.gauge", marks));
}

function handoff({ card, from, to, text }) {
  const stop = ({ id, name, place }) =>
    el("span.stop", picture(id), el("span", name), place && el("small", place));
  const steps = el(
    "div",
    stop(from),
    picture("arrow"),
    el(`span.stop.card.${card.id}`, picture(card.id), el("span", card.name)),
    picture("arrow"),
    stop(to),
  );
  return described(steps, text);
}

function draw(text) {
  return el("li", picture("stack"), text);
}

function helpCard(help) {
  const names = byId("help").querySelector(".help-card").dataset;
  const entry = (term, text) => text && [el("dt", term), el("dd", text)];
  const call = (id) => [
    el("div.call", picture(id), el("h3", names[id]), help.manners && el("p", help[`${id}.say`])),
    el("dl", entry(help.reward, help[`${id}.reward`]), entry(help.risk, help[`${id}.risk`])),
  ];
  return [
    ["pass", "denounce", "capture"].map(call),
    el("dl.general", entry(help.win_title, help.win), entry(help.manners_title, help.manners)),
  ];
}
