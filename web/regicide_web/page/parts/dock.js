/** The foot of a screen: the question, the cards and the buttons, all within a thumb's reach. */

import { h } from "../core/dom.js";
import { symbol } from "./cards.js";
import { button } from "./controls.js";
import { CardKeys, hand, onHandKey, picker } from "./picker.js";
import { rich } from "./words.js";

const cardKeys = new CardKeys();

/** @param {DockPlan} plan */
export function dock({ prompt, note, refused, offer, picking, extra, aside, tools, primary }) {
  const buttons = tools.map((tool) => {
    if (!tool) return null;
    const { icon, label, key, run, pressed } = tool;
    const title = key && `${label} (${key.replace("arrow", "").toUpperCase()})`;
    return button("tool", run, [symbol(icon), label], {
      key: label,
      title,
      "aria-pressed": pressed,
    });
  });
  return h(
    "section.dock",
    { "aria-label": "Your controls" },
    h(
      "div.ask",
      {},
      h("h2.prompt", { tabindex: -1 }, rich(prompt)),
      h("p.note", { class: [refused && "refused"] }, note),
      aside && button("plain", aside.run, aside.label),
    ),
    offer && (picking ? picker(offer) : hand(offer)),
    extra,
    h("div.actions", {}, buttons, button("primary", primary.run, primary.label)),
  );
}

/** @param {DockPlan} plan @param {string} key @returns {boolean} Whether the key meant something. */
export function onDockKey({ offer, picking, aside, tools, primary, clear }, key) {
  const tool = [aside, ...tools].find((each) => each && each.key === key);
  const run =
    (key === "enter" ? primary.run : key === "escape" ? clear : undefined) ??
    (tool ? tool.run : undefined);
  if (run) run();
  if (run || !offer) return Boolean(run);
  return picking ? cardKeys.press(offer, key) : onHandKey(offer, key);
}

/**
 * Redo stays in its place until the next entry, so that no other control comes under the thumb.
 * @param {import("../game/trail.js").Trail} trail
 * @param {Tool["run"]} undo
 * @param {() => void} redo
 * @returns {(Tool | false)[]}
 */
export function trailTools(trail, undo, redo) {
  return [
    { icon: "undo", label: "Undo", key: "u", run: undo },
    trail.isRewound && { icon: "redo", label: "Redo", key: "r", run: trail.canRedo && redo },
  ];
}

/** The same to the eye, but only undo and redo work. @param {DockPlan} plan @returns {DockPlan} */
export function frozen({ offer, tools, primary, ...rest }) {
  return {
    ...rest,
    offer: offer && { ...offer, tap: undefined },
    tools: tools.map((tool) =>
      tool && !/undo|redo/.test(tool.icon) ? { ...tool, run: false } : tool,
    ),
    primary: { label: primary.label },
  };
}
