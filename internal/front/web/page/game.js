// The moves on the table, and the place that the user has reached in them.

import * as api from "./api.js";
import { other } from "./words.js";

/** @import { Line, Side, View } from "./api.js" */

/**
 * Counts the moves that two lists begin with in common.
 * @param {string[]} a
 * @param {string[]} b
 */
export function sharedLength(a, b) {
  const parting = a.findIndex((move, i) => move !== b[i]);
  return parting < 0 ? a.length : parting;
}

/** A Game never changes: each method returns another. */
export class Game {
  /**
   * @param {View} view The position on the board.
   * @param {string[]} moves All of them, also those after that position.
   */
  constructor(view, moves) {
    this.view = view;
    this.moves = moves;
    this.start = view.start;
    this.ply = view.played.length;
  }

  /**
   * @param {Line} line
   * @param {number} ply How many of its moves to make.
   * @param {AbortSignal} signal
   */
  static async load({ start, moves }, ply, signal) {
    const view = await api.view({ start, moves: moves.slice(0, ply) }, signal);
    return new Game(view, [...view.played, ...moves.slice(ply)]);
  }

  /**
   * Loads the game that an address names.
   * @param {URLSearchParams} address
   * @param {AbortSignal} signal
   */
  static async open(address, signal) {
    const line = { start: address.get("fen") ?? api.info.start, moves: address.get("moves")?.split(",") ?? [] };
    const whole = await Game.load(line, Infinity, signal);
    const ply = Number.parseInt(address.get("ply") ?? "", 10);
    return ply >= 0 && ply < whole.ply ? Game.load(whole, ply, signal) : whole;
  }

  /** The moves up to the position on the board. */
  get played() {
    return { start: this.start, moves: this.view.played };
  }

  /** The fields of an address that opens this game again. */
  get address() {
    const { fen, moves } = api.lineQuery(this);
    return { fen: fen === api.info.start ? "" : fen, moves, ply: this.ply < this.moves.length ? this.ply : "" };
  }

  /**
   * The side that makes a move.
   * @param {number} index From 0.
   * @returns {Side}
   */
  sideOf(index) {
    const first = this.start.split(" ")[1] === "b" ? "b" : "w";
    return index % 2 === 0 ? first : other(first);
  }

  /**
   * The number that a record gives a move.
   * @param {number} index From 0.
   */
  numberOf(index) {
    return 1 + Math.floor((index + (this.sideOf(0) === "b" ? 1 : 0)) / 2);
  }

  /**
   * Makes a move or a step of one. The later moves stay if it is the next of them.
   * @param {string} move
   * @param {AbortSignal} signal
   */
  async after(move, signal) {
    const view = await api.view({ start: this.start, moves: [...this.view.played, move] }, signal);
    return new Game(view, sharedLength(view.played, this.moves) === view.played.length ? this.moves : view.played);
  }
}
