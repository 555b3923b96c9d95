/** What every screen shares, and moving between screens. */

import { patch } from "./dom.js";
import { redrawSheet } from "./overlays.js";

/** Most answers come sooner, and then nothing flickers. */
const STALE_MILLIS = 600;

export class Screen extends HTMLElement {
  #life = new AbortController();
  #staleTimer = 0;

  /** Aborts when the user leaves. */
  get signal() {
    return this.#life.signal;
  }

  connectedCallback() {
    this.classList.add("screen");
    this.start();
    this.update();
  }

  disconnectedCallback() {
    this.#life.abort();
  }

  update() {
    if (this.signal.aborted) return;
    const hadFocus = this.contains(document.activeElement);
    const alerts = () => [...this.querySelectorAll('[role="alert"]')];
    const known = alerts();
    patch(this, this.view());
    alerts()
      .find((alert) => !known.includes(alert))
      ?.scrollIntoView({ block: "nearest" });
    redrawSheet();
    if (hadFocus && !this.contains(document.activeElement)) this.takeFocus(".prompt");
    document.title = [this.querySelector("h1")?.textContent, "Regicide solver"].join(" · ");
  }

  /** @param {string} selector Falls back on the heading. */
  takeFocus(selector) {
    const target = this.querySelector(selector) ?? this.querySelector("h1");
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  }

  /** Whether it waits for an answer, and whether what it shows meanwhile is out of date.
   * @param {boolean} isBusy */
  setBusy(isBusy, isStale = isBusy) {
    this.setAttribute("aria-busy", String(isBusy));
    if (isStale) {
      this.#staleTimer ||= setTimeout(() => this.classList.add("stale"), STALE_MILLIS);
      return;
    }
    clearTimeout(this.#staleTimer);
    this.#staleTimer = 0;
    this.classList.remove("stale");
  }

  start() {}

  /** @returns {Child} */
  view() {
    return null;
  }

  /** Another tab changed what is stored. */
  onStorage() {
    this.update();
  }

  /** @param {string} _key In lower case. @returns {boolean} Whether the key meant something. */
  onKey(_key) {
    return false;
  }
}

/** @param {string} path */
export function go(path) {
  location.hash = path;
}

/** As `go`, but the back button skips the screen that is left. @param {string} path */
export function goInstead(path) {
  location.replace(`#${path}`);
}

/** Builds the screen at this address anew, for a game that has changed its kind. */
export function showAgain() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}
