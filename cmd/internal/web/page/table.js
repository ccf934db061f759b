// Shows a game on the board and beside it, and turns what the user does there into moves.

import { act, aside } from "./actions.js";
import { info, menOf, pgn } from "./api.js";
import { draw, drawSides, pointOut } from "./board.js";
import { byId, input, onSubmit, refill, reveal } from "./dom.js";
import { toAddress } from "./game.js";
import { t } from "./language.js";
import { teach } from "./lesson.js";
import { linkGame, publish, sharePosition } from "./links.js";
import { listChoices, listScore } from "./lists.js";
import { download } from "./records.js";
import { refusal } from "./refusals.js";
import { state } from "./state.js";
import { listTries } from "./tries.js";
import { cautions, sentences } from "./words.js";

/** @import { Action } from "./actions.js" */
/** @import { Choice, Outcome, Query, Side, Tags } from "./api.js" */
/** @import { Game } from "./game.js" */
/** @import { Lesson } from "./lesson.js" */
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
 * @property {{tags: Tags, write: () => Promise<string>}} [record] The record to save, if it is not just the moves and the tags.
 * @property {Outcome} [outcome] An end that is not on the board.
 * @property {Side} [side] The user's, if it is not the side to move.
 * @property {Lesson} [lesson]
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
  byId("main").classList.remove("waiting");
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
}

/**
 * @param {Game} game
 * @param {Presentation} look
 */
export function present(game, look) {
  const { view } = game;
  const over = view.outcome ?? look.outcome;
  const wasOver = state.shown?.game.view.outcome ?? state.shown?.look.outcome;
  state.shown = { game, look };
  state.gestures = gestures;
  state.pending = undefined;
  drawBoard("");
  drawSides({ ...view, turn: over ? undefined : view.turn }, look.players);
  say(look.headline, sentences(look.detail, cautions(view),
    info.draw_limit > 0 && !over && t("drawLimit", { used: view.counter, limit: info.draw_limit })));
  byId("pass").hidden = view.phase !== "pass" || Boolean(closed());
  byId("history").hidden = !look.onSeek;
  listScore(game, look.marks ?? []);
  listChoices(view.moves, move, pointOut);
  listTries(look.tries ? view : undefined);
  teach(look.lesson);
  publish(look.address ?? { ...toAddress(game), ...look.tags }, view);
  linkGame(game, look.tags, look.side);
  if (!byId("pass").hidden || (over && !wasOver)) {
    reveal(byId("pass").hidden ? "status" : "pass", "status");
  }
}

/**
 * Takes away all that was said of the last position. Whatever draws another before the server has
 * answered calls this. The style sheet hides the elements of the class "answer" until a mode says more.
 */
export function withdraw() {
  byId("main").classList.add("waiting");
  byId("headline").textContent = t("loading");
  byId("detail").textContent = "";
  refill(byId("choices"), []);
  listTries(undefined);
  teach(undefined);
  sharePosition(undefined);
}

/** Takes the game off the table. */
export function clear() {
  const men = { w: [], b: [] };
  state.shown = state.gestures = state.pending = undefined;
  draw({ men });
  drawSides({ men, hands: { w: 0, b: 0 } });
  byId("score").replaceChildren();
  byId("shelf").replaceChildren();
  withdraw();
}

/**
 * Clears the table for a game that a control already names, so that the last one does not pass for it meanwhile.
 * @param {Action} action
 * @param {() => void} restore Shows the last one again, with its controls, if the action fails.
 */
export function replace(action, restore) {
  act(async (signal) => {
    clear();
    try {
      await action(signal);
    } catch (error) {
      signal.throwIfAborted();
      restore();
      throw error;
    }
  });
}

/** Why the user may make no move at all, or "". */
const closed = () => state.shown?.look.closed || (state.shown?.game.view.outcome || state.shown?.look.outcome ? t("gameOver") : "");

/** The steps that the user may take on the board now. A pass has a button. */
const steps = () => (state.shown && !closed() && state.shown.game.view.phase !== "pass" ? state.shown.game.view.steps : []);

/** @type {(step: Choice) => string} */
const target = (step) => step.to ?? step.takes?.[0] ?? "";

/** @type {(point: string) => boolean} */
const movable = (point) => steps().some((step) => step.from === point);

/** How long the board waits for a move's values before it shows the move without them, in milliseconds. */
const blink = 50;

/**
 * Hands a move to the mode, and takes it back if the mode does not go on from it.
 * @param {Choice | {move: string, position?: undefined}} choice A typed move has only its text.
 * @param {() => void} [then]
 */
function move(choice, then) {
  const { shown } = state;
  if (!shown) {
    return;
  }
  act(async (signal) => {
    const pending = (state.pending = Symbol());
    state.gestures = undefined;
    state.wanted = shown.game.ply + (shown.game.view.owed > 0 ? 0 : 1);
    setTimeout(() => state.pending === pending && choice.position !== undefined && showAhead(choice, shown.look), blink);
    try {
      await shown.look.onMove(choice.move, signal);
      then?.();
    } finally {
      if (state.pending === pending) {
        present(shown.game, shown.look);
      }
    }
  });
}

/** @type {(choice: Choice, look: Presentation) => void} */
function showAhead(choice, { players }) {
  const [men, [w, b]] = [menOf(choice.position), choice.position.split(" ").slice(2).map(Number)];
  draw({ men, last: choice });
  drawSides({ men, hands: { w, b } }, players);
  withdraw();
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
    badges: state.shown.look.values && phase !== "pass" ? badges(state.shown.game.view.steps, phase === "slide") : [],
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
  } else if (!state.pending) {
    move({ move: text }, () => (field.value = ""));
  }
});

byId("pass").addEventListener("click", () => move({ move: "pass" }));

byId("to-pgn").addEventListener("click", () => {
  const { game, look } = state.shown ?? {};
  const tags = look?.record?.tags ?? look?.tags;
  if (game && tags) {
    aside(async () => download(await (look?.record?.write() ?? pgn(game, tags)), tags));
  }
});
