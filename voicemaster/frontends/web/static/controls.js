// The buttons, and the care that one touch makes one move.

import { byId, el, fill, picture } from "./dom.js";

// New buttons wait this long, so that a double tap, or a tap aimed at the last question as someone
// else answered it, does not land on the next one.
const SETTLE_MS = 350;

export class Controls {
  constructor(onTap) {
    Object.assign(this, { view: null, connected: false, settling: false });
    document.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (!button) return;
      const { meaning, opens, closes } = button.dataset;
      if (opens) byId(opens).showModal();
      if (meaning && !this.ready) return;
      if (meaning) {
        onTap(meaning, this.view.ticket);
        this.settle();
      }
      if (meaning || closes !== undefined) button.closest("dialog")?.close();
    });
  }

  get ready() {
    return this.connected && !this.settling;
  }

  draw(view) {
    const moved = this.view && this.view.ticket !== view.ticket;
    const { large, small, advice, undo, menu, topics } = view.buttons;
    const dock = byId("dock");
    const focused = dock.contains(document.activeElement);
    Object.assign(this, { view, connected: true });
    fill(byId("large"), large, () => large.map(button));
    byId("large").dataset.count = large.length;
    fill(byId("small"), small, () =>
      small.length > 0 && [el("p", byId("small").dataset.title), small.map(button)],
    );
    fill(byId("menu"), menu, () => menu.map(button));
    fill(byId("topics"), topics, () => topics.map(button));
    byId("advice").hidden = !advice;
    byId("undo").disabled = !undo;
    const active = document.activeElement;
    if (focused && (!dock.contains(active) || active.disabled || active.hidden)) {
      dock.focus({ preventScroll: true });
    }
    if (moved) this.settle();
    this.mark();
  }

  disconnect() {
    this.connected = false;
    this.mark();
  }

  settle() {
    this.settling = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.settling = false;
      this.mark();
    }, SETTLE_MS);
    this.mark();
  }

  /** Unlike `disabled`, this leaves a keyboard's focus where it is. */
  mark() {
    for (const button of document.querySelectorAll("[data-meaning]")) {
      button.setAttribute("aria-disabled", !this.ready || button.disabled);
    }
  }
}

function button({ meaning, label, picture: art, copies }) {
  const count = copies > 1 && el("span.copies", ` ×${copies}`);
  const node = el("button", art && picture(art), el("span", label), count);
  node.dataset.meaning = meaning;
  return node;
}
