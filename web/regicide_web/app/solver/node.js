/** Gives a Node thread the globals of a browser's worker, so that Pyodide runs one way in both. */

const { parentPort } = await import(`${"node"}:worker_threads`);
const { readFile } = await import(`${"node"}:fs/promises`);

Object.assign(/** @type {any} */ (globalThis).process, { browser: true, type: "renderer" });
Object.assign(globalThis, {
  self: globalThis,
  WorkerGlobalScope: Object,
  location: new URL(import.meta.url),
  fetch: async (/** @type {URL} */ address) => new Response(await readFile(address)),
  postMessage: (/** @type {unknown} */ message) => parentPort.postMessage(message),
  addEventListener: parentPort.addEventListener.bind(parentPort),
});

export {};
