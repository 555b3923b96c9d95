/** Has the service worker store the site for flight mode, and moves to a new export when at rest. */

import { trusted } from "../solver/thread.js";
import { sheetIsOpen } from "./overlays.js";

const FIRST_RETRY_MILLIS = 3000;
const LONGEST_RETRY_MILLIS = 300_000;
/** A new screen fetches the icon again, and Chromium puts off an update that meets a fetch. */
const QUIET_MILLIS = 500;

/** Browsers withhold it over plain HTTP. @type {ServiceWorkerContainer | undefined} */
const workers = navigator.serviceWorker;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let [isTouched, isOutdated, wasControlled] = [false, false, Boolean(workers?.controller)];
let [retryMillis, retryTimer] = [FIRST_RETRY_MILLIS, 0];

/**
 * @param {Promise<unknown>} goAhead The first download waits for it.
 * @param {() => void} onStored Called once every file is stored.
 */
export async function keepOffline(goAhead, onStored) {
  if (!workers) return;
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (isTouched = true));
  addEventListener("hashchange", updateIfAtRest);
  workers.addEventListener("controllerchange", () => {
    [isOutdated, wasControlled] = [wasControlled, true];
    updateIfAtRest();
  });
  // Another site's worker, further up the path, may be in control at first.
  const isOurs = () => workers.controller?.scriptURL === address();
  wasControlled = isOurs();
  if (wasControlled) onStored();
  else {
    workers.addEventListener("controllerchange", () => isOurs() && onStored());
    await goAhead;
  }
  addEventListener("online", lookForExport);
  addEventListener("visibilitychange", () => document.hidden || lookForExport());
  await lookForExport();
  if (registration?.active) onStored();
}

function address() {
  return new URL("../service-worker.js", import.meta.url).href;
}

async function lookForExport() {
  clearTimeout(retryTimer);
  try {
    registration = await workers?.register(trusted(address()), { updateViaCache: "none" });
    if (!registration) return;
    registration.onupdatefound = watchDownload;
    watchDownload();
    updateIfAtRest();
    if (!registration.installing) await registration.update();
  } catch {
    retryLater();
  }
}

function watchDownload() {
  const worker = registration?.installing;
  if (!worker) return;
  worker.onstatechange = () => (worker.state === "redundant" ? retryLater() : updateIfAtRest());
}

function retryLater() {
  clearTimeout(retryTimer);
  retryTimer = setTimeout(lookForExport, retryMillis);
  retryMillis = Math.min(2 * retryMillis, LONGEST_RETRY_MILLIS);
}

/** That is on Home, or just after a launch. */
function isAtRest() {
  const isHome = /^(#\/?)?$/.test(location.hash) && !sheetIsOpen();
  return isHome || (!isTouched && performance.now() < FIRST_RETRY_MILLIS);
}

function updateIfAtRest() {
  if (isOutdated && isAtRest()) location.reload();
  else setTimeout(() => isAtRest() && registration?.waiting?.postMessage("apply"), QUIET_MILLIS);
}
