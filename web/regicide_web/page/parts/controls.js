/** Bars, buttons and form fields. */

import { h } from "../core/dom.js";
import { symbol } from "./cards.js";

const TABS = [
  ["", "home", "Home"],
  ["history", "history", "History"],
  ["coach", "review", "Coach"],
  ["rules", "rules", "Rules"],
  ["settings", "settings", "Settings"],
];

/** @param {string} title @param {Child} [tools]
 * @param {{backTo?: string, backLabel?: string, facts?: string}} [more] */
export function topBar(title, tools, { backTo = "#/", backLabel, facts } = {}) {
  const label = backLabel ?? (backTo === "#/" ? "Home" : "Back to the game");
  const back = h("a.round", { href: backTo, "aria-label": label }, symbol("back"));
  const lines = h(
    "div.lines",
    {},
    h("h1", { tabindex: -1 }, title),
    facts && h("small", {}, facts),
  );
  return h("header.top", {}, back, lines, tools);
}

/** One of the screens that the tabs lead to. @param {string} path @param {Child[]} content */
export function tabbed(path, ...content) {
  const links = TABS.map(([to, icon = "", label]) =>
    h("a", { href: `#/${to}`, "aria-current": to === path && "page" }, symbol(icon), label),
  );
  return [
    h("div.scroll", { tabindex: 0 }, h("div.page", {}, content)),
    h("nav.tabs", { "aria-label": "Main" }, links),
  ];
}

/** @param {string} text */
export function pageTitle(text) {
  return h("h1.title", { tabindex: -1 }, text);
}

/** @param {string[][]} rows Each has its first words, which are bold, and the rest. */
export function steps(rows) {
  const items = rows.map(([lead, rest]) => h("li", {}, h("span", {}, h("b", {}, lead), " ", rest)));
  return h("ol.steps", {}, items);
}

/** A large link or button. @param {string | (() => void)} target
 * @param {string} icon @param {string} name @param {string} text */
export function tile(target, icon, name, text) {
  const lines = h("span.lines", {}, h("b", {}, name), h("small", {}, text));
  const content = [h("span.badge", {}, symbol(icon)), lines, symbol("next")];
  if (typeof target === "string") return h("a.tile", { href: target }, content);
  return button("tile", target, content);
}

/** A button that keeps the focus while it has nothing to do. @param {string} spec */
export function button(
  spec,
  /** @type {(() => void) | false | undefined} */ run,
  /** @type {Child} */ content,
  /** @type {Props} */ props = {},
) {
  const onclick = run ? () => run() : undefined;
  return h(`button.${spec}`, { type: "button", onclick, "aria-disabled": !run, ...props }, content);
}

/** @param {string} icon @param {string} label @param {() => void} run */
export function roundButton(icon, label, run) {
  return button("round", run, symbol(icon), { "aria-label": label, title: label });
}

/** @param {string} icon @param {string} label @param {() => void} run */
export function menuItem(icon, label, run) {
  return button("item", run, [symbol(icon), label], { key: label });
}

/**
 * @template T
 * @param {string} label
 * @param {readonly (readonly [T, string])[]} options
 * @param {T} chosen
 * @param {(value: T) => void} choose
 * @param {Child} [help]
 */
export function choice(label, options, chosen, choose, help) {
  const inputs = options.map(([value, words]) => {
    const props = { type: "radio", name: label, checked: value === chosen };
    return h(
      "label",
      {},
      h("input", { ...props, onchange: () => choose(value) }),
      h("span", {}, words),
    );
  });
  return h(
    "fieldset.field",
    { key: label },
    h("legend", {}, label),
    h("div.segments", {}, inputs),
    help && h("p.help", {}, help),
  );
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} set */
export function toggle(label, checked, set) {
  /** @type {Props} */
  const props = { type: "checkbox", role: "switch", onchange: ({ target }) => set(target.checked) };
  return h("label.row", { key: label }, h("span", {}, label), h("input", { ...props, checked }));
}

/**
 * @param {string} label
 * @param {number} value
 * @param {[number, number]} range
 * @param {(value: number) => void} set
 */
export function stepper(label, value, [min, max], set) {
  const step = (/** @type {number} */ to, /** @type {string} */ icon, /** @type {string} */ word) =>
    button("round", to >= min && to <= max && (() => set(to)), symbol(icon), {
      "aria-label": `${label}: ${word}`,
    });
  const input = h("input", {
    type: "number",
    inputmode: min < 0 ? undefined : "numeric",
    "aria-label": label,
    min,
    max,
    value,
    onchange: ({ target }) => {
      const typed = Math.min(max, Math.max(min, Math.round(Number(target.value || value))));
      target.value = String(typed);
      set(typed);
    },
  });
  const parts = [step(value - 1, "minus", "less"), input, step(value + 1, "plus", "more")];
  return h("div.row", { key: label }, h("span", {}, label), h("div.stepper", {}, parts));
}

/** @param {string} label @param {Props} props @param {Child} [help] */
export function textField(label, props, help) {
  const input = h("input", { type: "text", autocomplete: "off", ...props });
  return h(
    "div.field",
    { key: label },
    h("label", {}, label, input),
    help && h("p.help", {}, help),
  );
}

/** What went wrong. A screen scrolls to it when it appears. @param {Child[]} lines */
export function callout(...lines) {
  return h(
    "div.panel.callout",
    { role: "alert" },
    lines.map((line) => line && h("p", {}, line)),
  );
}

/** @param {string} label @param {number} share From 0 to 1. */
export function progress(label, share) {
  const props = {
    role: "progressbar",
    "aria-label": label,
    "aria-valuenow": Math.round(share * 100),
  };
  return h("div.meter", { ...props, vars: { share } }, h("i"));
}

/** A figure within its range, all from 0 to 1. @param {number} at @param {Api.LevelRange} [range] */
export function scale(at, { low = 0, high = 0 } = {}) {
  return h("div.scale", { vars: { low, high, at } }, h("i"), h("i"));
}
