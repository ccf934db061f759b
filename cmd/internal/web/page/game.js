// The moves on the table, and the place that the user has reached in them.

import * as api from "./api.js";
import { other } from "./words.js";

/** @import { Choice, Line, Side, View } from "./api.js" */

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
 * Whether a move is another, or that without some of its captures.
 * @type {(step: string, move: string) => boolean}
 */
function begins(step, move) {
  const [[shift, ...taken], [wholeShift, ...all]] = [step.split("x"), move.split("x")];
  return shift === wholeShift && taken.every((point) => all.includes(point));
}

/**
 * Whether a line has all of another, whose last move may lack its captures.
 * @type {(line: Line, earlier: Line) => boolean}
 */
export const continues = ({ start, moves }, earlier) => start === earlier.start && earlier.moves.every((move, i) => i < moves.length && begins(move, moves[i]));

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
 * Makes a move or a step of one. The later moves stay if it is the next of them, or begins that.
 * @param {Game} game
 * @param {string} move
 * @param {AbortSignal} signal
 */
export async function after(game, move, signal) {
  const view = await api.view({ start: game.start, moves: [...game.view.played, move] }, signal);
  return gameOf(view, continues(game, gameOf(view)) ? game.moves : view.played);
}

/**
 * Finds the move that has led from one position to the next. A typed move can be spelled in several ways.
 * @type {(view: View, next: View) => Pick<Choice, "move" | "value">}
 */
export const judged = ({ steps, moves }, next) => [...steps, ...moves].find(({ position }) => position === next.position) ?? { move: next.last?.move ?? "", value: next.value };

/**
 * Plays on perfectly from the position on the board, with the moves so far heeded, and returns the game at its end.
 * @type {(game: Game, signal: AbortSignal) => Promise<Game>}
 */
export async function playedOut({ view }, signal) {
  const { line } = await api.solution(gameOf(view), signal);
  return load({ start: view.start, moves: [...view.played, ...line] }, Infinity, signal);
}

/**
 * Loads the game that an address names.
 * @param {URLSearchParams} fields
 * @param {AbortSignal} signal
 * @param {string} [name] Of the field with the moves.
 */
export async function fromAddress(fields, signal, name = "moves") {
  const whole = await load({ start: fields.get("fen") ?? api.info.start, moves: fields.get(name)?.split(",") ?? [] }, Infinity, signal);
  const ply = plyOf(fields);
  return ply < whole.ply ? load(whole, ply, signal) : whole;
}

/** @type {(fields: URLSearchParams) => number} */
const plyOf = (fields) => (/^\d+$/.test(fields.get("ply") ?? "") ? Number(fields.get("ply")) : Infinity);

/**
 * The ply at which to take up a game that the page has kept: the address's, unless the game has gone on since.
 * @type {(fields: URLSearchParams, game: Line & {ply?: number}) => number}
 */
export const plyIn = (fields, game) => (fields.get("moves") === String(game.moves) ? plyOf(fields) : (game.ply ?? Infinity));

/**
 * The fields of an address that opens a game again.
 * @param {Line & {ply: number}} game
 */
export function toAddress(game) {
  const { fen, moves } = api.lineQuery(game);
  return { fen: fen === api.info.start ? "" : fen, moves, ply: game.ply < game.moves.length ? game.ply : "" };
}

/**
 * The side that makes a move, counting from 0.
 * @type {(line: {start: string}, index: number) => Side}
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

/**
 * Writes moves as a record does, as in "4… d6 5. d2".
 * @param {Line} line
 * @param {number} from The first of them, counting from 0.
 * @param {number} [most]
 */
export function numbered(line, from, most = 1) {
  return line.moves.slice(from, from + most).map((move, i) => {
    const number = numberOf(line, from + i);
    return sideOf(line, from + i) === "w" ? `${number}.\u00a0${move}` : i === 0 ? `${number}…\u00a0${move}` : move;
  }).join(" ");
}
