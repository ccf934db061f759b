// Analyse: the user steps through a recorded game under a graph of its value, and may try other moves.

import { act, onClick } from "../actions.js";
import * as api from "../api.js";
import { byId, find, html, input, onSubmit, select, setOptions, showText } from "../dom.js";
import { after, fromAddress, gameOf, load, sameLine, sharedLength } from "../game.js";
import { drawGraph, onScrub } from "../graph.js";
import { t, translated } from "../language.js";
import { Refusal } from "../problem.js";
import { tagsOf, today } from "../records.js";
import { newId, state } from "../state.js";
import { present } from "../table.js";
import { effect, sentences, sides, standing, task } from "../words.js";

/** @import { Analysis, Line, Ply } from "../api.js" */
/** @import { Game } from "../game.js" */
/** @import { Study } from "../state.js" */

const { modes } = state;
const recordField = find("record", HTMLTextAreaElement);

/** @type {(analysis: Analysis | undefined) => Line} */
const lineOf = (analysis) => ({ start: analysis?.start ?? api.info.start, moves: analysis?.plies.map(({ move }) => move) ?? [] });
const recorded = () => lineOf(modes.analyse.analysis);

/** @type {(fields: URLSearchParams, id: number, signal: AbortSignal) => Promise<void>} */
export async function open(fields, id, signal) {
  const kept = state.studies.get(id);
  if (kept) {
    return enter({ ...kept, game: await load(kept.game, kept.game.ply, signal) });
  }
  const game = await fromAddress(fields, signal);
  if (modes.analyse?.analysis && sameLine(game, recorded())) { // a link from another mode has no comments
    enter({ ...modes.analyse, id, game });
  } else if (game.moves.length === 0) {
    enter({ id, game, record: "", number: 1, titles: [] });
  } else {
    const record = await api.pgn(game, tagsOf(fields), signal);
    const { titles, game: analysis } = await api.analysis(record, 1, signal);
    enter({ id, game, record, number: 1, titles, analysis });
  }
}

/** @param {AbortSignal} signal */
export async function resume(signal) {
  const draft = recordField.value;
  enter({ ...modes.analyse, game: await load(modes.analyse.game, modes.analyse.game.ply, signal) });
  recordField.value = draft || recordField.value;
}

/**
 * @param {string | Blob} record A file goes to the server as it is, in whatever encoding.
 * @param {number} number Of a game in it.
 */
function openRecord(record, number) {
  act(async (signal) => {
    const { titles, game: analysis, error } = await api.analysis(record, number, signal);
    const game = await load(lineOf(analysis), 0, signal);
    enter({ id: record === modes.analyse.record ? modes.analyse.id : newId(), game, record, number, titles, analysis });
    if (error) {
      throw new Refusal(translated(error));
    }
    scrollTo(0, 0);
  });
}

/** @param {string} title As the server gives it, in English. */
function localTitle(title) {
  return title === "A game with a fault" ? t("faultyGame") : title.replace(/^White(?= – )/, t("w")).replace(/(?<= – )Black(?=,|$)/, t("b"));
}

/** @param {Study} study */
function enter(study) {
  const { record, number, titles, analysis } = study;
  modes.analyse = study;
  state.studies.set(study.id, study);
  recordField.value = typeof record === "string" ? record : "";
  setOptions("games", titles.map((title, i) => [String(i + 1), `${i + 1}. ${localTitle(title)}`]));
  select("games").value = String(number);
  byId("game-field").hidden = titles.length < 2 || !record;
  byId("game-title").textContent = titles.length > 0 ? localTitle(titles[number - 1]) : t("record");
  byId("summary").replaceChildren(...(analysis ? summary(analysis) : []));
  byId("summary").hidden = !analysis;
  show(study.game);
}

/** @param {Analysis} analysis */
function summary({ players, summaries }) {
  const columns = /** @type {const} */ (["moves", "win_to_draw", "draw_to_loss", "win_to_loss", "unknown"])
    .filter((name) => name !== "unknown" || summaries.w.unknown + summaries.b.unknown > 0);
  return [
    html("tr", {}, html("td"), ...columns.map((name) => html("th", { scope: "col" }, t(`summary.${name}`)))),
    ...sides.map((side) => html("tr", {},
      html("th", { scope: "row" }, players[side] || t(side)),
      ...columns.map((name) => html("td", {}, String(summaries[side][name]))))),
  ];
}

/** @param {Ply} ply */
function remark({ move, repetition, mark, value, before, best = "", comment }) {
  const own = comment?.replace(/\[%(value|try) [^\]]*\]/g, "").trim(); // without what an earlier analysis has added
  return sentences(
    mark && t("mistake", { move: move + mark, effect: effect(value), best, bestEffect: effect(before) }),
    repetition && t("repetition"),
    own && t("quoted", { text: own }));
}

/** @param {Game} next */
function show(next) {
  const { analysis } = modes.analyse;
  const { moves } = recorded();
  const followed = sharedLength(next.view.played, moves);
  const onRecord = analysis !== undefined && followed === next.ply;
  const game = onRecord ? gameOf(next.view, moves) : next;
  const marks = analysis?.plies.map(({ mark }) => mark ?? "") ?? [];
  const ply = onRecord ? analysis.plies[game.ply - 1] : undefined;
  const waiting = !analysis && game.moves.length === 0;
  modes.analyse.game = game;
  if (analysis) {
    drawGraph(analysis.values, marks, followed);
  }
  find("graph", SVGSVGElement).toggleAttribute("hidden", !analysis);
  showText("remark", ply ? remark(ply) : (analysis?.warnings?.join(" ") ?? ""));
  byId("back-to-game").hidden = onRecord || !analysis;
  present(game, {
    headline: waiting ? t("pasteGame") : standing(game.view),
    detail: waiting ? t("formats") : task(game.view),
    values: !waiting,
    tries: !waiting,
    players: analysis?.players,
    tags: { white: analysis?.players.w ?? "", black: analysis?.players.b ?? "", date: analysis ? (analysis.date ?? "") : today() },
    record: onRecord ? analysis.pgn : undefined,
    marks: marks.slice(0, sharedLength(game.moves, moves)),
    onMove: async (move, signal) => show(await after(game, move, signal)),
    onSeek: async (ply, signal) => show(await load(game, ply, signal)),
  });
}

/** @type {(ply: number, signal: AbortSignal) => Promise<void>} */
async function seekRecorded(ply, signal) {
  show(await load(recorded(), ply, signal));
}

onScrub((ply) => act((signal) => seekRecorded(ply, signal)));
onClick("back-to-game", (signal) => seekRecorded(sharedLength(modes.analyse.game.view.played, recorded().moves), signal));
onSubmit("record-form", () => openRecord(recordField.value, 1));
select("games").addEventListener("change", () => openRecord(modes.analyse.record ?? "", Number(select("games").value)));

const filePicker = input("file");
byId("choose-file").addEventListener("click", () => filePicker.click());
filePicker.addEventListener("change", () => {
  const file = filePicker.files?.[0];
  filePicker.value = ""; // so that the same file can be chosen again
  if (file) {
    openRecord(file, 1);
  }
});
