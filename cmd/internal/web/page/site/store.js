// Keeps the chunks of a pack in the browser, from one visit to the next.

import { root } from "./host.js";

const table = "chunks";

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

export class Store {
  /** @type {IDBDatabase | undefined} Absent if the browser forbids storage. */
  #database;
  /** @type {Set<IDBValidKey>} */
  #numbers = new Set();
  /** @type {Map<number, Uint8Array>} What has yet to be written. Writing would slow a search, so it waits for the end. */
  #fresh = new Map();
  /** @type {Set<number>} Those of them that are being written. */
  #saving = new Set();

  /**
   * Opens the store of a pack, and deletes those of the packs that this site had before.
   * @param {string} id
   */
  static async open(id) {
    const store = new Store();
    const prefix = `morris ${root.pathname} `;
    try {
      for (const { name } of await indexedDB.databases()) {
        if (name?.startsWith(prefix) && name !== prefix + id) {
          indexedDB.deleteDatabase(name);
        }
      }
      const opening = indexedDB.open(prefix + id);
      opening.onupgradeneeded = () => opening.result.createObjectStore(table);
      const database = await resultOf(opening);
      database.onversionchange = () => database.close(); // so that a tab with a newer pack can delete it
      store.#database = database;
      store.#numbers = new Set(await resultOf(store.#begin("readonly").getAllKeys()));
    } catch {
      // Each visit then fetches anew.
    }
    return store;
  }

  get size() {
    return this.#numbers.size;
  }

  /** @param {number} number */
  has(number) {
    return this.#fresh.has(number) || this.#numbers.has(number);
  }

  /** @param {IDBTransactionMode} mode */
  #begin(mode) {
    if (!this.#database) {
      throw new Error("this browser lets the site store nothing");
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

  /** @param {(chunks: IDBObjectStore) => void} change */
  async #write(change) {
    const chunks = this.#begin("readwrite");
    change(chunks);
    const { transaction } = chunks;
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(new Error(`the browser refuses to store more (${transaction.error?.name}): the device may lack room`));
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
  }
}
