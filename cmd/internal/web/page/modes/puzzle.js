// Puzzles: the user must find the fastest win against the longest defence.

import { act, onClick, pause } from "../actions.js";
import * as api from "../api.js";
import { pointOut } from "../board.js";
import { button, byId, select, setOptions } from "../dom.js";
import { after, begin, sideOf } from "../game.js";
import { t } from "../language.js";
import { Refusal } from "../problem.js";
import { newId, set, state } from "../state.js";
import { present, say } from "../table.js";
import { effect, sentences, task } from "../words.js";

/** @import { Game } from "../game.js" */

const { modes, settings, tally } = state;

/** @param {number} plies */
const ownMoves = (plies) => Math.ceil(plies / 2);

/** Without distances, a puzzle asks for one winning move. */
function finished() {
  const { game: { view, ply }, goal } = modes.puzzle;
  return Boolean(view.outcome) || (view.owed === 0 && ply >= (goal.plies ?? 1));
}

const defending = () => modes.puzzle.game.view.turn !== sideOf(modes.puzzle.game, 0);

/** @type {(fields: URLSearchParams, id: number, signal: AbortSignal) => Promise<void>} */
export async function open(fields, id, signal) {
  const game = await begin(fields.get("fen") ?? (await find(signal)), signal);
  if (game.view.value.result !== "win") {
    throw new Refusal(t("noPuzzle"));
  }
  modes.puzzle = { id, game, goal: game.view.value, revealed: false };
  show("");
}

/** @param {AbortSignal} signal */
async function find(signal) {
  try {
    return (await api.puzzle(Number(settings.length), signal)).position;
  } catch (error) {
    if (error instanceof Refusal && !state.shown) { // the user must be able to choose another length
      button("puzzle-hint").disabled = button("solution").disabled = true;
      say(t("puzzle"), "");
    }
    throw error;
  }
}

export const resume = async () => proceed(modes.puzzle.game, "");

/**
 * Shows a position, and plays on if the move is the defence's or the solution is being shown.
 * @param {Game} game
 * @param {string} remark
 */
function proceed(game, remark) {
  modes.puzzle.game = game;
  if (finished()) {
    tally[game.start] ??= true;
  }
  show(remark);
  if (!finished() && (defending() || modes.puzzle.revealed)) {
    const { move } = game.view.moves[0];
    const next = defending() ? sentences(remark, t("defence", { move })) : t("theMove", { move });
    act(async (signal) => {
      const [reached] = await Promise.all([after(game, move, signal), pause(signal)]);
      proceed(reached, next);
    });
  }
}

function headline() {
  const { game, goal, revealed } = modes.puzzle;
  if (finished()) {
    return t(revealed ? "solutionShown" : "solved");
  }
  return t(`goal.${goal.distance ?? "none"}`, { side: t(sideOf(game, 0)), n: ownMoves(goal.plies ?? 1) });
}

/** @param {string} remark */
function show(remark) {
  const { game, revealed } = modes.puzzle;
  const closed = finished() ? t("puzzleOver") : defending() || revealed ? t("notYourTurn") : "";
  const tried = Object.values(tally);
  button("puzzle-hint").disabled = button("solution").disabled = closed !== "";
  byId("tally").textContent = tried.length > 0 ? t("tally", { solved: tried.filter(Boolean).length, tried: tried.length }) : "";
  present(game, {
    headline: headline(),
    detail: finished() ? game.moves.join(" ") : sentences(remark, task(game.view)),
    values: false,
    address: { fen: game.start },
    closed,
    onMove: attempt,
  });
}

/** Counts the puzzle as one with which the user has had help or gone wrong. */
function spoil() {
  tally[modes.puzzle.game.start] ??= false;
}

/** @type {(move: string, signal: AbortSignal) => Promise<void>} */
async function attempt(move, signal) {
  const { value: best, steps, moves } = modes.puzzle.game.view;
  const next = await after(modes.puzzle.game, move, signal);
  // A typed move can be spelled in several ways, but leads to one position.
  const { move: played, value } = [...steps, ...moves].find(({ position }) => position === next.view.position) ?? { move, value: next.view.value };
  if (value.result === best.result && value.plies === best.plies) {
    proceed(next, t("right"));
  } else {
    spoil();
    show(t(value.result === "win" ? "slower" : "wrong", { move: played, effect: effect(value) }));
  }
}

/** @param {AbortSignal} signal */
const another = (signal) => open(new URLSearchParams(), newId(), signal);

setOptions("length", [1, 3, 5, 7, 9, 13, 19].map((n) => [String(n), `${t("moves", { n: ownMoves(n) })} (${t("plies", { n })})`]));
select("length").value = settings.length;
byId("length-field").hidden = api.info.distance === "none";
select("length").addEventListener("change", () => {
  set("length", select("length").value);
  act(another);
});
onClick("next-puzzle", another);
onClick("puzzle-hint", () => {
  const { from, to, takes } = modes.puzzle.game.view.steps[0];
  const point = from ?? to ?? takes?.[0] ?? "";
  spoil();
  show(t("lookAt", { point }));
  pointOut({ move: "", to: point });
});
onClick("solution", () => {
  spoil();
  modes.puzzle.revealed = true;
  proceed(modes.puzzle.game, "");
});
