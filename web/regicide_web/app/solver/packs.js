/** Downloads and unpacks what export/packs.py wrote. */

const STALL_MILLIS = 20_000;

/**
 * @typedef {object} Pack
 * @property {"start" | "ahead" | "demand"} when
 * @property {boolean} isNetwork
 * @property {[name: string, size: number][]} pieces
 * @property {[path: string, size: number][]} files
 */

export class DownloadError extends Error {}

export class Downloads {
  /** Pieces that are here or on their way, and not yet unpacked. @type {Map<string, Promise<Blob>>} */
  #pieces = new Map();
  #wanted = 0;
  #got = 0;

  /** @param {(share: number) => void} onProgress */
  constructor(onProgress) {
    this.onProgress = onProgress;
  }

  get share() {
    return this.#wanted ? this.#got / this.#wanted : 1;
  }

  /** After a failure, only the pieces that failed are fetched again. @param {Pack} pack */
  fetch(pack) {
    return Promise.all(
      pack.pieces.map(([name, size]) => {
        const piece = this.#pieces.get(name) ?? this.#download(name, size);
        this.#pieces.set(name, piece);
        return piece;
      }),
    );
  }

  /** @param {Pack} pack @returns {Promise<Map<string, Uint8Array<ArrayBuffer>>>} By path. */
  async unpack(pack) {
    const stream = new Blob(await this.fetch(pack)).stream();
    for (const [name] of pack.pieces) this.#pieces.delete(name);
    const plain = new Response(stream.pipeThrough(new DecompressionStream("gzip")));
    const unpacked = new Uint8Array(await plain.arrayBuffer());
    const bytes = pack.isNetwork ? fromPlanes(unpacked) : unpacked;
    let end = 0;
    return new Map(
      pack.files.map(([path, size]) => {
        end += size;
        return [path, bytes.subarray(end - size, end)];
      }),
    );
  }

  /** @param {string} name @param {number} size */
  async #download(name, size) {
    let left = size;
    const count = (/** @type {number} */ bytes) => {
      this.#got += Math.min(bytes, left);
      left = Math.max(left - bytes, 0);
      this.onProgress(this.share);
    };
    this.#wanted += size;
    try {
      // A cache may have kept the page that some host or hotel sent in a piece's place.
      for (const cache of /** @type {const} */ (["force-cache", "reload"])) {
        const piece = await read(name, cache, count);
        if (piece.size === size) return piece;
      }
      throw new DownloadError(`${name} is damaged`);
    } catch (error) {
      this.#pieces.delete(name);
      throw error;
    } finally {
      this.#got += left;
      if (this.#got === this.#wanted) this.#got = this.#wanted = 0;
    }
  }
}

/**
 * A file beside this one.
 * @param {string} name @param {RequestCache} cache @param {(bytes: number) => void} [count]
 */
export async function read(name, cache, count) {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(), STALL_MILLIS);
  let timer = watch();
  try {
    const response = await fetch(new URL(name, import.meta.url), { cache, signal: stalled.signal });
    if (!response.ok && cache === "force-cache") return new Blob();
    if (!response.ok) throw new Error(`the host answered ${response.status}`);
    const reader = response.body?.getReader();
    const chunks = [];
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      clearTimeout(timer);
      timer = watch();
      chunks.push(part.value);
      count?.(part.value.length);
    }
    return new Blob(chunks);
  } catch (error) {
    throw new DownloadError(`${name} could not be downloaded (${error})`);
  } finally {
    clearTimeout(timer);
  }
}

/** Undoes the zigzag code and the byte planes. @param {Uint8Array} planes */
function fromPlanes(planes) {
  const shorts = new Int16Array(planes.length / 2);
  for (let at = 0, high = shorts.length; at < shorts.length; at++, high++) {
    const code = (planes[at] ?? 0) | ((planes[high] ?? 0) << 8);
    shorts[at] = (code >> 1) ^ -(code & 1);
  }
  return new Uint8Array(shorts.buffer);
}
