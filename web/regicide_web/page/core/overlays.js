/** What lies over a screen: standing notices, passing toasts, a sheet, and words for screen readers. */

import { byId, h, patch } from "./dom.js";

const TOAST_MILLIS = 5000;

/** @type {Map<string, Child>} */
const notices = new Map();
/** @type {(() => Child) | undefined} */
let sheetView;
let toastTimer = 0;

/** Shows a notice until its topic is given none. @param {string} topic @param {Child} [content] */
export function notice(topic, content) {
  if (content) notices.set(topic, content);
  else if (!notices.delete(topic)) return;
  const views = [...notices].map(([key, child]) => h("div.notice", { key }, child));
  patch(byId("notices"), views);
}

export function clearToast() {
  patch(byId("toasts"), null);
}

/** @param {Child} content @param {{label: string, run: () => void}} [action] */
export function toast(content, action) {
  const onclick = () => {
    clearToast();
    action?.run();
  };
  const button = action && h("button.link", { onclick }, action.label);
  patch(byId("toasts"), h("div.toast", {}, h("span", {}, content), button));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, action ? 2 * TOAST_MILLIS : TOAST_MILLIS);
}

/** @param {string} text */
export function announce(text) {
  patch(byId("spoken"), text);
}

function dialog() {
  return /** @type {HTMLDialogElement} */ (byId("sheet"));
}

/** @param {string} title @param {() => Child} view Drawn again whenever the screen is. */
export function openSheet(title, view) {
  const cross = h("svg.icon", { "aria-hidden": true }, h("use", { href: "#close" }));
  sheetView = () =>
    h(
      "div.sheet",
      { key: title },
      h(
        "header",
        {},
        h("h2", { id: "sheet-title" }, title),
        h("button.round", { onclick: closeSheet, "aria-label": "Close" }, cross),
      ),
      view(),
    );
  patch(dialog(), sheetView());
  dialog().onclick = (event) => {
    if (event.target === dialog()) closeSheet();
  };
  if (!dialog().open) dialog().showModal();
}

/** Asks before what is hard to take back.
 * @param {string} question @param {Child} detail @param {string} yes @param {() => void} run */
export function askFirst(question, detail, yes, run) {
  const agree = () => {
    closeSheet();
    run();
  };
  openSheet(question, () => [
    h("p", {}, detail),
    h("button.plain.refused", { onclick: agree }, yes),
    h("button.primary", { onclick: closeSheet }, "Cancel"),
  ]);
}

export function redrawSheet() {
  if (sheetIsOpen()) patch(dialog(), sheetView?.());
}

export function sheetIsOpen() {
  return dialog().open;
}

export function closeSheet() {
  dialog().close();
}
