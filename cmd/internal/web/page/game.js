// The moves on the table, and the place that the user has reached in them.

import * as api from "./api.js";
import { other } from "./words.js";

/** @import { Line, Side, View } from "./api.js" */

/**
 * @typedef {object} Game It never changes: the functions here return another.
 * @property {string} start
 * @property {string[]} moves All of them, also those after the position on the board.
 * @property {number} ply How many lead to that position.
 * @property {View} view
 */

/** @type {(view: View, moves?: string[]) => Game} */
export const gameOf = (view, moves = view.played) => ({ start: view.start, moves, ply: view.played.length, view });

/**
 * Counts the moves that two lists begin with in common.
 * @param {string[]} a
 * @param {string[]} b
 */
export function sharedLength(a, b) {
  const parting = a.findIndex((move, i) => move !== b[i]);
  return parting < 0 ? a.length : parting;
}

/** @type {(a: Line, b: Line) => boolean} */
export const sameLine = (a, b) => a.start === b.start && String(a.moves) === String(b.moves);

/**
 * Whether a line has all of another, whose last move may lack its capture.
 * @type {(line: Line, earlier: Line) => boolean}
 */
export const continues = (line, earlier) => line.start === earlier.start && String(line.moves).startsWith(String(earlier.moves));

/**
 * @param {Line} line
 * @param {number} ply How many of its moves to make.
 * @param {AbortSignal} signal
 */
export async function load({ start, moves }, ply, signal) {
  const view = await api.view({ start, moves: moves.slice(0, ply) }, signal);
  return gameOf(view, [...view.played, ...moves.slice(ply)]);
}

/** @type {(start: string, signal: AbortSignal) => Promise<Game>} */
export const begin = (start, signal) => load({ start, moves: [] }, 0, signal);

/**
 * Makes a move or a step of one. The later moves stay if it is the next of them.
 * @param {Game} game
 * @param {string} move
 * @param {AbortSignal} signal
 */
export async function after(game, move, signal) {
  const view = await api.view({ start: game.start, moves: [...game.view.played, move] }, signal);
  return gameOf(view, sharedLength(view.played, game.moves) === view.played.length ? game.moves : view.played);
}

/**
 * Loads the game that an address names.
 * @param {URLSearchParams} fields
 * @param {AbortSignal} signal
 */
export async function fromAddress(fields, signal) {
  const whole = await load({ start: fields.get("fen") ?? api.info.start, moves: fields.get("moves")?.split(",") ?? [] }, Infinity, signal);
  const ply = Number.parseInt(fields.get("ply") ?? "", 10);
  return ply >= 0 && ply < whole.ply ? load(whole, ply, signal) : whole;
}

/**
 * The fields of an address that opens a game again.
 * @param {Game} game
 */
export function toAddress(game) {
  const { fen, moves } = api.lineQuery(game);
  return { fen: fen === api.info.start ? "" : fen, moves, ply: game.ply < game.moves.length ? game.ply : "" };
}

/**
 * The side that makes a move, counting from 0.
 * @type {(line: Line, index: number) => Side}
 */
export function sideOf({ start }, index) {
  const first = start.split(" ")[1] === "b" ? "b" : "w";
  return index % 2 === 0 ? first : other(first);
}

/**
 * The number that a record gives a move, counting from 0.
 * @type {(line: Line, index: number) => number}
 */
export const numberOf = (line, index) => 1 + Math.floor((index + (sideOf(line, 0) === "b" ? 1 : 0)) / 2);
