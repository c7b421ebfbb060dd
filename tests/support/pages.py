"""Touching the page in Chromium, and measuring it."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=20_000)

# For tests of whole games, where the buttons' rest after each move would only be waiting.
NO_REST = """const later = setTimeout;
window.setTimeout = (act, ms) => later(act, [900, 350].includes(ms) ? 0 : ms);"""
# Width, height, and the size of the type if it is not the browser's own.
SCREENS = {
    "phone": (360, 640, ""),
    "125% text": (360, 640, "19px"),
    "on its side": (660, 340, ""),
    "200% text": (360, 640, "32px"),
    "television": (1280, 720, ""),
}
# With the widest of the common fonts, as on a television that has no narrow one.
RESTYLE = """(size) => {
  document.documentElement.style.fontSize = size;
  document.documentElement.style.setProperty("--label", "DejaVu Sans, Verdana, sans-serif");
  scrollTo(0, 0);
  dispatchEvent(new Event("resize"));
}"""
FAULTS = """(large) => {
  const faults = [];
  const root = document.querySelector("dialog[open]") ?? document.documentElement;
  const all = (which) => [...root.querySelectorAll(which)].filter((n) => n.checkVisibility());
  const note = (why, node) => faults.push(`${why}: ${node.id || node.textContent.slice(0, 40)}`);
  const boxes = "header, #dispatch, #help, #moved, #dock, button, .plate, .counts, td, th, .card";
  for (const node of [root, ...all(boxes)]) {
    if (node.scrollWidth > node.clientWidth + 1) note("spills", node);
  }
  for (const node of all("button, select, input:not(#aloud), #reading label")) {
    const { width, height } = node.getBoundingClientRect();
    if (Math.min(width, height) < 43.9) note("under 44 px", node);
  }
  const wanted = large ? "#question, #large > :first-child" : "#question, #dock button, .holding";
  for (const node of all(`${wanted}, #invite-sheet img, #transcript li:first-child p`)) {
    const { top, bottom } = node.getBoundingClientRect();
    const needed = node.closest("#transcript") ? top + 20 : bottom;
    if (top < -1 || needed > innerHeight + 1) note("out of view", node);
  }
  const newest = all("#victory .tally")[0] ?? all("#captions p").pop();
  if (newest && root === document.documentElement && !large) {
    const { left, bottom } = newest.getBoundingClientRect();
    const found = document.elementFromPoint(left + 3, bottom - 3);
    if (!newest.contains(found)) note("her last words are hidden", newest);
  }
  const [texts, word] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), new Range()];
  for (let text; (text = texts.nextNode()); ) {
    for (const { 0: letters, index } of text.data.matchAll(/\\p{Script=Latin}{2,14}/gu)) {
      word.setStart(text, index);
      word.setEnd(text, index + letters.length);
      const tops = new Set([...word.getClientRects()].map(({ top }) => Math.round(top)));
      if (tops.size > 1) faults.push(`broken: ${letters}`);
    }
  }
  return faults;
}"""


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}"))


def touch(page, *names):
    for name in names:
        ticket = page.get_attribute("body", "data-ticket")
        button(page, name).tap()
        expect(page.locator("body")).not_to_have_attribute("data-ticket", ticket)


def at(page, prompt):
    expect(page.locator("body")).to_have_attribute("data-prompt", prompt)


def picture(page, name):
    return page.get_by_role("img", name=name)


def offered(page):
    return page.locator("#large button").evaluate_all("bs => bs.map(b => b.dataset.meaning)")


def layout_faults(page):
    """On every kind of screen. The page is left as it was found."""
    own, faults = page.viewport_size, []
    for name, (width, height, size) in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(RESTYLE, size)
        faults += [f"{name}, {fault}" for fault in page.evaluate(FAULTS, bool(size))]
    page.set_viewport_size(own)
    page.evaluate(RESTYLE, "")
    return faults


def axe_faults(page):
    found = page.evaluate("axe.run({ resultTypes: ['violations'] }).then(r => r.violations)")
    return [(each["id"], each["nodes"][0]["html"]) for each in found]
