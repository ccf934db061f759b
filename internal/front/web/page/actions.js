// Runs what the user asks for, one thing at a time.

import { byId, showText } from "./dom.js";
import { capitalised } from "./words.js";

/** @typedef {(signal: AbortSignal) => Promise<void> | void} Action */

let current = new AbortController();

/**
 * Starts an action and abandons the one under way, so that a late reply never
 * overwrites a newer one. If the action fails, the page says why.
 * @param {Action} action
 */
export async function act(action) {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  byId("main").ariaBusy = "true";
  showText("problem", "");
  try {
    await action(signal);
  } catch (error) {
    if (!signal.aborted) {
      showText("problem", capitalised(error instanceof Error ? error.message : String(error)));
      byId("problem").scrollIntoView({ block: "nearest" });
    }
  }
  if (!signal.aborted) {
    byId("main").ariaBusy = "false";
  }
}

/**
 * @param {string} id
 * @param {Action} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => act(action));
}

/**
 * Waits long enough for the eye to tell one move from the next.
 * @param {AbortSignal} signal
 */
export async function pause(signal) {
  await new Promise((resolve) => setTimeout(resolve, 350));
  signal.throwIfAborted();
}
