// The copy of the site that plays without a network: one version's files in a cache, and its pack in a store.
// A new copy takes the place of the last only once it is whole.

import { fetchFile, root, version } from "./host.js";
import { Store, changes } from "./store.js";

/** @import { Manifest, PackFiles } from "./host.js" */

/** @typedef {{version?: string, pack: PackFiles}} Copy One from Morris 0.2 names no version. */

/** Where service-worker.js looks. */
const cacheName = `morris ${root.pathname}`;
const label = new URL("morris-site.json", root);

/** @returns {Promise<Copy | undefined>} What the cache holds, whether or not the store has all of its pack. */
export const storedCopy = async () => (await globalThis.caches?.match(label, { cacheName }))?.json();

/** @returns {Promise<Copy | undefined>} It looks at all the parts afresh, since another tab or the browser may have removed any. */
export async function workingCopy() {
  const [copy, registration] = [await storedCopy(), await navigator.serviceWorker.getRegistration()];
  return copy && registration?.scope === root.href && (await Store.isWhole(copy.pack)) ? copy : undefined;
}

/**
 * Makes this version the copy, once its pack is stored.
 * @param {Manifest} manifest
 */
export async function adopt({ pack, files }) {
  const registration = await navigator.serviceWorker.register(new URL("service-worker.js", root)).catch(() => undefined);
  if (!registration) {
    throw new Error("fault.unreachable");
  }
  await navigator.serviceWorker.ready;
  const [cache, last] = [await caches.open(cacheName), await storedCopy()];
  /** @type {(url: URL, response: Response) => Promise<void>} */
  const put = (url, response) => cache.put(url, response).catch((cause) => Promise.reject(new Error("fault.room", { cause })));
  await Promise.all(Object.entries(files).map(async ([name, integrity]) => put(new URL(name, version), await fetchFile(name, { integrity, cache: "reload" }))));
  await put(new URL("manifest.json", version), Response.json({ pack, files }));
  const index = new URL("index.html", root);
  await put(index, new Response((await fetchFile("index.txt", { integrity: files["index.txt"] })).body, { headers: { "Content-Type": "text/html" } }));
  await put(label, Response.json({ version: version.href, pack }));

  const needed = [index.href, label.href, version.href, last?.version ?? version.href]; // a tab may still be running the last
  await Promise.all((await cache.keys()).filter(({ url }) => !needed.some((start) => url.startsWith(start))).map((request) => cache.delete(request)));
  await Store.deleteAllBut(pack.id);
  changes.postMessage(null);
}

/** @param {string} id Of this version's pack, whose store is the worker's to clear. */
export async function removeCopy(id) {
  const registration = await navigator.serviceWorker.getRegistration();
  if (registration?.scope === root.href) {
    registration.unregister(); // which may wait behind the browser's request for an update, and so for the host
  }
  await caches.delete(cacheName);
  await Store.deleteAllBut(id);
  changes.postMessage(null);
}
