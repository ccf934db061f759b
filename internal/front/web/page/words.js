// Puts sides, values and positions into words.

import { info } from "./api.js";

/** @import { Side, Value, View } from "./api.js" */

export const sides = /** @type {const} */ (["w", "b"]);
export const sideName = { w: "White", b: "Black" };

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "w" ? "b" : "w");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} n */
export const plies = (n) => (n === 1 ? "1 ply" : `${n} plies`);

/**
 * The short form of a value, which tells the result without colour: "+23", "=", "−8" or "?".
 * @param {Value} value
 */
export function symbol(value) {
  return { win: "+", draw: "=", loss: "−", unknown: "?" }[value.result] + (value.plies ?? "");
}

/** @param {Value} value */
function howSoon(value) {
  if (!value.plies) {
    return "";
  }
  return value.distance === "capture" ? `, with a capture or the end in ${plies(value.plies)}` : ` in ${plies(value.plies)}`;
}

/**
 * What a move does, as in "wins in 23 plies".
 * @param {Value} value
 */
export function effect(value) {
  return { win: "wins", draw: "draws", loss: "loses", unknown: "is not in the database" }[value.result] + howSoon(value);
}

/**
 * What a position is worth, as in "White wins in 23 plies".
 * @param {Value} value
 * @param {Side} side For which the value holds.
 */
export function verdict(value, side) {
  switch (value.result) {
    case "draw":
      return "Draw with perfect play";
    case "unknown":
      return "Not in the database";
    default:
      return `${sideName[value.result === "win" ? side : other(side)]} wins${howSoon(value)}`;
  }
}

/**
 * The result of a finished game, or else the value of the position.
 * @param {View} view
 */
export function standing({ outcome, value, turn }) {
  if (!outcome) {
    return verdict(value, turn);
  }
  return outcome.winner ? `${sideName[outcome.winner]} has won` : "The game is drawn";
}

/**
 * What the side to move has to do, or why the game is over.
 * @param {View} view
 */
export function task({ outcome, phase, shift, owed, turn }) {
  const name = sideName[turn];
  const reason = outcome?.reason ?? "";
  const instead = shift ? { slide: ", or slides one along a line", fly: ", or flies one to any empty point" }[shift] : "";
  return {
    place: `${name} places a man${instead}.`,
    slide: `${name} slides a man along a line.`,
    fly: `${name} flies a man to any empty point.`,
    take: `${name} has closed a mill and takes ${owed > 1 ? "two men" : "a man"}.`,
    over: outcome?.winner ? `${name} has ${reason}.` : `${capitalised(reason)}.`,
  }[phase];
}

/**
 * A sentence to add where uneven hands may be a slip, which they are not in the database's own game.
 * @param {View} view
 */
export function handicapNote({ handicap, start }) {
  return handicap && start !== info.start ? " The hands fit no even game, so this is a handicap game." : "";
}
