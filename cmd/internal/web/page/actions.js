// Runs what the user asks for, one thing at a time.

import { byId } from "./dom.js";
import { dismiss, report, reportDelay } from "./problem.js";

/** @typedef {(signal: AbortSignal) => Promise<void> | void} Action */

/** How long an action may take before the user is told, in milliseconds. */
const patience = 4000;

let current = new AbortController();

/**
 * Starts an action and abandons the one under way, so that a late reply never overwrites a newer one.
 * The user may run a failed action again. So it must change the state only after its last request,
 * and start what follows from that as an action of its own.
 * @param {Action} action
 */
export async function act(action) {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  byId("main").ariaBusy = "true";
  dismiss();
  const watch = setTimeout(() => signal.aborted || reportDelay(() => act(action)), patience);
  try {
    await action(signal);
  } catch (error) {
    if (!signal.aborted) {
      report(error, () => act(action));
    }
  }
  clearTimeout(watch);
  if (!signal.aborted) {
    reportDelay(undefined);
    byId("main").ariaBusy = "false";
  }
}

/**
 * Runs something that changes no state, and so need not interrupt the action under way.
 * @param {() => Promise<void>} errand
 * @param {AbortSignal} [signal] Says that the errand is no longer wanted.
 */
export function aside(errand, signal) {
  errand().catch((error) => signal?.aborted || report(error, () => aside(errand, signal)));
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
