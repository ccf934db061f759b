// The controls that store a static site for play without a network.

import { byId, html } from "../dom.js";
import { language, t } from "../language.js";
import { describe } from "../problem.js";
import { ask } from "./channel.js";
import { adopt, removeCopy, storedCopy, workingCopy } from "./copy.js";
import { version } from "./host.js";
import { changes } from "./store.js";

/** @import { Manifest } from "./host.js" */

const storeButton = html("button", { id: "offline-store", type: "button" });
const stopButton = html("button", { id: "offline-stop", type: "button" }, t("offlineStop"));
const forgetButton = html("button", { id: "offline-forget", type: "button" }, t("offlineForget"));
const bar = html("progress", { id: "offline-progress", "aria-labelledby": storeButton.id });
const note = html("p", { id: "offline-note", role: "status" });

/** @type {AbortController | undefined} For what the user has started here, until it ends. */
let running;
/** Whether this visit has stored any of the pack on purpose, which the user may want to remove. */
let begun = false;

/** @returns {Promise<Manifest>} */
const manifest = () => ask({ task: "manifest" });

/** @param {number} bytes */
function sizeText(bytes) {
  const [unit, size] = bytes < 1e9 ? ["megabyte", Math.max(bytes / 1e6, 0.1)] : ["gigabyte", bytes / 1e9];
  return size.toLocaleString(language, { style: "unit", unit, maximumSignificantDigits: 2 });
}

/** @param {(HTMLElement | false)[]} controls */
function showOnly(...controls) {
  for (const control of [storeButton, bar, stopButton, forgetButton]) {
    control.hidden = !controls.includes(control);
  }
}

/** @param {string} [fault] */
async function showStatus(fault) {
  const [copy, working] = [await storedCopy(), await workingCopy()];
  const current = working?.version === version.href;
  if (!running) {
    note.textContent = fault ?? (current ? t("offlineStored") : working ? t("offlineOther") : "");
    showOnly(!current && storeButton, (begun || Boolean(copy)) && forgetButton);
  }
}

/** @param {AbortSignal} signal */
async function store(signal) {
  begun = true;
  bar.value = 0;
  showOnly(bar, stopButton);
  navigator.storage.persist(); // a browser may otherwise drop it all when the disk fills
  await ask({ task: "store" }, signal, (fraction) => (bar.value = fraction));
  await adopt(await manifest());
}

async function forget() {
  await removeCopy((await manifest()).pack.id);
  await ask({ task: "forget" });
  begun = false;
}

/** @param {(signal: AbortSignal) => Promise<void>} action */
async function run(action) {
  const { signal } = (running = new AbortController());
  note.textContent = "";
  showOnly();
  const fault = await action(signal).then(() => undefined, (error) => (signal.aborted ? undefined : t("offlineFailed", { reason: describe(error) })));
  running = undefined;
  await showStatus(fault);
}

export async function offerToStore() {
  if (!("serviceWorker" in navigator)) {
    return; // browsers have them only on localhost and over HTTPS
  }
  let copy, own;
  try {
    [copy, own] = [await workingCopy(), await manifest()];
    await showStatus();
  } catch {
    return; // the browser forbids storage, so there is nothing to offer
  }
  storeButton.textContent = t("offlineStore", { size: sizeText(own.pack.bytes) });
  storeButton.addEventListener("click", () => run(store));
  stopButton.addEventListener("click", () => running?.abort());
  forgetButton.addEventListener("click", () => run(forget));
  changes.addEventListener("message", () => showStatus());
  document.addEventListener("visibilitychange", () => showStatus());
  byId("extras").append(note, html("div", { class: "row" }, storeButton, bar, stopButton, forgetButton));
  // A new version with the same pack costs little, so it need not wait for the user. Morris 0.2 did not check what it stored.
  if (copy && copy.version !== version.href && copy.pack.id === own.pack.id) {
    await run(copy.version ? () => adopt(own) : store);
  }
}
