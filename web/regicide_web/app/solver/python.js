/** Starts Pyodide with the service in it, and adds the packs that a call turns out to need. */

import { read } from "./packs.js";
import { Snapshot } from "./snapshot.js";

/** @import { Downloads, Pack } from "./packs.js" */

const LIB = "/packs";
/** `LANG` would follow the browser's, and its length moves the libraries' addresses. */
const ENVIRONMENT = {
  PYTHONPATH: LIB,
  PYTHONOPTIMIZE: "2",
  PYTHONDONTWRITEBYTECODE: "1",
  LANG: "C.UTF-8",
};
const WASM = "pyodide.asm.wasm";
const EMPTY_ZIP = new Uint8Array(22);
EMPTY_ZIP.set([80, 75, 5, 6]);

export class Python {
  /** Emscripten's. @type {any} */
  #module;
  /** @type {Map<Pack, Promise<void>>} */
  #added = new Map();
  /** @type {Pack[]} */
  #packs = [];
  /** The module export/inside/bridge.py. @type {any} */
  bridge;

  /** @param {Downloads} downloads */
  constructor(downloads) {
    this.downloads = downloads;
  }

  get memoryBytes() {
    return this.#module.HEAP8.length;
  }

  /** @param {boolean} preload */
  async start(preload) {
    const contents = JSON.parse(await (await read("contents.json", "no-cache")).text());
    this.#packs = contents.packs;
    const first = this.#packs.filter(({ when }) => when === "start");
    const later = this.#packs.filter(({ when }) => when !== "start");
    const snapshot = new Snapshot(first.flatMap(({ pieces }) => pieces).join());
    const needed = Promise.all([
      snapshot.read(),
      import(`${"./pyodide.js"}`),
      import(`${"./pyodide.asm.js"}`),
      ...first.map((pack) => this.downloads.fetch(pack)),
    ]);
    for (const pack of later) {
      if (preload && pack.when === "ahead") this.downloads.fetch(pack).catch(() => {});
    }
    const [memory, { loadPyodide }, { default: createModule }] = await needed;
    const [runtime, ...modules] = await Promise.all(first.map((p) => this.downloads.unpack(p)));
    const libraries = pathsIn(first).filter((path) => /\/.*\.(so|wasm)$/.test(path));
    const options = {
      indexURL: new URL(".", import.meta.url).href,
      lockFileContents: contents.lock,
      env: ENVIRONMENT,
      _loadSnapshot: memory,
      _makeSnapshot: !memory,
      createPyodideModule: (/** @type {any} */ module) => {
        module.onRuntimeInitialized = () => {
          this.#module = module;
          for (const files of modules.splice(0)) this.#write(files);
          this.#empty(later);
          snapshot.loadLibraries(
            module,
            libraries.map((path) => `${LIB}/${path}`),
          );
        };
        return createModule(module);
      },
    };
    const pyodide = await withFiles(runtime, () => loadPyodide(options));
    this.bridge = pyodide.pyimport("regicide_web.export.inside.bridge");
    if (!memory) this.bridge.install(LIB, JSON.stringify(pathsIn(later)), contents.release);
    pyodide._api.config._loadSnapshot = undefined; // Pyodide would keep it.
    runtime?.clear();
    snapshot.write(() => pyodide.makeMemorySnapshot()).catch(() => {}); // Storage may be full.
  }

  /** Adds the pack that has this file. @param {string} path */
  async add(path) {
    const pack = this.#packs.find((each) => pathsIn([each]).includes(path));
    if (!pack) throw new Error(`no pack has ${path}`);
    const adding = this.#added.get(pack) ?? this.downloads.unpack(pack).then((f) => this.#write(f));
    this.#added.set(pack, adding);
    await adding.catch((error) => {
      this.#added.delete(pack);
      throw error;
    });
  }

  /** Between calls. Python keeps each network that it has read, so its file is no longer needed. */
  tidy() {
    const networks = [...this.#added.keys()].filter(({ isNetwork }) => isNetwork);
    for (const pack of networks) this.#added.delete(pack);
    this.#empty(networks);
  }

  /** @param {Pack[]} packs */
  #empty(packs) {
    const paths = pathsIn(packs.filter(({ isNetwork }) => isNetwork));
    this.#write(new Map(paths.map((path) => [path, new Uint8Array()])));
  }

  /** @param {Map<string, Uint8Array>} files */
  #write(files) {
    for (const [path, bytes] of files) {
      this.#module.FS.mkdirTree(`${LIB}/${path}`.replace(/\/[^/]*$/, ""));
      this.#module.FS.writeFile(`${LIB}/${path}`, bytes, { canOwn: true });
    }
  }
}

/** @param {Pack[]} packs */
function pathsIn(packs) {
  return packs.flatMap(({ files }) => files.map(([path]) => path));
}

/**
 * Pyodide fetches its runtime and a zip of the standard library, both of which came in packs.
 * @template T @param {Map<string, BodyInit> | undefined} runtime @param {() => Promise<T>} load
 */
async function withFiles(runtime, load) {
  const { fetch } = globalThis;
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (address, options) => {
    if (String(address).endsWith(WASM)) return new Response(runtime?.get(WASM), { headers });
    return String(address).endsWith(".zip") ? new Response(EMPTY_ZIP) : fetch(address, options);
  };
  try {
    return await load();
  } finally {
    globalThis.fetch = fetch;
  }
}
