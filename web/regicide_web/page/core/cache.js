/**
 * What can be worked out again. It is in IndexedDB, so that it takes no room from the games, and
 * where a browser refuses that it lasts as long as the tab.
 */

const STORE = "cache";

/** @type {Promise<Map<string, unknown>> | undefined} */
let entries;
/** @type {IDBDatabase | undefined} */
let database;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function load() {
  const opening = indexedDB.open("regicide.cache", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "key" });
  database = await answerTo(opening);
  const rows = await answerTo(database.transaction(STORE).objectStore(STORE).getAll());
  return new Map(rows.map(({ key, value }) => [key, value]));
}

/** @returns {Promise<Map<string, unknown>>} */
export function cached() {
  entries ??= load().catch(() => new Map());
  return entries;
}

/** @param {string} key @param {unknown} [value] Absent: the entry is dropped. */
export async function cache(key, value) {
  const all = await cached();
  if (value === undefined) all.delete(key);
  else all.set(key, value);
  try {
    const store = database?.transaction(STORE, "readwrite").objectStore(STORE);
    if (value === undefined) store?.delete(key);
    else store?.put({ key, value });
  } catch {} // Safari closes the database of a page that is left in the background.
}
