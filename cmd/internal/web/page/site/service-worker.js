// Opens the copy that copy.js has stored. "morris site" puts this script beside index.html,
// with the name of its version filled in, so that the browser renews it when the site changes.

const folder = new URL(".", location.href);
const cacheName = `morris ${folder.pathname}`;
const newest = new URL("{version}/", folder).href;

/** How long a newer version than the stored one may take to answer, in milliseconds. */
const patience = 2000;

/** The pack is stored elsewhere, and the folder may hold the files of others. Those outside a version's folder are from Morris 0.2. */
const firstPage = /^(index\.html)?([?#]|$)/;
const ourFiles = /^(morris-[0-9a-f]{16}\/|page\/|(morris\.bin|morris-site\.json|wasm_exec\.js)$)/;

/** @param {string} name */
const stored = (name) => caches.match(new URL(name, folder), { cacheName, ignoreVary: true });

/**
 * Asks the host only if the copy is known to be outdated, since a host may accept a request and never answer.
 * @param {Request} request
 */
async function firstPageFor(request) {
  const [page, label] = [await stored("index.html"), await stored("morris-site.json")];
  if (!page || (await label?.json())?.version === newest) {
    return page ?? fetch(request);
  }
  const fresh = fetch(folder, { cache: "no-cache" }).then(async (response) => (response.ok ? new Response(await response.blob()) : page));
  return Promise.race([fresh.catch(() => page), new Promise((resolve) => setTimeout(resolve, patience, page))]);
}

// TypeScript cannot know the types of a service worker beside those of a page.
addEventListener("install", () => Reflect.get(globalThis, "skipWaiting").call(globalThis));
addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(Reflect.get(globalThis, "clients").claim()));
addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const name = request.url.slice(folder.href.length);
  if (request.url.startsWith(folder.href) && firstPage.test(name)) {
    event.respondWith(firstPageFor(request));
  } else if (request.url.startsWith(folder.href) && ourFiles.test(name)) {
    event.respondWith(stored(name).then((response) => response ?? fetch(request)));
  }
});
