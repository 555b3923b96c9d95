/** Keeping games from the browser's housekeeping: lasting storage, installing, and backups. */

import { onDevice } from "../core/api.js";
import { isObject, WHOLE } from "../core/shapes.js";
import { readJson, write } from "../core/storage.js";

const DAY_MILLIS = 86_400_000;
/** How much a backup may lack. Safari erases a site after seven days without a visit. */
const AT_RISK = { games: 3, days: 2 };
const LASTING = { games: 20, days: 30 };
const INSTALL_AGAIN_DAYS = 30;

/** Chromium's offer to install the page. @type {(Event & {prompt(): void}) | undefined} */
let offer;
let isLasting = false;

/** @param {() => void} onChange */
export function watchKeeping(onChange) {
  addEventListener("beforeinstallprompt", (event) => {
    offer = /** @type {typeof offer} */ (event);
    onChange();
  });
  addEventListener("appinstalled", () => {
    noteThat("installOffered");
    askToKeep();
    onChange();
  });
  navigator.storage?.persisted?.().then((granted) => {
    isLasting = granted;
    if (granted) onChange();
  });
}

/** Firefox asks the user, so this waits until there is a game to keep. Plain HTTP has no such API. */
export async function askToKeep() {
  isLasting ||= (await navigator.storage?.persist?.()) ?? false;
}

export function isKeptForGood() {
  return isLasting;
}

export function canInstall() {
  return onDevice && !matchMedia("(display-mode: standalone)").matches;
}

/** @returns {boolean} Whether the browser has a prompt of its own, which then shows. */
export function promptToInstall() {
  const prompting = offer;
  offer = undefined;
  prompting?.prompt();
  return Boolean(prompting);
}

/** @typedef {"backedUp" | "backupPutOff" | "installOffered"} Occasion */

function occasions() {
  const stored = readJson("keeping");
  return isObject(stored) ? stored : {};
}

/** When it last happened, or 0. @param {Occasion} occasion */
export function timeOf(occasion) {
  const time = occasions()[occasion];
  return WHOLE(time) ? Number(time) : 0;
}

/** @param {Occasion} occasion */
export function noteThat(occasion) {
  write("keeping", JSON.stringify({ ...occasions(), version: 1, [occasion]: Date.now() }));
}

/** @param {number} time */
function daysSince(time) {
  return (Date.now() - time) / DAY_MILLIS;
}

export function isInstallDue() {
  return canInstall() && daysSince(timeOf("installOffered")) > INSTALL_AGAIN_DAYS;
}

/** @param {SavedGame[]} games */
export function isBackupDue(games) {
  const since = Math.max(timeOf("backedUp"), timeOf("backupPutOff"));
  const fresh = games.filter(({ updated }) => updated > since);
  const most = isLasting ? LASTING : AT_RISK;
  return fresh.length >= most.games || fresh.some(({ updated }) => daysSince(updated) > most.days);
}
