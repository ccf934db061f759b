// Keeps things in the browser. Where it forbids that or has no room, they last until the page is left.

/** @typedef {"localStorage" | "sessionStorage"} Store The first lasts for good, the second as long as the browser's tab. */

/**
 * @param {string} name
 * @param {Store} [store]
 */
export function recall(name, store = "localStorage") {
  try {
    return window[store].getItem(`morris.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 * @param {Store} [store]
 * @returns {boolean} Whether the browser has kept it.
 */
export function remember(name, value, store = "localStorage") {
  try {
    window[store].setItem(`morris.${name}`, value);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} name
 * @param {Store} [store]
 * @returns {any} Null if there is nothing, or nothing readable.
 */
export function recallJSON(name, store) {
  try {
    return JSON.parse(recall(name, store) ?? "null");
  } catch {
    return null;
  }
}
