// Play: the user against Morris.

import { act, onClick, pause } from "../actions.js";
import * as api from "../api.js";
import { button, choose, input, select } from "../dom.js";
import { Game } from "../game.js";
import { recall, remember } from "../settings.js";
import { board, present, say } from "../table.js";
import { capitalised, other, standing, task } from "../words.js";

const level = select("level");
const sideChoice = select("side");
const showValues = input("show-values");
const strongest = api.info.levels[api.info.levels.length - 1];

/** @type {Game} */
let game;

const user = () => (sideChoice.value === "b" ? "b" : "w");

/** @type {(address: URLSearchParams, signal: AbortSignal) => Promise<void>} */
export async function open(address, signal) {
  choose(level, address.get("level"));
  choose(sideChoice, address.get("side"));
  await proceed(await Game.open(address, signal), signal);
}

/**
 * Shows a game, and answers if it has come to Morris's turn.
 * @param {Game} next
 * @param {AbortSignal} signal
 */
async function proceed(next, signal) {
  show(next);
  if (!game.view.outcome && game.view.turn !== user() && game.ply === game.moves.length) {
    const [{ move }] = await Promise.all([api.reply(game, level.value, signal), pause(signal)]);
    show(await game.after(move, signal));
  }
}

/** The ply at which the user last began a move before the position on the board, or -1. */
function lastTurn() {
  return game.view.played.findLastIndex((_, i) => game.sideOf(i) === user());
}

function headline() {
  const { outcome, turn } = game.view;
  if (outcome) {
    return outcome.winner ? `${outcome.winner === user() ? "You have" : "Morris has"} won` : standing(game.view);
  }
  return turn === user() ? "Your move" : "Morris to move";
}

function prospects() {
  const { view } = game;
  if (view.value.result === "unknown") {
    return " The database does not hold this position, so Morris has to guess.";
  }
  return showValues.checked && !view.outcome ? ` ${standing(view)}.` : "";
}

/** @param {Game} next */
function show(next) {
  game = next;
  const { view } = game;
  const usersTurn = !view.outcome && view.turn === user();
  const last = view.last && usersTurn && game.sideOf(game.ply - 1) !== user() ? `Morris played ${view.last.move}. ` : "";
  button("hint").disabled = !usersTurn;
  button("undo").disabled = lastTurn() < 0;
  present(game, {
    headline: headline(),
    detail: last + task(view) + prospects(),
    values: showValues.checked,
    players: { [user()]: "you", [other(user())]: `Morris (${level.value})` },
    address: { ...game.address, side: user(), level: level.value },
    onMove: usersTurn ? makeMove : undefined,
    onSeek: async (ply, signal) => proceed(await Game.load(game, ply, signal), signal),
  });
}

/** @type {(move: string, signal: AbortSignal) => Promise<void>} */
async function makeMove(move, signal) {
  const { view } = await game.after(move, signal);
  await proceed(new Game(view, view.played), signal);
}

level.append(...api.info.levels.map((name) => new Option(capitalised(name), name)));
level.value = strongest;
choose(level, recall("level"));
level.addEventListener("change", () => remember("level", level.value));
for (const control of [level, sideChoice, showValues]) {
  control.addEventListener("change", () => act((signal) => proceed(game, signal)));
}
onClick("new-game", (signal) => open(new URLSearchParams(), signal));
onClick("undo", async (signal) => show(await Game.load({ start: game.start, moves: game.moves.slice(0, lastTurn()) }, Infinity, signal)));
onClick("hint", async (signal) => {
  const best = await api.reply(game.played, strongest, signal);
  board.pointOut(best);
  say(headline(), `Morris would play ${best.move}.`);
});
