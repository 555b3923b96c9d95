/**
 * Text that outlives the page. What the browser's lasting store refuses goes to the tab's own
 * store, which survives a reload, or failing that stays in memory.
 */

const PREFIX = "regicide.";

/** What the lasting store refused. @type {Map<string, string>} */
const unsaved = new Map();
let onUnsaved = () => {};

/** A browser that blocks storage throws at any touch. @template T @param {() => T} touch */
function attempt(touch) {
  try {
    return { value: touch() };
  } catch {
    return undefined;
  }
}

/** @param {() => Storage} store */
function namesIn(store) {
  const keys = attempt(() => Object.keys(store()))?.value ?? [];
  return keys.flatMap((key) => nameOf(key) ?? []);
}

/** Takes up what this tab could not save before a reload. @param {() => void} listener */
export function watchUnsaved(listener) {
  onUnsaved = listener;
  for (const name of namesIn(() => sessionStorage)) {
    write(name, sessionStorage.getItem(PREFIX + name) ?? "");
  }
}

export function unsavedNames() {
  return [...unsaved.keys()];
}

export function names() {
  return [...new Set([...namesIn(() => localStorage), ...unsaved.keys()])];
}

/** @param {string} name */
export function read(name) {
  return unsaved.get(name) ?? attempt(() => localStorage.getItem(PREFIX + name))?.value ?? null;
}

/** @param {string} name @returns {unknown} Undefined if it is absent or damaged. */
export function readJson(name) {
  return attempt(() => JSON.parse(read(name) ?? ""))?.value;
}

/** @param {string} name @param {string} text */
export function write(name, text) {
  if (attempt(() => localStorage.setItem(PREFIX + name, text))) {
    forgetUnsaved(name);
  } else {
    unsaved.set(name, text);
    attempt(() => sessionStorage.setItem(PREFIX + name, text));
  }
  onUnsaved();
}

/** @param {string} name */
export function remove(name) {
  attempt(() => localStorage.removeItem(PREFIX + name));
  forgetUnsaved(name);
  for (const [other, text] of [...unsaved]) write(other, text); // There may be room now.
  onUnsaved();
}

/** For `storage` events. @param {string | null} key @returns {string | undefined} Its name. */
export function nameOf(key) {
  return key?.startsWith(PREFIX) ? key.slice(PREFIX.length) : undefined;
}

/** @param {string} name */
export function forgetUnsaved(name) {
  if (unsaved.delete(name)) attempt(() => sessionStorage.removeItem(PREFIX + name));
}
