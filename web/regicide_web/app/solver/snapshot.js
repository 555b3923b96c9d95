/**
 * A copy of Python's memory from just after its imports, kept in the browser's cache. A start from
 * it takes a fraction of the time.
 *
 * Pyodide's snapshots leave out shared libraries, whose addresses are all over that memory. So they
 * are loaded before Python starts, which puts them at the same addresses every time.
 */

const CACHE = `regicide-snapshot ${new URL(".", import.meta.url)}`;
const FORMAT_VERSION = 1;

export class Snapshot {
  /** Emscripten's module. @type {any} */
  #module;
  /** Where the libraries went. */
  #layout = "";
  /** @type {{layout: string, handles: [string, string][]} | undefined} */
  #notes;
  #bytes = 0;

  /** @param {string} name Tells it from that of any other export. */
  constructor(name) {
    this.key = new URL(`snapshot?${FORMAT_VERSION}-${name}`, import.meta.url);
  }

  /** Node has no cache, and a browser may refuse one. @returns {Promise<ArrayBuffer | undefined>} */
  async read() {
    try {
      const stored = await caches.match(this.key, { cacheName: CACHE });
      const memory = await stored?.arrayBuffer();
      this.#notes = JSON.parse(stored?.headers.get("notes") ?? "");
      this.#bytes = memory?.byteLength ?? 0;
      return memory;
    } catch {
      return undefined;
    }
  }

  /** Call it before Python starts. @param {any} module @param {string[]} paths */
  loadLibraries(module, paths) {
    for (const path of paths) module.loadDynamicLibrary(path, { nodelete: true }, {});
    this.#module = module;
    this.#layout = `${module._malloc(1 << 16)} ${module.wasmTable.length}`;
    if (!this.#notes) return;
    if (this.#notes.layout !== this.#layout) throw new Error("the snapshot does not fit");
    module.growMemory(this.#bytes);
    const { loadedLibsByHandle, loadedLibsByName } = module.LDSO;
    for (const [at, name] of this.#notes.handles) loadedLibsByHandle[at] = loadedLibsByName[name];
  }

  /** @param {() => Uint8Array<ArrayBuffer>} take */
  async write(take) {
    if (this.#notes || !globalThis.caches) return;
    const libraries = Object.entries(this.#module.LDSO.loadedLibsByHandle);
    const handles = libraries.map(([handle, { name }]) => [handle, name]);
    const headers = { notes: JSON.stringify({ layout: this.#layout, handles }) };
    const response = new Response(take(), { headers });
    await forgetSnapshot();
    await (await caches.open(CACHE)).put(this.key, response);
  }
}

export async function forgetSnapshot() {
  await globalThis.caches?.delete(CACHE).catch(() => {});
}
