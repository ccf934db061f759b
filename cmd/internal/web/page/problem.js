// Tells the user what went wrong, and offers to try again where that may help.

import { byId, reveal } from "./dom.js";
import { t } from "./language.js";
import { texts } from "./texts.js";

/** @import { Key } from "./language.js" */

/** A request that was understood and turned down, so that asking again is no use. */
export class Refusal extends Error {}

/** @type {(() => void)[]} What has failed since the user last did something else. */
let retries = [];

/**
 * Says what has gone wrong in the user's language, and never in a browser's or a server's own words.
 * The faults of the network and the store name their text, as in "fault.status 404", within whatever has wrapped them.
 * @param {unknown} error
 */
export function describe(error) {
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof Refusal) {
    return message.charAt(0).toUpperCase() + message.slice(1);
  }
  const [, key = "", status] = /(fault\.\w+)(?: (\d+))?/.exec(message) ?? [];
  if (key in texts) {
    return t(/** @type {Key} */ (key), { status });
  }
  console.error(error);
  return t("fault.other");
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export function report(error, retry) {
  if (!(error instanceof Refusal)) {
    retries.push(retry);
  }
  byId("reason").textContent = describe(error);
  byId("retry").hidden = retries.length === 0;
  byId("problem").hidden = false;
  reveal("problem");
}

/** @param {(() => void) | undefined} restart None says that the wait is over. */
export function reportDelay(restart) {
  byId("delay").hidden = !restart;
  byId("restart").onclick = restart ?? null;
}

export function dismiss() {
  retries = [];
  reportDelay(undefined);
  byId("reason").textContent = "";
  byId("problem").hidden = true;
}

byId("retry").addEventListener("click", () => {
  const due = retries;
  dismiss();
  due.forEach((retry) => retry());
});
