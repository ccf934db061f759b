// Tells the user what went wrong, and offers to try again where that may help.

import { byId } from "./dom.js";

/** A request that was understood and turned down, so that asking again is no use. */
export class Refusal extends Error {}

/** @type {(() => void)[]} What has failed since the user last did something else. */
let retries = [];

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export function report(error, retry) {
  if (!(error instanceof Refusal)) {
    retries.push(retry);
  }
  const message = error instanceof Error ? error.message : String(error);
  byId("reason").textContent = message.charAt(0).toUpperCase() + message.slice(1);
  byId("retry").hidden = retries.length === 0;
  byId("problem").hidden = false;
  byId("problem").scrollIntoView({ block: "nearest" });
}

export function dismiss() {
  retries = [];
  byId("reason").textContent = "";
  byId("problem").hidden = true;
}

byId("retry").addEventListener("click", () => {
  const due = retries;
  dismiss();
  due.forEach((retry) => retry());
});
