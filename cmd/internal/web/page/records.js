// Names and dates games, and reads and saves files.

import { html } from "./dom.js";

/** @import { Tags } from "./api.js" */

/** The user's date, as records write it. */
export function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((n) => String(n).padStart(2, "0")).join(".");
}

/** @type {(fields: URLSearchParams) => Tags} */
export const tagsOf = (fields) => ({ white: fields.get("white") ?? "", black: fields.get("black") ?? "", date: fields.get("date") ?? "" });

/** @type {(pgn: string, tags: Tags) => void} */
export function download(pgn, { date, white, black }) {
  const name = `${date} ${white} ${black}`.match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 80) ?? "game";
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  html("a", { href, download: `${name}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Reads a file as text with a character for each byte, which a browser's tab can keep whatever the encoding.
 * @param {Blob} file
 */
export const textOf = async (file) => Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join("");

/** @param {string} text From textOf. */
export const bytesOf = (text) => new Blob([Uint8Array.from(text, (character) => character.charCodeAt(0))]);
