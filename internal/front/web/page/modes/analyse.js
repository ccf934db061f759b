// Analyse: the user steps through a recorded game under a graph of its value, and may try other moves.

import { act, onClick } from "../actions.js";
import * as api from "../api.js";
import { byId, find, html, input, onSubmit, select, showText } from "../dom.js";
import { Game, sharedLength } from "../game.js";
import { drawGraph, onScrub } from "../graph.js";
import { present } from "../table.js";
import { capitalised, effect, sideName, sides, standing, task } from "../words.js";

/** @import { Analysis, Line, Ply } from "../api.js" */

const recordField = find("record", HTMLTextAreaElement);
const games = select("games");

/** @type {string | Blob} A file goes to the server as it is, in whatever encoding. */
let record = "";
/** @type {Analysis | undefined} */
let analysis;
/** @type {Line} The moves of the analysed game. */
let recorded = { start: api.info.start, moves: [] };
/** @type {Game} */
let game;

/** @type {(address: URLSearchParams, signal: AbortSignal) => Promise<void>} */
export async function open(address, signal) {
  const linked = await Game.open(address, signal);
  // Coming back from another mode must not lose the record's names and comments.
  if (linked.start !== recorded.start || String(linked.moves) !== String(recorded.moves)) {
    recordField.value = linked.moves.length > 0 ? await api.pgn(linked, signal) : "";
    await study(recordField.value, 1, signal);
    recorded = linked;
  }
  show(linked);
}

/**
 * @param {string | Blob} source Or "" to put the last record away.
 * @param {number} number Of a game in it.
 * @param {AbortSignal} signal
 * @returns {Promise<string | undefined>} The fault in that game, if the record has others.
 */
async function study(source, number, signal) {
  const { titles, game: analysed, error } = source === "" ? { titles: [] } : await api.analysis(source, number, signal);
  [record, analysis] = [source, analysed];
  recorded = { start: analysis?.start ?? api.info.start, moves: analysis?.plies.map(({ move }) => move) ?? [] };
  games.replaceChildren();
  titles.forEach((title, i) => games.add(new Option(`${i + 1}. ${title}`, String(i + 1), false, i + 1 === number)));
  byId("game-field").hidden = titles.length < 2;
  byId("game-title").textContent = titles[number - 1] ?? "Game record";
  byId("summary").replaceChildren(...(analysis ? summary(analysis) : []));
  byId("summary").hidden = !analysis;
  return error;
}

/** @type {(source: string | Blob, number: number) => void} */
function openRecord(source, number) {
  act(async (signal) => {
    const fault = await study(source, number, signal);
    await seekRecorded(0, signal);
    if (fault) {
      throw new Error(fault);
    }
    scrollTo(0, 0);
  });
}

/** @param {Analysis} analysed */
function summary({ players, summaries }) {
  const columns = ["moves", "win_to_draw", "draw_to_loss", "win_to_loss"];
  if (summaries.w.unknown + summaries.b.unknown > 0) {
    columns.push("unknown");
  }
  return [
    html("tr", {}, html("td"), ...columns.map((name) => html("th", { scope: "col" }, capitalised(name.replaceAll("_", " "))))),
    ...sides.map((side) => html("tr", {},
      html("th", { scope: "row" }, players[side] || sideName[side]),
      ...columns.map((name) => html("td", {}, String(summaries[side][name]))))),
  ];
}

/** @param {Ply} ply */
function remark({ move, repetition, mark, value, before, best, comment }) {
  const judgement = mark ? `${move}${mark} ${effect(value)}. Best was ${best}, which ${effect(before)}.` : "";
  return [judgement, repetition && "The position has occurred three times, which is a draw.", comment && `“${comment}”`].filter(Boolean).join(" ");
}

/** @param {Game} next */
function show(next) {
  const followed = sharedLength(next.view.played, recorded.moves);
  const onRecord = followed === next.ply;
  game = onRecord && analysis ? new Game(next.view, recorded.moves) : next;
  const marks = analysis?.plies.map(({ mark }) => mark ?? "") ?? [];
  const ply = onRecord ? analysis?.plies[game.ply - 1] : undefined;
  const waiting = !analysis && game.moves.length === 0;
  if (analysis) {
    drawGraph(analysis.values, marks, followed);
  }
  find("graph", SVGSVGElement).toggleAttribute("hidden", !analysis);
  showText("remark", ply ? remark(ply) : (analysis?.warnings?.join(" ") ?? ""));
  byId("back-to-game").hidden = onRecord || !analysis;
  present(game, {
    headline: waiting ? "Paste a game" : standing(game.view),
    detail: waiting ? "Morris reads PGN from Sanmill and PlayOK, GoldToken pages and plain lists of moves." : task(game.view),
    values: !waiting,
    players: analysis?.players,
    marks: marks.slice(0, sharedLength(game.moves, recorded.moves)),
    onMove: async (move, signal) => show(await game.after(move, signal)),
    onSeek: async (ply, signal) => show(await Game.load(game, ply, signal)),
  });
}

/** @type {(ply: number, signal: AbortSignal) => Promise<void>} */
async function seekRecorded(ply, signal) {
  show(await Game.load(recorded, ply, signal));
}

onScrub((ply) => act((signal) => seekRecorded(ply, signal)));
onClick("back-to-game", (signal) => seekRecorded(sharedLength(game.view.played, recorded.moves), signal));
onSubmit("record-form", () => openRecord(recordField.value, 1));
games.addEventListener("change", () => openRecord(record, Number(games.value)));

const filePicker = input("file");
byId("choose-file").addEventListener("click", () => filePicker.click());
filePicker.addEventListener("change", () => {
  const file = filePicker.files?.[0];
  filePicker.value = ""; // so that the same file can be chosen again
  if (file) {
    recordField.value = "";
    openRecord(file, 1);
  }
});
