// Chooses the user's language, and reads the table of texts in it.

import { recall } from "./storage.js";
import { faults, languages, texts } from "./texts.js";

/** @typedef {keyof typeof texts} Key */

/** The one that the user has chosen, or else the first of the browser's that the table has. */
export const language = [new URLSearchParams(location.search).get("language") ?? recall("language") ?? "", ...navigator.languages]
  .map((tag) => tag.split("-")[0].toLowerCase())
  .find((code) => languages.includes(code)) ?? languages[0];

const column = languages.indexOf(language);
const blank = /\{(\w+)\}/g;

/**
 * Returns a text of the table with its blanks filled in.
 * @param {Key} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const [one, many = one] = texts[key][column].split("|");
  return (values.n === 1 ? one : many).replace(blank, (_, name) => String(values[name]));
}

/**
 * Translates the parts of a server's message that the table has. The others stay in English.
 * @param {string} message
 */
export function translated(message) {
  const sideNames = new Map([["White", t("w")], ["Black", t("b")]]);
  return faults.reduce((text, row) => {
    const pattern = row[0].replace(/[.()]/g, "\\$&").replace(blank, '(?<$1>"[^"]*"|[\\w+-]+)');
    return text.replace(new RegExp(`(?<!\\w)${pattern}`), (...match) => {
      return row[column].replace(blank, (_, name) => sideNames.get(match.at(-1)[name]) ?? match.at(-1)[name]);
    });
  }, message);
}

/** Gives each element of index.html the texts that its attributes name. */
export function translatePage() {
  document.documentElement.lang = language;
  for (const [source, target] of Object.entries({ text: "textContent", label: "ariaLabel", title: "title", placeholder: "placeholder" })) {
    for (const element of document.querySelectorAll(`[data-${source}]`)) {
      Object.assign(element, { [target]: t(/** @type {Key} */ (element.getAttribute(`data-${source}`))) });
    }
  }
}
