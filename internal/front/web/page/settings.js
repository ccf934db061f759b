// Keeps the user's preferences in the browser. Where it forbids that, they last for the visit.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`morris.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`morris.${name}`, value);
  } catch {
    // The page's own controls still hold the value.
  }
}
