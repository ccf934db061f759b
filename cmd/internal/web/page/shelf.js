// Keeps the games of Play and Explore in the browser, so that none is lost when another takes its place.

import { info } from "./api.js";
import { byId, html, refill, reveal } from "./dom.js";
import { sameLine } from "./game.js";
import { t } from "./language.js";
import { site, state } from "./state.js";
import { recallJSON, remember } from "./storage.js";
import { moveText } from "./words.js";

/** @import { Line } from "./api.js" */
/** @import { Modes } from "./state.js" */
/** @typedef {"play" | "explore"} Mode */

/**
 * What a mode holds, with no more of its game than the moves.
 * @template {Mode} M
 * @typedef {Omit<Modes[M], "game"> & {id: number, game: Line}} Entry
 */

const capacity = 100; // for each mode

/** @type {Partial<Record<Mode, {game: Line}[]>>} What the browser would not keep. */
const unsaved = {};

/**
 * Returns a mode's games, the latest first. It reads them afresh, as the browser's other tabs add theirs.
 * @template {Mode} M
 * @param {M} mode
 * @returns {Entry<M>[]}
 */
export function shelved(mode) {
  // Version 0.2 had one shelf for all the sites of a host, and one level for a game.
  const entries = unsaved[mode] ?? recallJSON(`${site}.${mode}`) ?? recallJSON(`${info.variant}.${mode}`) ?? [];
  return entries.map((/** @type {any} */ { level, ...entry }) => (level ? { ...entry, levels: [level], from: 0, result: "" } : entry));
}

/**
 * Makes something what a mode holds, and brings the shelf up to date with it.
 * @template {Mode} M
 * @param {M} mode
 * @param {Modes[M]} held
 */
export function hold(mode, held) {
  const [before, { id, game: { start, moves } }] = [state.modes[mode], held];
  state.modes[mode] = held;
  // If two of the browser's tabs take one game different ways, both remain.
  const outdated = before?.id === id ? [before.game, held.game] : [held.game];
  const others = shelved(mode).filter((entry) => entry.game.moves.length > 0 && !(entry.id === id && outdated.some((line) => sameLine(line, entry.game))));
  const entries = [{ ...held, game: { start, moves } }, ...others].slice(0, capacity + 1);
  unsaved[mode] = remember(`${site}.${mode}`, JSON.stringify(entries)) ? undefined : entries;
  const [warning, endangered] = [byId("unsaved-games"), Object.values(unsaved).some((games) => games?.some(({ game }) => game.moves.length > 0))];
  if (warning.hidden === endangered) {
    warning.hidden = !endangered;
    reveal(warning.id);
  }
}

/**
 * Lists a mode's games other than the one that it holds.
 * @template {Mode} M
 * @param {M} mode
 * @param {(entry: Entry<M>) => string} describe
 * @param {(entry: Entry<M>) => void} reopen
 */
export function listShelf(mode, describe, reopen) {
  const { id, game } = state.modes[mode];
  const others = shelved(mode).filter((entry) => entry.game.moves.length > 0 && !(entry.id === id && sameLine(entry.game, game)));
  refill(byId("shelf"), others.map((entry) => {
    const { moves } = entry.game;
    const button = html("button", { type: "button" }, describe(entry),
      html("span", { class: "note" }, `${t("plies", { n: moves.length })}: ${moves.length > 4 ? "… " : ""}${moves.slice(-4).map(moveText).join(" ")}`));
    button.addEventListener("click", () => reopen(entry));
    return html("li", {}, button);
  }));
}
