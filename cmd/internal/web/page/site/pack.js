// Gives the pack in chunks: from the browser's storage, or else from the host.
//
// A move may need a thousand chunks, and a host that speaks HTTP/1.1 takes six requests at a
// time. So most chunks have to wait, and those that lie close together then share a request.

import { fetchBytes, fetchFile, forgetFiles } from "./host.js";
import { chunkBytes } from "./store.js";

/** @import { PackFiles } from "./host.js" */
/** @import { Store } from "./store.js" */

/** The requests under way. Those beyond six keep the connections busy while the worker computes. */
const maxRequests = 12;
/** In chunks: the most that one request fetches, and the widest gap that it spans. */
const maxRun = 64;
const maxGap = 4;

/** The file pack.sums has the SHA-256 of each stretch of so many chunks. */
const stretch = (1 << 20) / chunkBytes;
const sumBytes = 32;

/** @type {(chunks: Uint8Array<ArrayBuffer>[], sum: Uint8Array) => Promise<boolean>} */
async function hasSum(chunks, sum) {
  const found = new Uint8Array(await crypto.subtle.digest("SHA-256", await new Blob(chunks).arrayBuffer()));
  return found.every((byte, i) => byte === sum[i]);
}

export class Pack {
  chunkBytes = chunkBytes;
  /** @type {Map<number, {resolve: (chunk: Uint8Array) => void, reject: (error: unknown) => void}>} The oldest first. */
  #waiting = new Map();
  #requests = 0;

  /**
   * @param {PackFiles} files
   * @param {Store} store
   */
  constructor(files, store) {
    this.files = files;
    this.store = store;
    this.bytes = files.bytes;
    this.chunks = Math.ceil(files.bytes / this.chunkBytes);
  }

  /**
   * Only one call for a chunk may be under way.
   * @param {number} number
   * @returns {Promise<Uint8Array>}
   */
  async chunk(number) {
    const kept = this.store.has(number) ? await this.store.get(number) : undefined;
    return kept ?? new Promise((resolve, reject) => {
      this.#waiting.set(number, { resolve, reject });
      queueMicrotask(() => this.#dispatch()); // by when the program has asked for all that it can
    });
  }

  #dispatch() {
    for (const oldest of this.#waiting.keys()) {
      if (this.#requests === maxRequests) {
        return;
      }
      const first = this.#reach(oldest, -1, oldest - maxRun / 2);
      this.#serve(first, this.#reach(oldest, 1, first + maxRun - 1));
    }
  }

  /**
   * Finds the last waiting chunk that small gaps lead to.
   * @param {number} from
   * @param {1 | -1} step
   * @param {number} limit
   */
  #reach(from, step, limit) {
    for (let next = from + step; Math.abs(next - from) <= maxGap + 1 && next !== limit + step; next += step) {
      from = this.#waiting.has(next) ? next : from;
    }
    return from;
  }

  /**
   * @param {number} first
   * @param {number} last
   */
  async #serve(first, last) {
    const served = [...this.#waiting].filter(([number]) => number >= first && number <= last);
    served.forEach(([number]) => this.#waiting.delete(number));
    this.#requests++;
    try {
      const chunks = await this.#fetch(first, last);
      this.store.add(first, chunks);
      served.forEach(([number, { resolve }]) => resolve(chunks[number - first]));
    } catch (error) {
      // The others would fail too, but only after minutes of tries.
      [...served, ...this.#waiting].forEach(([, { reject }]) => reject(error));
      this.#waiting.clear();
    }
    this.#requests--;
    this.#dispatch();
  }

  /**
   * @param {number} first
   * @param {number} last
   */
  async #fetch(first, last) {
    const size = this.chunkBytes;
    const data = await fetchBytes(this.files, first * size, Math.min((last + 1) * size, this.bytes));
    return Array.from({ length: last + 1 - first }, (_, i) => data.slice(i * size, (i + 1) * size));
  }

  /**
   * Stores every stretch that the browser lacks or has damaged.
   * @param {AbortSignal} signal
   * @param {(fraction: number) => void} report
   */
  async storeAll(signal, report) {
    const sums = new Uint8Array(await (await fetchFile("pack.sums")).arrayBuffer());
    const count = Math.ceil(this.chunks / stretch);
    const failed = new AbortController();
    let [next, done] = [0, 0];
    const work = async () => {
      while (next < count && !signal.aborted && !failed.signal.aborted) {
        const number = next++;
        await this.#storeStretch(number * stretch, sums.subarray(number * sumBytes, (number + 1) * sumBytes));
        report(++done / count);
      }
    };
    await Promise.all([work(), work(), work()]).finally(() => failed.abort()); // which leaves connections for a game
  }

  /** @type {(first: number, sum: Uint8Array) => Promise<void>} */
  async #storeStretch(first, sum) {
    const last = Math.min(first + stretch, this.chunks) - 1;
    if (await hasSum(await this.store.written(first, last), sum)) {
      return;
    }
    const chunks = await this.#fetch(first, last);
    if (!(await hasSum(chunks, sum))) {
      forgetFiles();
      throw new Error("fault.damaged");
    }
    await this.store.put(first, chunks);
  }

  /**
   * Forgets all that is stored if a fault says that some of it is damaged, or the damage would last for ever.
   * @param {string} fault
   */
  async doubt(fault) {
    const damaged = fault.includes("damaged or foreign file"); // the words of db.ErrCorrupt
    if (damaged) {
      await this.store.clear().catch(() => {});
    }
    return damaged;
  }
}
