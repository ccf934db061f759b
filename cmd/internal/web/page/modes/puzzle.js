// Puzzles: the user must find the fastest win against the longest defence.

import { act, onClick, pause } from "../actions.js";
import * as api from "../api.js";
import { pointOut } from "../board.js";
import { button, byId, reveal, select, setOptions } from "../dom.js";
import { after, begin, judged, load, playedOut, sideOf } from "../game.js";
import { t } from "../language.js";
import { Refusal } from "../problem.js";
import { newId, set, state } from "../state.js";
import { present, replace } from "../table.js";
import { effect, moveText, other, sentences, standing, task, whyOver } from "../words.js";

/** @import { Game } from "../game.js" */

const { modes, settings, tally } = state;

/** @param {number} plies */
const ownMoves = (plies) => Math.ceil(plies / 2);

const defending = () => modes.puzzle.game.view.turn !== sideOf(modes.puzzle.game, 0);

/** @type {(fields: URLSearchParams, id: number, signal: AbortSignal) => Promise<void>} */
export async function open(fields, id, signal) {
  const game = await pose(fields.get("fen") ?? (await find(signal)), signal);
  modes.puzzle = { id, game, goal: game.view.value, revealed: false, over: false };
  show("");
}

/** @type {(start: string, signal: AbortSignal) => Promise<Game>} */
async function pose(start, signal) {
  const game = await begin(start, signal);
  if (game.view.value.result !== "win") {
    throw new Refusal(t("noPuzzle"));
  }
  return game;
}

/** @param {AbortSignal} signal */
async function find(signal) {
  byId("controls").inert = false; // the search may be long or in vain, so the user must be able to choose another length
  return (await api.puzzle(Number(settings.length), signal)).position;
}

/** @type {(fields: URLSearchParams, signal: AbortSignal) => Promise<void>} */
export async function resume(_, signal) {
  const { game } = modes.puzzle;
  const [{ view }, reached] = await Promise.all([pose(game.start, signal), load(game, game.ply, signal)]);
  modes.puzzle.goal = view.value;
  proceed(reached, "");
}

/**
 * Shows a position, and plays on if the move is the defence's.
 * @param {Game} game
 * @param {string} remark
 */
function proceed(game, remark) {
  const { puzzle } = modes;
  const { view, ply } = (puzzle.game = game);
  // Without distances, a puzzle asks for one winning move.
  if (!puzzle.over && (view.outcome || (view.owed === 0 && ply >= (puzzle.goal.plies ?? 1)))) {
    Object.assign(puzzle, { over: true, outcome: view.outcome });
    tally[game.start] ??= true;
  }
  show(remark);
  if (!puzzle.over && defending()) {
    const { move } = view.moves[0];
    act(async (signal) => {
      const [reached] = await Promise.all([after(game, move, signal), pause(signal)]);
      proceed(reached, sentences(remark, t("defence", { move: moveText(move) })));
    });
  }
}

function headline() {
  const { game, goal, revealed, over } = modes.puzzle;
  if (over) {
    return t(revealed ? "solutionShown" : "solved");
  }
  return t(`goal.${goal.distance ?? "none"}`, { side: t(sideOf(game, 0)), n: ownMoves(goal.plies ?? 1) });
}

/** What to say while the user steps through a puzzle that is over. */
function commentary() {
  const { game, game: { view }, outcome } = modes.puzzle;
  if (view.outcome) {
    return `${standing(view)}. ${task(view)}`;
  }
  return sentences(
    view.last && t(defending() ? "theMove" : "defence", { move: moveText(view.last.move) }),
    outcome ? t("atTheEnd", { why: whyOver(outcome, other(sideOf(game, 0))) }) : `${standing(view)}.`);
}

/** @param {string} remark */
function show(remark) {
  const { game, over } = modes.puzzle;
  const closed = over ? t("puzzleOver") : defending() ? t("notYourTurn") : "";
  const tried = Object.values(tally);
  button("puzzle-hint").disabled = button("solution").disabled = closed !== "";
  button("puzzle-hint").hidden = button("solution").hidden = over;
  byId("tally").textContent = tried.length > 0 ? t("tally", { solved: tried.filter(Boolean).length, tried: tried.length }) : "";
  present(game, {
    headline: headline(),
    detail: over ? commentary() : sentences(remark, task(game.view)),
    values: false,
    address: { fen: game.start },
    side: sideOf(game, 0),
    closed,
    onMove: attempt,
    onSeek: over ? async (ply, signal) => proceed(await load(game, ply, signal), "") : undefined,
  });
  if (!over || remark) {
    reveal("status");
  }
}

/** Counts the puzzle as one with which the user has had help or gone wrong. */
function spoil() {
  tally[modes.puzzle.game.start] ??= false;
}

/** @type {(move: string, signal: AbortSignal) => Promise<void>} */
async function attempt(move, signal) {
  const { game, game: { view: { value: best } } } = modes.puzzle;
  const next = await after(game, move, signal);
  const { move: played, value } = judged(game.view, next.view);
  if (value.result === best.result && value.plies === best.plies) {
    proceed(next, t("right"));
  } else {
    spoil();
    show(t(value.result === "win" ? "slower" : "wrong", { move: played, effect: effect(value) }));
  }
}

function another() {
  const { shown } = state;
  replace((signal) => open(new URLSearchParams(), newId(), signal), () => shown && proceed(shown.game, ""));
}

setOptions("length", [1, 3, 5, 7, 9, 13, 19].map((n) => [String(n), `${t("moves", { n: ownMoves(n) })} (${t("plies", { n })})`]));
select("length").value = settings.length;
byId("length-field").hidden = api.info.distance === "none";
select("length").addEventListener("change", () => {
  set("length", select("length").value);
  another();
});
byId("next-puzzle").addEventListener("click", another);
onClick("puzzle-hint", () => {
  const { from, to, takes } = modes.puzzle.game.view.steps[0];
  const point = from ?? to ?? takes?.[0];
  spoil();
  show(point ? t("lookAt", { point }) : "");
  pointOut({ move: "", to: point });
});
onClick("solution", async (signal) => {
  const { game } = modes.puzzle;
  const end = await playedOut(game, signal);
  const first = await load(end, game.ply + (game.view.owed > 0 ? 0 : 1), signal);
  spoil();
  Object.assign(modes.puzzle, { revealed: true, over: true, outcome: end.view.outcome });
  proceed(first, "");
  reveal("history", "status");
});
