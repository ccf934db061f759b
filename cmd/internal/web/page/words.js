// Puts sides, values and positions into words.

import { info } from "./api.js";
import { t } from "./language.js";

/** @import { Outcome, Side, Value, View } from "./api.js" */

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
 * @param {Outcome} outcome
 * @param {Side} turn The side to move at the end.
 */
export const whyOver = ({ winner, reason }, turn) => t(`over.${reason}`, { side: t(winner ? other(winner) : turn) });

/**
 * What the side to move has to do, or why the game is over.
 * @param {View} view
 */
export function task({ outcome, phase, shift, owed, turn }) {
  if (phase === "over") {
    return outcome ? whyOver(outcome, turn) : "";
  }
  return t(shift ? `placeOr.${shift}` : phase, { side: t(turn), n: owed });
}

/** @param {string} move */
export const moveText = (move) => (move === "pass" ? t("passed") : move);

/**
 * Sentences to add where uneven hands or extra men may be a slip, which they are not in the database's own game.
 * @param {View} view
 */
export const cautions = ({ handicap, surplus, start }) => start !== info.start && sentences(handicap && t("handicap"), surplus && t("surplus"));
