// Puts sides, values and positions into words.

import { info } from "./api.js";
import { t } from "./language.js";

/** @import { Side, Value, View } from "./api.js" */

export const sides = /** @type {const} */ (["w", "b"]);

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "w" ? "b" : "w");

/** @param {(string | false | undefined)[]} parts Those that are no text are left out. */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/**
 * The short form of a value, which tells the result without colour: "+23", "=", "−8" or "?".
 * @param {Value} value
 */
export function symbol(value) {
  return { win: "+", draw: "=", loss: "−", unknown: "?" }[value.result] + (value.plies ?? "");
}

/** @param {Value} value */
function howSoon({ plies, distance }) {
  return plies ? t(distance === "capture" ? "toCapture" : "toEnd", { n: plies }) : "";
}

/**
 * What a move does, as in "wins in 23 plies".
 * @param {Value} value
 */
export const effect = (value) => t(value.result) + howSoon(value);

/**
 * What a position is worth, as in "White wins in 23 plies".
 * @param {Value} value
 * @param {Side} side For which the value holds.
 */
export function verdict(value, side) {
  switch (value.result) {
    case "draw":
      return t("drawnPosition");
    case "unknown":
      return t("unknownPosition");
    default:
      return `${t(value.result === "win" ? side : other(side))} ${t("win")}${howSoon(value)}`;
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
  return outcome.winner ? t("hasWon", { side: t(outcome.winner) }) : t("drawnGame");
}

/**
 * What the side to move has to do, or why the game is over.
 * @param {View} view
 */
export function task({ outcome, phase, shift, owed, turn }) {
  const values = { side: t(turn), n: owed };
  if (phase === "over") {
    return outcome ? t(`over.${outcome.reason}`, values) : "";
  }
  return t(shift ? `placeOr.${shift}` : phase, values);
}

/**
 * A sentence to add where uneven hands may be a slip, which they are not in the database's own game.
 * @param {View} view
 */
export const handicapNote = ({ handicap, start }) => handicap && start !== info.start && t("handicap");
