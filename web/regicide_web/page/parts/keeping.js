/** The page as an app: its loading, offers to install it and to back up its games, and moving them. */

import { onDevice, watchDevice } from "../core/api.js";
import { h } from "../core/dom.js";
import { notice, openSheet } from "../core/overlays.js";
import { exportAll } from "../game/files.js";
import * as keeping from "../game/keeping.js";
import { button, progress, steps } from "./controls.js";
import { dayName } from "./words.js";

const INSTALLING = [
  ["On an iPhone or iPad,", "tap Share in Safari, then Add to Home Screen."],
  ["Elsewhere,", "open the browser's menu and choose Install, or Add to Home screen."],
  ["If the app starts without your games,", "back them up here, and import that file there."],
];

let worksOffline = false;

/** The bar lies over the screen, so that no card moves under a thumb. @param {() => void} redraw */
export function showLoading(redraw) {
  watchDevice(({ loading, offline }) => {
    const label = "Loading the solver";
    const words = h(
      "small",
      { "aria-hidden": true },
      `${label}: ${Math.round(100 * (loading ?? 0))}%`,
    );
    notice(
      "loading",
      loading !== undefined && h("div.loading", {}, progress(label, loading), words),
    );
    if (offline === worksOffline) return;
    worksOffline = offline;
    redraw();
  });
}

function install() {
  if (keeping.promptToInstall()) return;
  openSheet("Install Regicide", () => [
    steps(INSTALLING),
    button("plain", exportAll, "Back up my games"),
  ]);
}

/**
 * The one thing that is most worth doing for the games' safety, if any is due.
 * @param {SavedGame[]} games
 * @param {() => void} redraw
 */
export function reminder(games, redraw) {
  /** @param {string} text @param {string} label @param {() => void} run
   * @param {import("../game/keeping.js").Occasion} putOff */
  const offer = (text, label, run, putOff) => {
    const then = (/** @type {() => void} */ act) => () => {
      act();
      redraw();
    };
    const later = then(() => keeping.noteThat(putOff));
    const buttons = [button("link", later, "Later"), button("link", then(run), label)];
    return h("section.reminder", { "aria-label": "Reminder" }, h("p", {}, text), buttons);
  };
  if (keeping.isBackupDue(games)) {
    const text = "It is time for a backup: a browser may erase the games that a site stores.";
    return offer(text, "Back up now", exportAll, "backupPutOff");
  }
  const text = "Install Regicide: it then works with no signal, and your games are safer.";
  return (
    games.length > 0 && keeping.isInstallDue() && offer(text, "Install", install, "installOffered")
  );
}

/** Where the games are, how safe, and how to take them elsewhere. */
export function keepingNotes() {
  const backedUp = keeping.timeOf("backedUp");
  const safety = keeping.isKeptForGood()
    ? "This browser has agreed to keep your games."
    : "Your games are only in this browser, which may erase them if you stay away for a week.";
  const moving = onDevice
    ? "To bring games from “regicide web” or another device, tap Back up all there, and import that one file here."
    : "To move them to the installed app or another device, tap Back up all, and import that one file there.";
  return [
    h("p.help", {}, safety, backedUp > 0 && ` Last backup: ${dayName(backedUp)}.`, ` ${moving}`),
    worksOffline &&
      h("p.help", {}, "The solver is stored on this device, so all works in flight mode."),
    keeping.canInstall() && button("link", install, "Install Regicide on this device"),
  ];
}
