// Keeps the chunks of a pack in the browser, from one visit to the next.

import { root } from "./host.js";

/** @import { PackFiles } from "./host.js" */

export const chunkBytes = 8 << 10;
const table = "chunks";
const prefix = `morris ${root.pathname} `;

/** Tells all the site's tabs that something stored has been completed or removed. */
export const changes = new BroadcastChannel(prefix);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string} id Of a pack. */
async function openDatabase(id) {
  const opening = indexedDB.open(prefix + id);
  opening.onupgradeneeded = () => opening.result.createObjectStore(table);
  const database = await resultOf(opening);
  database.onversionchange = () => database.close(); // so that another tab can delete it
  return database;
}

export class Store {
  /** @type {IDBDatabase | undefined} Absent if the browser forbids storage. */
  #database;
  /** @type {Set<IDBValidKey>} */
  #numbers = new Set();
  /** @type {Map<number, Uint8Array>} What has yet to be written. Writing would slow a search, so it waits for the end. */
  #fresh = new Map();
  /** @type {Set<number>} Those of them that are being written. */
  #saving = new Set();

  /** @param {string} id Of a pack. */
  static async open(id) {
    const store = new Store();
    try {
      store.#database = await openDatabase(id);
      store.#numbers = new Set(await resultOf(store.#begin("readonly").getAllKeys()));
    } catch {
      // Each visit then fetches anew.
    }
    return store;
  }

  /** @param {PackFiles} pack */
  static async isWhole({ id, bytes }) {
    const database = await openDatabase(id);
    const count = await resultOf(database.transaction(table).objectStore(table).count());
    database.close();
    return count === Math.ceil(bytes / chunkBytes);
  }

  /** @param {(string | undefined)[]} ids Of the site's packs to keep. */
  static async deleteAllBut(...ids) {
    for (const { name } of await indexedDB.databases()) {
      if (name?.startsWith(prefix) && !ids.includes(name.slice(prefix.length))) {
        indexedDB.deleteDatabase(name);
      }
    }
  }

  /** @param {number} number */
  has(number) {
    return this.#fresh.has(number) || this.#numbers.has(number);
  }

  /** @param {IDBTransactionMode} mode */
  #begin(mode) {
    if (!this.#database) {
      throw new Error("fault.room");
    }
    return this.#database.transaction(table, mode, { durability: "relaxed" }).objectStore(table);
  }

  /**
   * @param {number} number
   * @returns {Promise<Uint8Array | undefined>} Nothing if the browser has since dropped the chunk.
   */
  async get(number) {
    try {
      return this.#fresh.get(number) ?? await resultOf(this.#begin("readonly").get(number));
    } catch {
      return undefined;
    }
  }

  /**
   * Reads what is written of some chunks, whichever tab has written or removed them.
   * @type {(first: number, last: number) => Promise<Uint8Array<ArrayBuffer>[]>}
   */
  written(first, last) {
    return resultOf(this.#begin("readonly").getAll(IDBKeyRange.bound(first, last)));
  }

  /** @param {(chunks: IDBObjectStore) => void} change */
  async #write(change) {
    const chunks = this.#begin("readwrite");
    change(chunks);
    const { transaction } = chunks;
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(new Error("fault.room"));
      transaction.commit();
    });
  }

  /**
   * @param {number} first The number of the first chunk.
   * @param {Uint8Array[]} run
   */
  add(first, run) {
    run.forEach((chunk, i) => this.#fresh.set(first + i, chunk));
  }

  /**
   * Writes chunks at once, over any that are there.
   * @type {(first: number, run: Uint8Array[]) => Promise<void>}
   */
  async put(first, run) {
    await this.#write((chunks) => run.forEach((chunk, i) => chunks.put(chunk, first + i)));
    run.forEach((_, i) => {
      this.#numbers.add(first + i);
      this.#fresh.delete(first + i);
    });
  }

  /** Writes what has been added, or else lets go of it. */
  async save() {
    const batch = [...this.#fresh].filter(([number]) => !this.#saving.has(number));
    batch.forEach(([number]) => this.#saving.add(number));
    try {
      if (batch.length > 0) {
        await this.#write((chunks) => batch.forEach(([number, chunk]) => chunks.put(chunk, number)));
        batch.forEach(([number]) => this.#numbers.add(number));
      }
    } finally {
      batch.forEach(([number]) => [this.#fresh, this.#saving].forEach((held) => held.delete(number)));
    }
  }

  async clear() {
    this.#fresh.clear();
    await this.#write((chunks) => chunks.clear());
    this.#numbers.clear();
    changes.postMessage(null);
  }
}
