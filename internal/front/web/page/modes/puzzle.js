// Puzzles: the user must find the fastest win against the longest defence.

import { act, onClick, pause } from "../actions.js";
import * as api from "../api.js";
import { button, byId, choose, select } from "../dom.js";
import { Game } from "../game.js";
import { recall, remember } from "../settings.js";
import { board, present } from "../table.js";
import { effect, plies, sideName, task } from "../words.js";

/** @import { Value } from "../api.js" */

const length = select("length");
const tally = { solved: 0, tried: 0 };

/** @type {Game} */
let game;
/** @type {Value} The value of the puzzle's first position. */
let goal;
/** Whether the user has had help or gone wrong. */
let spoiled = false;

/** @param {number} n Plies. */
const ownMoves = (n) => (n <= 2 ? "1 move" : `${Math.ceil(n / 2)} moves`);

/** Without distances, a puzzle asks for one winning move. */
const finished = () => Boolean(game.view.outcome) || (game.view.owed === 0 && game.ply >= (goal.plies ?? 1));

/** @type {(address: URLSearchParams, signal: AbortSignal) => Promise<void>} */
export async function open(address, signal) {
  const start = address.get("fen") ?? (await api.puzzle(Number(length.value), signal)).position;
  const first = await Game.load({ start, moves: [] }, 0, signal);
  if (first.view.value.result !== "win") {
    throw new Error("The position in this link is no puzzle: the side to move does not win. Here is another.");
  }
  if (first.start !== game?.start) {
    spoiled = false;
  }
  goal = first.view.value;
  show(first, "");
}

function challenge() {
  const name = sideName[game.sideOf(0)];
  if (goal.plies === undefined) {
    return `${name} to play and win`;
  }
  return `${name} ${goal.distance === "capture" ? "forces a winning capture or the end" : "wins"} in ${ownMoves(goal.plies)}`;
}

/**
 * @param {Game} next
 * @param {string} remark
 */
function show(next, remark) {
  game = next;
  const solving = !finished() && game.view.turn === game.sideOf(0);
  button("puzzle-hint").disabled = button("solution").disabled = !solving;
  byId("tally").textContent = tally.tried > 0 ? `${tally.solved} of ${tally.tried} solved unaided` : "";
  present(game, {
    headline: finished() ? "Solved" : challenge(),
    detail: finished() ? `The solution: ${game.moves.join(" ")}` : `${remark} ${task(game.view)}`.trim(),
    values: false,
    address: { fen: game.start },
    onMove: solving ? attempt : undefined,
  });
}

function spoil() {
  tally.tried += spoiled ? 0 : 1;
  spoiled = true;
}

/** @type {(move: string, signal: AbortSignal) => Promise<void>} */
async function attempt(move, signal) {
  const { value: best, steps, moves } = game.view;
  const next = await game.after(move, signal);
  // A typed move can be spelled in several ways, but leads to one position.
  const { move: played, value } = [...steps, ...moves].find(({ position }) => position === next.view.position) ?? { move, value: next.view.value };
  if (value.result === best.result && value.plies === best.plies) {
    await advance(next, "Right.", signal);
    return;
  }
  spoil();
  show(game, value.result === "win" ? `${played} wins, but more slowly. Try again.` : `No: ${played} ${effect(value)}. Try again.`);
}

/**
 * Shows a right move, and then the defence.
 * @param {Game} next
 * @param {string} remark
 * @param {AbortSignal} signal
 */
async function advance(next, remark, signal) {
  show(next, remark);
  if (!finished() && game.view.turn !== game.sideOf(0)) {
    const { move } = game.view.moves[0];
    await pause(signal);
    show(await game.after(move, signal), `${remark} The defence is ${move}.`);
  }
  if (finished() && !spoiled) {
    spoil(); // so that it counts once
    tally.solved++;
    show(game, "");
  }
}

length.append(...[1, 3, 5, 7, 9, 13, 19].map((n) => new Option(`${ownMoves(n)} (${plies(n)})`, String(n))));
length.value = "5";
choose(length, recall("length"));
byId("length-field").hidden = api.info.distance === "none";
length.addEventListener("change", () => {
  remember("length", length.value);
  act((signal) => open(new URLSearchParams(), signal));
});
onClick("next-puzzle", (signal) => open(new URLSearchParams(), signal));
onClick("puzzle-hint", () => {
  const { from, to, takes } = game.view.steps[0];
  const point = from ?? to ?? takes?.[0];
  spoil();
  show(game, `Look at ${point}.`);
  board.pointOut({ move: "", to: point });
});
onClick("solution", async (signal) => {
  spoil();
  while (!finished()) {
    const { move } = game.view.moves[0];
    await advance(await game.after(move, signal), `The move is ${move}.`, signal);
    await pause(signal);
  }
});
