// Shows a game on the board and beside it, and turns what the user does there into moves.

import { act, aside } from "./actions.js";
import { info, menOf, pgn } from "./api.js";
import { draw, drawSides, pointOut } from "./board.js";
import { byId, input, onSubmit } from "./dom.js";
import { toAddress } from "./game.js";
import { t } from "./language.js";
import { linkGame, publish } from "./links.js";
import { listChoices, listScore } from "./lists.js";
import { download } from "./records.js";
import { refusal } from "./refusals.js";
import { state } from "./state.js";
import { listTries } from "./tries.js";
import { handicapNote, sentences } from "./words.js";

/** @import { Choice, Query, Side, Tags } from "./api.js" */
/** @import { Game } from "./game.js" */
/** @import { Badge } from "./shapes.js" */

/**
 * @typedef {object} Presentation How a mode wants a game shown.
 * @property {string} headline
 * @property {string} detail
 * @property {boolean} values Whether to draw the value of each move.
 * @property {boolean} [tries] Whether to list the good tries.
 * @property {(move: string, signal: AbortSignal) => Promise<void>} onMove
 * @property {string} [closed] Why the user may not move now.
 * @property {(ply: number, signal: AbortSignal) => Promise<void>} [onSeek]
 * @property {Partial<Record<Side, string>>} [players] To show beside the board.
 * @property {Tags} [tags] For a record of the game.
 * @property {string} [record] The record to save, if it has more than the moves and the tags.
 * @property {string[]} [marks] For the moves played.
 * @property {Query} [address] The fields of the page's address, if they are not just the game's and its tags.
 */

const gestures = { choose, lift, slide };

/**
 * @param {string} headline
 * @param {string} detail
 */
export function say(headline, detail) {
  byId("controls").inert = false;
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
}

/**
 * @param {Game} game
 * @param {Presentation} look
 */
export function present(game, look) {
  const { view } = game;
  state.shown = { game, look };
  state.gestures = gestures;
  drawBoard("");
  drawSides({ ...view, turn: view.outcome ? undefined : view.turn }, look.players);
  say(look.headline, sentences(look.detail, handicapNote(view), view.value.result === "unknown" && t("solveMore"),
    info.draw_limit > 0 && !view.outcome && t("drawLimit", { used: view.counter, limit: info.draw_limit })));
  listScore(game, look.marks ?? []);
  listChoices(view.moves, move, pointOut);
  listTries(look.tries ? view : undefined);
  publish(look.address ?? { ...toAddress(game), ...look.tags }, view);
  linkGame(game, look.tags);
}

/** Takes the game off the table, and stills the controls until a mode has something to say. */
export function clear() {
  state.shown = state.gestures = undefined;
  listTries(undefined);
  byId("controls").inert = true;
}

/** Why the user may make no move at all, or "". */
const closed = () => state.shown?.look.closed || (state.shown?.game.view.outcome ? t("gameOver") : "");

/** The steps that the user may take now. */
const steps = () => (state.shown && !closed() ? state.shown.game.view.steps : []);

/** @type {(step: Choice) => string} */
const target = (step) => step.to ?? step.takes?.[0] ?? "";

/** @type {(point: string) => boolean} */
const movable = (point) => steps().some((step) => step.from === point);

/**
 * Shows a move at once, as its values may take a while, and takes it back if the mode does not go on from it.
 * @param {Choice} choice
 */
function move(choice) {
  const { shown } = state;
  act(async (signal) => {
    state.gestures = undefined;
    draw({ men: menOf(choice.position), last: choice });
    try {
      await shown?.look.onMove(choice.move, signal);
    } finally {
      if (state.shown === shown) {
        state.gestures = gestures;
        drawBoard("");
      }
    }
  });
}

/**
 * @param {string} selected
 * @param {string} [notice]
 */
function drawBoard(selected, notice) {
  if (!state.shown) {
    return;
  }
  state.selected = selected;
  const { men, mills, last, phase } = state.shown.game.view;
  const ready = steps().filter((step) => (step.from ?? "") === selected);
  draw({
    men, mills, last, selected, notice,
    movable: steps().flatMap((step) => step.from ?? []),
    targets: phase === "place" && !selected ? [] : ready.map(target),
    badges: state.shown.look.values ? badges(state.shown.game.view.steps, phase === "slide") : [],
  });
}

/**
 * @param {Choice[]} all The steps of the side to move.
 * @param {boolean} sliding Whether every step is a slide.
 * @returns {Badge[]}
 */
function badges(all, sliding) {
  const onTargets = all.filter((step) => (step.from ?? "") === state.selected).map((step) => ({ point: target(step), value: step.value }));
  if (state.selected) {
    return onTargets;
  }
  if (sliding) {
    return all.map((step) => ({ point: target(step), from: step.from, value: step.value }));
  }
  // Arrows would hide the board among flights or placements, so each man shows its best move until it is chosen.
  const onMen = all
    .filter((step) => step.from && step === all.find(({ from }) => from === step.from))
    .map(({ from = "", value }) => ({ point: from, value }));
  return [...onTargets, ...onMen];
}

/** @type {(from: string, point: string) => void} */
function refuse(from, point) {
  drawBoard("", closed() || (state.shown && refusal(state.shown.game.view, from, point)));
}

/** @param {string} point */
function choose(point) {
  const { selected } = state;
  const arrivals = steps().filter((step) => target(step) === point && (!selected || step.from === selected));
  // With no man chosen, a point means a placement before it means the one slide that leads there.
  const meant = arrivals.length === 1 ? arrivals[0] : arrivals.find((step) => !step.from);
  if (meant) {
    move(meant);
  } else if (point === "" || point === selected) {
    drawBoard("");
  } else if (movable(point)) {
    drawBoard(point);
  } else {
    const view = state.shown?.game.view;
    refuse(view?.men[view.turn].includes(point) ? "" : selected, point);
  }
}

/** @param {string} point */
function lift(point) {
  if (movable(point)) {
    drawBoard(point);
  } else if (steps().some((step) => target(step) === point)) {
    choose(point); // to drag a man that can be taken is to take him
  } else {
    refuse("", point);
  }
  return state.selected === point;
}

/** @type {(from: string, to: string) => void} */
function slide(from, to) {
  const step = steps().find((step) => step.from === from && step.to === to);
  if (step) {
    move(step);
  } else {
    refuse(from, to);
  }
}

onSubmit("move-form", () => {
  const field = input("move-text");
  const text = field.value.trim();
  field.select();
  if (closed()) {
    drawBoard("", closed());
    return;
  }
  act(async (signal) => {
    await state.shown?.look.onMove(text, signal);
    field.value = "";
  });
});

byId("to-pgn").addEventListener("click", () => {
  const { game, look } = state.shown ?? {};
  if (game && look?.tags) {
    const { tags, record } = look;
    aside(async () => download(record ?? (await pgn(game, tags)), tags));
  }
});
