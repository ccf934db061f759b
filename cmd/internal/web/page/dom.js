// Finds and builds elements. Text goes in as text nodes only, never as markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) {
    throw new TypeError(`The page has no ${kind.name} #${id}.`);
  }
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);
/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => find(id, HTMLSelectElement);

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} [children]
 */
export function fill(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces a list's items, and keeps the keyboard's focus in the list if it was there.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} items
 */
export function refill(list, items) {
  const focused = list.contains(document.activeElement);
  list.replaceChildren(...items);
  const heir = list.querySelector("[aria-current]") ?? list.querySelector("button") ?? list;
  if (focused && heir instanceof HTMLElement) {
    heir.focus({ preventScroll: true });
  }
}

/**
 * Scrolls elements into view in turn. On a phone the board stays in place, and may lie over them.
 * @param {string[]} ids
 */
export function reveal(...ids) {
  ids.forEach((id) => byId(id).scrollIntoView({ block: "nearest" }));
}

/**
 * @param {string} id Of a link.
 * @param {string | undefined} href None disables it.
 */
export function setLink(id, href) {
  const link = fill(byId(id), { href: href ?? "", "aria-disabled": String(!href) });
  link.toggleAttribute("href", Boolean(href));
}

/**
 * @param {string} id Of a form.
 * @param {() => void} listener
 */
export function onSubmit(id, listener) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    listener();
  });
}

/**
 * Shows text in an element, and hides the element if there is none.
 * @param {string} id
 * @param {string} text
 */
export function showText(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: text === "" });
}

/**
 * @param {string} id Of a list of options.
 * @param {[value: string, text: string][]} options
 */
export function setOptions(id, options) {
  select(id).replaceChildren(...options.map(([value, text]) => new Option(text, value)));
}
