// The buttons, and the care that one touch makes one move.

import { byId, el, fill, picture } from "./dom.js";
import { closeSheets, openSheet } from "./sheets.js";

// Buttons rest this long after a tap or a change, so that the second half of a slow double tap,
// or a tap aimed at the last question as someone else answered it, does not land on the next one.
const REST_MS = 900;
// A sheet comes and goes by this finger's own choice, so only a quick double tap can miss.
const SHEET_REST_MS = 350;
const GROUPS = ["large", "small", "early", "menu", "games", "topics", "slips", "settings"];

export class Controls {
  /** `onLate` is for a tap that came just after someone else's answer. */
  constructor({ onTap, onLate }) {
    Object.assign(this, { view: null, connected: false, resting: false, tapped: false });
    this.onTap = onTap;
    document.addEventListener("click", (event) => {
      const button = event.target.closest("button");
      if (!button) return document.body.dataset.prompt === "asleep" && this.tap("wake");
      if (button.matches(".rests") && !this.ready) return event.preventDefault();
      const { meaning, opens, closes } = button.dataset;
      if (meaning && this.resting && this.overtaken) onLate();
      if (meaning && !this.tap(meaning)) return;
      if (meaning || closes !== undefined) closeSheets();
      if (opens) this.open(opens);
    });
    // What lay under a sheet is new to the finger too.
    const closed = () => this.resting || this.rest(false, SHEET_REST_MS);
    document.addEventListener("close", closed, true);
  }

  get ready() {
    return this.connected && !this.resting;
  }

  /** Whether it was sent. */
  tap(meaning) {
    if (!this.ready) return false;
    this.onTap(meaning, this.view.ticket);
    this.tapped = true;
    this.rest();
    return true;
  }

  open(sheet) {
    openSheet(sheet);
    this.rest(false, SHEET_REST_MS);
  }

  /** Whether the large buttons changed. */
  draw(view) {
    const before = this.view;
    const { buttons } = view;
    const dock = byId("dock");
    const focused = dock.contains(document.activeElement);
    Object.assign(this, { view, connected: true });
    const refilled = GROUPS.filter((id) =>
      fill(byId(id), buttons[id], (group) => group.map(button)),
    );
    byId("large").dataset.count = buttons.large.length;
    byId("instead").hidden = !buttons.early.length;
    byId("advice").hidden = !buttons.advice;
    byId("undo").disabled = !buttons.undo;
    const active = document.activeElement;
    if (focused && (!dock.contains(active) || active.disabled || active.hidden)) {
      dock.focus({ preventScroll: true });
    }
    // The buttons of an open sheet stay where they were, and mean what they did.
    const covered = document.querySelector("dialog[open]") && !refilled.some((id) => byId(id).closest("[open]"));
    if (before && !covered && (before.ticket !== view.ticket || refilled.includes("large"))) {
      this.rest(!this.tapped && before.buttons.large.length > 0);
      this.tapped = false;
    }
    this.mark();
    return refilled.includes("large");
  }

  disconnect() {
    this.connected = false;
    this.mark();
  }

  rest(overtaken = false, ms = REST_MS) {
    Object.assign(this, { resting: true, overtaken });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.resting = this.tapped = false;
      this.mark();
    }, ms);
    this.mark();
  }

  /** Unlike `disabled`, this leaves a keyboard's focus where it is. */
  mark() {
    for (const button of document.querySelectorAll("[data-meaning], .rests")) {
      button.setAttribute("aria-disabled", !this.ready || button.disabled);
    }
  }
}

export function button({ meaning, label, picture: art, copies, pressed }) {
  const count = copies > 1 && el("span.copies", ` ×${copies}`);
  const node = el("button", art && picture(art), el("span", label), count);
  node.dataset.meaning = meaning;
  if (pressed) node.setAttribute("aria-pressed", pressed);
  return node;
}
