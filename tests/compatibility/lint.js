// Holds the phone page to what Chromium 76 has, by MDN's compatibility data.
// Usage: node lint.js FILE...

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse } from "acorn";
import { simple } from "acorn-walk";
import * as css from "css-tree";

const CHROMIUM = 76;
const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
// An older browser skips these, and nothing is lost. A rule with :focus-visible holds nothing else.
const OPTIONAL = ["accent-color", "focus-visible", "forced-colors"];

/** Whether a feature is known, and came later than the oldest browser, or never. */
function isTooNew(feature) {
  if (!feature?.__compat) return false;
  const whole = (one) => !(one.prefix || one.flags || one.alternative_name);
  const since = ({ version_added }) => parseFloat(`${version_added}`.replace("≤", ""));
  return ![feature.__compat.support.chrome].flat().some((one) => whole(one) && since(one) <= CHROMIUM);
}

/** A call does not show its receiver's type, so a method is too new if it is so on every type. */
const methods = new Map();
for (const type of Object.values({ ...data.api, ...data.javascript.builtins })) {
  for (const [key, member] of Object.entries(type)) {
    const name = key.replace(/_static$/, "");
    methods.set(name, (methods.get(name) ?? true) && isTooNew(member));
  }
}

function lintScript(text, report, classic) {
  // The script that tells an older browser so must run on it.
  const syntax = classic ? { ecmaVersion: 5 } : { ecmaVersion: 2019, sourceType: "module" };
  const tree = parse(text, { ...syntax, locations: true });
  const own = (name) => new RegExp(`^  ${name}\\(.*\\) \\{$`, "m").test(modules);
  const call = ({ callee: { name, property }, loc }) => {
    const tooNew = name
      ? isTooNew(data.api[name] ?? data.javascript.builtins[name])
      : methods.get(property?.name) && !own(property.name);
    if (tooNew) report(loc, `${name ?? property.name}()`);
  };
  simple(tree, { CallExpression: call, NewExpression: call });
}

function lintStyles(text, report) {
  const { properties, selectors, types, "at-rules": rules } = data.css;
  const onParseError = (error) => report({ start: error }, error.message);
  css.walk(css.parse(text, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    const name = node.name ?? node.property;
    const feature = {
      Atrule: rules[name],
      Feature: rules.media[name],
      Declaration: properties[name],
      Function: types[name] ?? types.color[name],
      Identifier: properties[this.declaration?.property]?.[name],
      PseudoClassSelector: selectors[name],
      PseudoElementSelector: selectors[name],
      NestingSelector: selectors.nesting,
    }[node.type];
    if (isTooNew(feature) && !OPTIONAL.includes(name)) report(node.loc, name);

    const siblings = () => this.block.children.toArray().filter((one) => one.property);
    if (node.type === "Declaration" && /^(row-|column-)?gap$/.test(name)) {
      const grid = siblings().some((one) => /^display:(inline-)?grid$/.test(css.generate(one)));
      if (!grid) report(node.loc, `${name} without "display: grid" in its rule`);
    }
    if (node.type === "Dimension" && /^([sld]v|cq|r?lh)/.test(node.unit)) {
      const first = siblings().find((one) => one.property === this.declaration.property);
      if (first === this.declaration) report(node.loc, `${node.unit} with no fallback before it`);
    }
    if (node.type === "PseudoClassSelector" && name === "not") {
      const list = node.children.first.children;
      if (list.size > 1 || list.first.children.size > 1) report(node.loc, ":not() of more than one");
    }
  });
}

const files = process.argv.slice(2).map((path) => [path, readFileSync(path, "utf8")]);
const modules = files.map(([, text]) => text).join("\n");
for (const [path, text] of files) {
  const report = ({ start }, what) => {
    console.error(`${path}:${start.line}: Chromium ${CHROMIUM} lacks this: ${what}`);
    process.exitCode = 1;
  };
  try {
    if (path.endsWith(".css")) lintStyles(text, report);
    else lintScript(text, report, path.endsWith("start.js"));
  } catch (error) {
    if (!error.loc) throw error;
    report({ start: error.loc }, error.message);
  }
}
