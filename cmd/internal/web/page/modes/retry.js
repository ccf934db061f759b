// Retry, a part of Analyse: the user tries each of a side's mistakes again, with the answer hidden.

import { onClick } from "../actions.js";
import { byId, reveal } from "../dom.js";
import { after, fromAddress, gameOf, judged, load, numbered, toAddress } from "../game.js";
import { t } from "../language.js";
import { analysisOf, explain, mistakesOf } from "../lesson.js";
import { address } from "../links.js";
import { Refusal } from "../problem.js";
import { tagsOf } from "../records.js";
import { state } from "../state.js";
import { present } from "../table.js";
import { effect, sentences, task } from "../words.js";

/** @import { Game } from "../game.js" */
/** @import { Drill } from "../state.js" */

const { modes } = state;

/** @type {(fields: URLSearchParams, id: number, signal: AbortSignal) => Promise<void>} */
export async function open(fields, id, signal) {
  const { start, moves } = await fromAddress(fields, signal);
  const side = fields.get("side") === "b" ? "b" : "w";
  await begin({ id, recorded: { start, moves }, tags: tagsOf(fields), side, from: Number(fields.get("from")) || 0, number: 0 }, signal);
}

/** @type {(fields: URLSearchParams, signal: AbortSignal) => Promise<void>} */
export const resume = (_, signal) => begin(modes.retry, signal);

/** @type {(drill: Omit<Drill, "game" | "mistakes"> & Partial<Drill>, signal: AbortSignal) => Promise<void>} */
async function begin(drill, signal) {
  const mistakes = drill.mistakes ?? mistakesOf(await analysisOf(drill.recorded, signal), drill.side, drill.from);
  if (drill.number >= mistakes.length) {
    throw new Refusal(t("noMistakes", { side: t(drill.side) }));
  }
  const { view } = await load(drill.recorded, mistakes[drill.number].index, signal);
  modes.retry = { ...drill, mistakes, game: gameOf(view) };
  show(gameOf(view), "");
}

const mistake = () => modes.retry.mistakes[modes.retry.number];

/** @type {(game: Game, verdict: string) => void} */
function show(game, verdict) {
  const { id, recorded, tags, side, from, mistakes, number } = modes.retry;
  const { index, value } = mistake();
  const answered = game.ply > index && game.view.owed === 0;
  const played = t("wasPlayed", { move: numbered(recorded, index), effect: effect(value) });
  modes.retry.game = game;
  byId("retry-answer").hidden = answered;
  byId("retry-next").hidden = number + 1 === mistakes.length;
  byId("retry-next").classList.toggle("primary", answered);
  byId("retry-count").textContent = t("mistakeOf", { n: number + 1, all: mistakes.length });
  byId("retry-leave").setAttribute("href", address("analyse", { ...toAddress({ ...recorded, ply: index + 1 }), ...tags }));
  present(game, {
    headline: answered ? verdict : t("findBetter", { side: t(side) }),
    detail: answered ? "" : sentences(verdict || played, task(game.view)),
    values: false,
    closed: answered ? t("mistakeOver") : "",
    address: { ...toAddress({ ...recorded, ply: Infinity }), ...tags, side, from: from || "" },
    lesson: answered ? { key: `${id} ${index}`, prepare: async (signal) => ({ text: sentences(played, (await explain(recorded, index, signal)).text) }) } : undefined,
    onMove: attempt,
  });
  reveal("status");
}

/** @type {(move: string, signal: AbortSignal) => Promise<void>} */
async function attempt(move, signal) {
  const { game } = modes.retry;
  const next = await after(game, move, signal);
  const { move: played, value } = judged(game.view, next.view);
  if (value.result !== mistake().before.result) {
    show(game, t("wrong", { move: played, effect: effect(value) }));
  } else {
    show(next, next.view.owed > 0 ? t("right") : t("rightMove", { move: next.moves[next.ply - 1], effect: t(value.result) }));
  }
}

onClick("retry-next", (signal) => begin({ ...modes.retry, number: modes.retry.number + 1 }, signal));
onClick("retry-answer", async (signal) => {
  const { start, moves } = modes.retry.recorded;
  const { index, best = "", before } = mistake();
  show(await load({ start, moves: [...moves.slice(0, index), best] }, Infinity, signal), t("answerMove", { move: best, effect: t(before.result) }));
});
