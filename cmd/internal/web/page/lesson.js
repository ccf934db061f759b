// Finds the mistakes of a game, and says why each is one. The server has worked that out: this only finds the words.

import { aside } from "./actions.js";
import * as api from "./api.js";
import { byId, reveal } from "./dom.js";
import { sideOf } from "./game.js";
import { t } from "./language.js";
import { other } from "./words.js";

/** @import { Analysis, Explanation, Line, Ply, Side } from "./api.js" */

/** @typedef {Ply & {index: number}} Mistake With its place among the moves, from 0. */

/**
 * @typedef {object} Lesson What to say below a position, once it has been worked out. The user need not wait for that.
 * @property {string} key A lesson stays while the next has the same.
 * @property {(signal: AbortSignal) => Promise<{text: string, controls?: HTMLElement[]}>} prepare
 * @property {string[]} [reveal] The elements to scroll to when it has come, the most important last.
 */

/** @type {(analysis: Analysis, side: Side, from?: number) => Mistake[]} */
export function mistakesOf({ start, plies }, side, from = 0) {
  return plies.map((ply, index) => ({ ...ply, index })).filter(({ mark, index }) => mark && index >= from && sideOf({ start }, index) === side);
}

/** @type {(line: Line, signal: AbortSignal) => Promise<Analysis>} */
export async function analysisOf(line, signal) {
  const { game } = await api.analysis(await api.pgn(line, { white: "", black: "", date: "" }, signal), { game: 1 }, signal);
  return /** @type {Analysis} */ (game); // a record with one game has it or is refused
}

/**
 * The sentence that "morris analyze" prints, in the user's language.
 * @param {Explanation} explanation
 */
export function sentenceOf({ side, missed, gain, moves, defence, line }) {
  const winner = side === "white" ? "w" : "b";
  const opening = t(missed ? "why.misses" : "why.allows", { move: line[0] });
  if (!gain) {
    return `${opening}.`;
  }
  const when = t(moves === 1 ? "when.now" : `when.${defence}`, { n: moves });
  return t("why.gain", { opening, side: t(winner), gain: t(`gain.${gain}`, { other: t(other(winner)) }), when });
}

/**
 * Says why a move of a game is a mistake, and returns the game that shows it, which leaves the real one after so many moves.
 * @param {Line} line
 * @param {number} index Of the move.
 * @param {AbortSignal} signal
 */
export async function explain({ start, moves }, index, signal) {
  const { explanation } = await api.explanation({ start, moves: moves.slice(0, index + 1) }, signal);
  const parting = explanation?.missed ? index : index + 1;
  return { text: explanation ? sentenceOf(explanation) : "", parting, moves: [...moves.slice(0, parting), ...(explanation?.line ?? [])] };
}

let current = { key: "", preparing: new AbortController() };

/** @param {Lesson | undefined} lesson */
export function teach(lesson) {
  if (lesson?.key === current.key) {
    return;
  }
  current.preparing.abort();
  current = { key: "", preparing: new AbortController() };
  const { signal } = current.preparing;
  show("", []);
  byId("lesson").ariaBusy = String(Boolean(lesson));
  if (lesson) {
    aside(async () => {
      const { text, controls = [] } = await lesson.prepare(signal).finally(() => signal.aborted || (byId("lesson").ariaBusy = "false"));
      current.key = lesson.key;
      show(text, controls);
      reveal(...(lesson.reveal ?? []));
    }, signal);
  }
}

/** @type {(text: string, controls: HTMLElement[]) => void} */
function show(text, controls) {
  byId("lesson-text").textContent = text;
  byId("lesson-controls").replaceChildren(...controls);
  byId("lesson").hidden = text === "" && controls.length === 0;
}
