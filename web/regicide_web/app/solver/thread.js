/** A worker that runs the service. One that dies, or will not stop, is replaced. */

const IN_NODE = import.meta.url.startsWith("file:") && "process" in globalThis;
const SCRIPT = new URL("worker.js", import.meta.url);

/** The least module that has SIMD and the exception handling that Pyodide uses. */
const PROBE = "AGFzbQEAAAABBAFgAAADAgEACg4BDAAGQEEA/Q8aGQsBCw==";

const TICK_MILLIS = 500;
/** No browser says that it has killed a worker, so a silence of this many ticks is taken for that.
 * Each time, the next worker is given twice as long. */
const PATIENCE = { starting: 60, running: 10 };
/** A search that cannot pause reports so many times after it was given up, and is then killed. */
const MOST_STALE_REPORTS = 4;

/**
 * @typedef {object} Pending
 * @property {{id: number, method?: string, request?: string}} message
 * @property {(line: string | undefined) => void} take Gets each reply, and then undefined.
 * @property {number} tries How often it may still be sent again; never once it has had a reply.
 *
 * @typedef {object} Report From the worker. An empty one says that it is alive.
 * @property {number} [id] Of a call, which has ended if there is no `line`.
 * @property {string} [line] A reply or an error, as JSON.
 * @property {boolean} [isRunning] Python has started.
 * @property {number} [share] Of the downloads under way.
 * @property {number} [busy] The call whose search keeps the worker from its messages.
 * @property {object} [fault] An error that the worker cannot go on from.
 *
 * @typedef {{post(message: unknown): void, end(): void, hold(isBusy: boolean): void}} Port
 */

export class Thread {
  /** @type {Promise<Port> | undefined} */
  #port;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #lastId = 0;
  #isRunning = false;
  #silence = 0;
  #leniency = 1;
  #staleReports = 0;
  #timer = 0;

  /** @param {boolean} preload @param {(share: number) => void} [onProgress] */
  constructor(preload, onProgress) {
    this.preload = preload;
    this.onProgress = onProgress;
  }

  /**
   * Yields each reply or error, as JSON. With no method, it only waits for the worker to start.
   * @param {string} [method] @param {string} [request] @param {AbortSignal} [signal]
   */
  async *send(method, request, signal) {
    const id = ++this.#lastId;
    /** @type {(string | undefined)[]} */
    const lines = [];
    let wake = () => {};
    const take = (/** @type {string | undefined} */ line) => {
      lines.push(line);
      wake();
    };
    const giveUp = () => {
      if (this.#pending.delete(id)) this.#post({ cancel: id });
      wake();
    };
    this.#pending.set(id, { message: { id, method, request }, take, tries: 1 });
    this.#post({ id, method, request });
    signal?.addEventListener("abort", giveUp);
    try {
      for (;;) {
        signal?.throwIfAborted();
        if (!lines.length) await new Promise((resolve) => (wake = () => resolve(undefined)));
        else if (lines[0] === undefined) return;
        else yield/** @type {string} */ (lines.shift());
      }
    } finally {
      signal?.removeEventListener("abort", giveUp);
      giveUp();
    }
  }

  close() {
    this.#replace({ code: "canceled", message: "the solver was closed" }, false);
  }

  /** @param {object} message */
  #post(message) {
    const hear = (/** @type {any} */ report) => port === this.#port && this.#hear(report);
    this.#port ??= spawn(hear);
    const port = this.#port;
    port.then(
      (worker) => worker.post({ ...message, preload: this.preload }),
      ({ message }) => hear({ fault: { code: "unsupported", message } }),
    );
    this.#watch();
  }

  /** @param {Report} report */
  #hear({ id, line, isRunning = false, share, busy, fault }) {
    const call = this.#pending.get(id ?? 0);
    this.#silence = 0;
    this.#isRunning ||= isRunning;
    if (share !== undefined) this.onProgress?.(share);
    if (fault) this.#replace(fault, true);
    if (busy && !this.#pending.has(busy) && ++this.#staleReports >= MOST_STALE_REPORTS) {
      this.#replace({ code: "unavailable", message: "the solver was restarted" }, true);
    }
    if (id) this.#staleReports = 0;
    if (!call) return;
    call.tries = 0;
    if (line === undefined) this.#pending.delete(call.message.id);
    call.take(line);
    this.#watch();
  }

  /** Counts ticks and not time, which also passes while a phone sleeps. */
  #watch() {
    const isBusy = this.#pending.size > 0;
    this.#port?.then((worker) => worker.hold(isBusy)).catch(() => {});
    if (isBusy === Boolean(this.#timer)) return;
    clearInterval(this.#timer);
    this.#silence = 0;
    this.#timer = isBusy ? setInterval(() => this.#tick(), TICK_MILLIS) : 0;
  }

  #tick() {
    const patience = this.#leniency * PATIENCE[this.#isRunning ? "running" : "starting"];
    if (++this.#silence < patience) return;
    this.#leniency *= 2;
    this.#replace({ code: "unavailable", message: "the solver's worker was stopped" }, true);
  }

  /** @param {object} error @param {boolean} resends */
  #replace(error, resends) {
    this.#port?.then((worker) => worker.end()).catch(() => {});
    this.#port = undefined;
    this.#isRunning = false;
    this.#silence = this.#staleReports = 0;
    for (const [id, call] of this.#pending) {
      if (resends && call.tries-- > 0) this.#post(call.message);
      else if (this.#pending.delete(id)) call.take(JSON.stringify({ error }));
    }
    this.#watch();
  }
}

/** @param {(report: unknown) => void} hear @returns {Promise<Port>} */
async function spawn(hear) {
  const probe = Uint8Array.from(atob(PROBE), (letter) => letter.charCodeAt(0));
  if (!globalThis.WebAssembly?.validate(probe) || !("DecompressionStream" in globalThis)) {
    throw new Error("this browser is too old for the solver, or has WebAssembly turned off");
  }
  const fail = (/** @type {{message?: string}} */ { message = "it could not be downloaded" }) =>
    hear({ fault: { code: "unavailable", message: `the solver's worker failed: ${message}` } });
  if (IN_NODE) {
    const threads = await import(`${"node"}:worker_threads`); // Bundlers leave this name alone.
    const worker = new threads.Worker(SCRIPT, { execArgv: [] });
    worker.on("message", hear).on("error", fail);
    return {
      post: (message) => worker.postMessage(message),
      end: () => worker.terminate(),
      hold: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    };
  }
  const worker = new Worker(trusted(ownAddress()), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = (event) => {
    event.preventDefault();
    fail(event);
  };
  return {
    post: (message) => worker.postMessage(message),
    end: () => worker.terminate(),
    hold() {},
  };
}

/** A worker's script must have the page's origin, but it may import from another. */
function ownAddress() {
  if (SCRIPT.origin === location.origin) return SCRIPT.href;
  const script = `import ${JSON.stringify(SCRIPT)};`;
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

/** For a page that requires Trusted Types. @param {string} address @returns {string} */
export function trusted(address) {
  const policy = /** @type {any} */ (globalThis).trustedTypes?.createPolicy("regicide", {
    createScriptURL: () => address,
  });
  return policy?.createScriptURL(address) ?? address;
}
