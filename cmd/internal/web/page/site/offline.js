// The controls that store a static site for play without a network.

import { byId, html } from "../dom.js";
import { language, t } from "../language.js";
import { ask } from "./channel.js";
import { manifestName, root } from "./host.js";

/** Where service-worker.js looks for the page's files. The pack is in store.js. */
const cacheName = `morris ${root.pathname}`;

const storeButton = html("button", { id: "offline-store", type: "button" });
const stopButton = html("button", { id: "offline-stop", type: "button" }, t("offlineStop"));
const forgetButton = html("button", { id: "offline-forget", type: "button" }, t("offlineForget"));
const bar = html("progress", { id: "offline-progress", "aria-labelledby": storeButton.id });
const note = html("p", { id: "offline-note", role: "status" });

let storing = new AbortController();

/** @returns {Promise<{bytes: number, files: string[], stored: number}>} */
const status = () => ask({ task: "status" });

/** @param {number} bytes */
function sizeText(bytes) {
  const [unit, size] = bytes < 1e9 ? ["megabyte", Math.max(bytes / 1e6, 0.1)] : ["gigabyte", bytes / 1e9];
  return size.toLocaleString(language, { style: "unit", unit, maximumSignificantDigits: 2 });
}

/** @param {HTMLElement[]} controls */
function showOnly(...controls) {
  for (const control of [storeButton, bar, stopButton, forgetButton]) {
    control.hidden = !controls.includes(control);
  }
}

async function showStatus() {
  const { bytes, stored } = await status();
  const begun = Boolean(await caches.match(new URL(manifestName, root), { cacheName }));
  storeButton.textContent = t("offlineStore", { size: sizeText(bytes) });
  if (begun && stored === 1) {
    note.textContent = t("offlineStored");
    showOnly(forgetButton);
  } else {
    showOnly(storeButton, ...(begun ? [forgetButton] : []));
  }
}

async function store() {
  const { signal } = (storing = new AbortController());
  const { files, stored } = await status();
  bar.value = stored;
  showOnly(bar, stopButton);
  navigator.storage.persist(); // a browser may otherwise drop it all when the disk fills
  await navigator.serviceWorker.register(new URL("service-worker.js", root));
  await navigator.serviceWorker.ready;
  await (await caches.open(cacheName)).addAll([".", manifestName, ...files].map((name) => new URL(name, root).href));
  await ask({ task: "store" }, signal, (fraction) => (bar.value = fraction)).catch((error) => {
    if (!signal.aborted) {
      throw error;
    }
  });
}

async function forget() {
  const registration = await navigator.serviceWorker.getRegistration();
  if (registration?.scope === root.href) {
    await registration.unregister();
  }
  await caches.delete(cacheName);
  await ask({ task: "forget" });
}

/** @param {() => Promise<void>} action */
async function run(action) {
  note.textContent = "";
  try {
    await action().finally(showStatus);
  } catch (error) {
    note.textContent = t("offlineFailed", { reason: error instanceof Error ? error.message : String(error) });
  }
}

export async function offerToStore() {
  if (!("serviceWorker" in navigator)) {
    return; // browsers have them only on localhost and over HTTPS
  }
  storeButton.addEventListener("click", () => run(store));
  stopButton.addEventListener("click", () => storing.abort());
  forgetButton.addEventListener("click", () => run(forget));
  try {
    await showStatus();
    byId("extras").append(note, html("div", { class: "row" }, storeButton, bar, stopButton, forgetButton));
  } catch {
    // The browser forbids storage, so there is nothing to offer.
  }
}
