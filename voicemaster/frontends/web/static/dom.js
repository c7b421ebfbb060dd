// Builds elements. Strings only ever become text nodes, so text stays text.

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap();

export const byId = (id) => document.getElementById(id);

/** el("p.note", "words", child): a tag with classes, and children. Empty ones are left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...present(children));
  return node;
}

export function picture(name, ...classes) {
  const svg = document.createElementNS(SVG, "svg");
  svg.classList.add(name, ...classes);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#art-${name}`);
  return svg;
}

/** A screen reader says `text` in place of what the node shows. */
export function described(node, text) {
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", text);
  return node;
}

/** Rebuild a node only if its data has changed, which keeps focus and a screen reader's place. */
export function fill(node, data, build) {
  const key = JSON.stringify(data);
  if (drawn.get(node) === key) return false;
  drawn.set(node, key);
  node.textContent = "";
  node.append(...present([build(data)]));
  return true;
}

const SCALES = [1, 0.9, 0.8, 0.72, 0.64, 0.56];

/** Shrink a pane's type, as far as its `--least`. Returns whether it then fits. */
export function fit(pane) {
  if (!pane.offsetParent) return true;
  const least = Number(getComputedStyle(pane).getPropertyValue("--least"));
  return SCALES.filter((scale) => scale >= least).some((scale) => {
    pane.style.setProperty("--fit", scale);
    return pane.scrollHeight <= pane.clientHeight + 1;
  });
}

/** What this phone keeps across reloads. A browser that blocks storage simply forgets. */
export function remembered(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {}
}

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}
