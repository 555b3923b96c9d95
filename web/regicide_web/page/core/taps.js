/**
 * Keeps a repeated tap, or Enter, from pressing a control that has only just come to be there.
 * Repeats on a control that stays the same, such as Undo, all count.
 */

/** What has been in sight for less than this has not been read. */
const READING_MILLIS = 500;
/** Taps that are closer, in time and in pixels, are repeats. */
const REPEAT_MILLIS = 2500;
const THUMB_PIXELS = 30;

/**
 * @typedef {object} Press
 * @property {{x: number, y: number}} [point] Absent for the Enter key.
 * @property {() => Element | null} aim What a repeat would press.
 * @property {number} time
 * @property {string} meant What the first of these repeats pressed.
 * @property {string} shown What is there now.
 * @property {number} shownAt
 */

/** @type {Press | undefined} */
let last;

/** @param {Element | null} element */
function meaningOf(element) {
  const control = element?.closest("a, button, label, summary");
  if (!control) return "";
  const group = control.closest('[role="group"]')?.getAttribute("aria-label");
  const cards = [...control.querySelectorAll(".pip")].map((pip) => pip.className);
  const name = control.getAttribute("aria-label") ?? control.textContent;
  return String([group, name, cards]);
}

function look() {
  if (!last || performance.now() - last.time > REPEAT_MILLIS) return;
  const shown = meaningOf(last.aim());
  if (shown !== last.shown) Object.assign(last, { shown, shownAt: performance.now() });
}

/** @param {Press["point"]} one @param {Press["point"]} other */
function isSamePlace(one, other) {
  if (!one || !other) return one === other;
  return Math.hypot(one.x - other.x, one.y - other.y) < THUMB_PIXELS;
}

/** Notes a press, and says whether to ignore it.
 * @param {Press["aim"]} aim @param {Press["point"]} [point] */
export function isStray(aim, point) {
  const time = performance.now();
  if (last && time - last.time < REPEAT_MILLIS && isSamePlace(last.point, point)) {
    look();
    if (last.shown !== last.meant && time - Math.max(last.time, last.shownAt) < READING_MILLIS) {
      last.time = time;
      return true;
    }
  }
  const meant = meaningOf(aim());
  last = { point, aim, time, meant, shown: meant, shownAt: 0 };
  return false;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { clientX: x, clientY: y, target, detail } = event;
  if (!detail) return; // Not made by a finger or a mouse.
  if (isStray(() => document.elementFromPoint(x, y), { x, y })) {
    event.preventDefault();
    event.stopPropagation();
  } else if (target instanceof Element && target.closest("button")) {
    // Safari leaves the focus in a field, whose text would then not count for this button.
    /** @type {HTMLElement | null} */ (document.querySelector("input:focus"))?.blur();
  }
}

export function guardTaps() {
  addEventListener("click", onClick, { capture: true });
  // Whoever moves the mouse away, or types something else, takes aim anew.
  addEventListener("pointermove", ({ pointerType, clientX: x, clientY: y }) => {
    if (pointerType === "mouse" && last?.point && !isSamePlace(last.point, { x, y }))
      last = undefined;
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") last = undefined;
  });
  addEventListener("input", () => {
    last = undefined;
  });
  const everything = { subtree: true, childList: true, characterData: true };
  new MutationObserver(() => requestAnimationFrame(look)).observe(document.body, everything);
}
