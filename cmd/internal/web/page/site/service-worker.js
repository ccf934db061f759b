// Gives the page's files from the browser's storage when the host does not. "morris site" puts this
// script beside index.html, and offline.js starts it once the user has chosen to store Morris.

const folder = new URL(".", location.href);
const cacheName = `morris ${folder.pathname}`;

/** The pack is stored elsewhere, and the folder may hold the files of others. */
const ourFiles = /^(|index\.html|page\/.*|morris\.bin|morris-site\.json|glue\.js|wasm_exec\.js)([?#].*)?$/;

/**
 * Asks the host first, and keeps its answer, so that the stored site follows the real one.
 * @param {Request} request
 */
async function respond(request) {
  const fresh = await fetch(request).catch(() => Response.error());
  if (fresh.type === "error" || fresh.status >= 500) {
    return (await caches.match(request, { cacheName, ignoreSearch: true, ignoreVary: true })) ?? fresh;
  }
  if (fresh.status === 200 && (await caches.has(cacheName))) {
    const cache = await caches.open(cacheName);
    cache.put(request, fresh.clone()).catch(() => {}); // the older copy then stays
  }
  return fresh;
}

// TypeScript cannot know the types of a service worker beside those of a page.
addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(Reflect.get(globalThis, "clients").claim()));
addEventListener("fetch", (/** @type {any} */ event) => {
  const { url } = event.request;
  if (url.startsWith(folder.href) && ourFiles.test(url.slice(folder.href.length))) {
    event.respondWith(respond(event.request));
  }
});
