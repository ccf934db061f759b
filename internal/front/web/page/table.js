// Shows a game on the board and beside it, and turns clicks and keys into moves.

import { act } from "./actions.js";
import { info } from "./api.js";
import { Board } from "./board.js";
import { byId, html, input, onSubmit } from "./dom.js";
import { linkGame } from "./links.js";
import { listChoices, listScore, onSeek } from "./lists.js";
import { handicapNote, sideName, sides } from "./words.js";

/** @import { Choice, Query, Side } from "./api.js" */
/** @import { Badge } from "./board.js" */
/** @import { Game } from "./game.js" */

/**
 * @typedef {object} Presentation How a mode wants a game shown.
 * @property {string} headline
 * @property {string} detail
 * @property {boolean} values Whether to draw the value of each move.
 * @property {(move: string, signal: AbortSignal) => Promise<void>} [onMove] Absent while the user may not move.
 * @property {(ply: number, signal: AbortSignal) => Promise<void>} [onSeek]
 * @property {Partial<Record<Side, string>>} [players]
 * @property {string[]} [marks] For the moves played.
 * @property {Query} [address] The fields of the page's address, if they are not just the game's.
 */

export const board = new Board();

/** @type {{game: Game, look: Presentation} | undefined} */
let shown;
/** The man that the user has chosen to move, or "". */
let selected = "";

/**
 * @param {string} headline
 * @param {string} detail
 */
export function say(headline, detail) {
  byId("panel").inert = false;
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
}

/**
 * Shows each side's name and men in hand.
 * @param {{men: Record<Side, string[]>, hands: Record<Side, number>, turn?: Side}} position
 * @param {Partial<Record<Side, string>>} [players]
 */
export function showSides({ men, hands, turn }, players = {}) {
  for (const side of sides) {
    const count = `${men[side].length} on the board${hands[side] > 0 ? `, ${hands[side]} in hand` : ""}`;
    byId(`side-${side}`).replaceChildren(
      html("span", { class: side === turn ? "name to-move" : "name" }, sideName[side], players[side] ? ` · ${players[side]}` : ""),
      html("span", { class: "count" }, count),
      html("span", { class: `hand ${side}` }, ...Array.from({ length: hands[side] }, () => html("i"))));
  }
}

/**
 * @param {Game} game
 * @param {Presentation} look
 */
export function present(game, look) {
  const { view } = game;
  shown = { game, look };
  drawBoard("");
  showSides({ ...view, turn: view.outcome ? undefined : view.turn }, look.players);
  const limit = info.draw_limit > 0 && !view.outcome ? ` Draw limit: ${view.counter} of ${info.draw_limit} plies used.` : "";
  const remedy = view.value.result === "unknown" ? " “morris solve” adds what is missing." : "";
  say(look.headline, look.detail + handicapNote(view) + remedy + limit);
  listScore(game, look.marks ?? []);
  listChoices(view.moves, move, (choice) => board.pointOut(choice));
  linkGame(game, look.address ?? game.address);
}

/** Takes the game off the table, and stills the controls until a mode has something to say. */
export function clear() {
  shown = undefined;
  board.onChoose = choosePoint;
  byId("panel").inert = true;
}

/** @param {string} text */
function move(text) {
  const onMove = shown?.look.onMove;
  if (onMove) {
    act((signal) => onMove(text, signal));
  }
}

/** The steps that the user may take now. */
function steps() {
  return shown?.look.onMove ? shown.game.view.steps : [];
}

/** @type {(step: Choice) => string} */
const target = (step) => step.to ?? step.takes?.[0] ?? "";

/** @param {string} selection */
function drawBoard(selection) {
  if (!shown) {
    return;
  }
  selected = selection;
  const { men, mills, last, phase } = shown.game.view;
  const ready = steps().filter((step) => (step.from ?? "") === selected);
  board.draw({
    men, mills, last, selected,
    movable: steps().flatMap((step) => step.from ?? []),
    targets: phase === "place" && !selected ? [] : ready.map(target),
    badges: shown.look.values ? badges(ready, phase === "slide") : [],
  });
}

/**
 * @param {Choice[]} ready The steps that need just one more point.
 * @param {boolean} sliding Whether every step is a slide.
 * @returns {Badge[]}
 */
function badges(ready, sliding) {
  const onTargets = ready.map((step) => ({ point: target(step), value: step.value }));
  if (selected) {
    return onTargets;
  }
  if (sliding) {
    return steps().map((step) => ({ point: target(step), from: step.from, value: step.value }));
  }
  // Arrows would hide the board among flights or placements, so each man shows its best move until it is chosen.
  const onMen = steps()
    .filter((step) => step.from && step === steps().find(({ from }) => from === step.from))
    .map(({ from = "", value }) => ({ point: from, value }));
  return [...onTargets, ...onMen];
}

/** @param {string} point */
function choosePoint(point) {
  const arrivals = steps().filter((step) => target(step) === point && (!selected || step.from === selected));
  // With no man chosen, a point means a placement before it means the one slide that leads there.
  const meant = arrivals.length === 1 ? arrivals[0] : arrivals.find((step) => !step.from);
  if (meant) {
    move(meant.move);
  } else {
    drawBoard(point !== selected && steps().some((step) => step.from === point) ? point : "");
  }
}

/** @type {(from: string, to: string) => void} */
function slide(from, to) {
  const step = steps().find((step) => step.from === from && step.to === to);
  if (step) {
    move(step.move);
  }
}

board.onLift = drawBoard;
board.onSlide = slide;
onSeek((ply) => {
  const seek = shown?.look.onSeek;
  if (seek) {
    act((signal) => seek(ply, signal));
  }
});

onSubmit("move-form", () => {
  const field = input("move-text");
  const onMove = shown?.look.onMove;
  if (onMove) {
    act(async (signal) => {
      field.select();
      await onMove(field.value.trim(), signal);
      field.value = "";
    });
  }
});
