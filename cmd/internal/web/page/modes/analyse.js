// Analyse: the user steps through a recorded game under a graph of its value, and may try other moves.

import { act, onClick } from "../actions.js";
import * as api from "../api.js";
import { byId, find, html, input, onSubmit, refill, reveal, select, setOptions, showText } from "../dom.js";
import { after, continues, fromAddress, load, numbered, sameLine, sharedLength, toAddress } from "../game.js";
import { drawGraph, onScrub } from "../graph.js";
import { t, translated } from "../language.js";
import { explain, mistakesOf } from "../lesson.js";
import { address } from "../links.js";
import { Refusal } from "../problem.js";
import { bytesOf, tagsOf, textOf, today } from "../records.js";
import { newId, saveSession, state } from "../state.js";
import { present, replace } from "../table.js";
import { effect, sentences, sides, standing, task } from "../words.js";

/** @import { Analysis, Line, Ply } from "../api.js" */
/** @import { Game } from "../game.js" */
/** @import { Lesson } from "../lesson.js" */
/** @import { Source, Study } from "../state.js" */

const { modes } = state;
const recordField = find("record", HTMLTextAreaElement);

/** @type {(analysis: Analysis | undefined) => Line} */
const lineOf = (analysis) => ({ start: analysis?.start ?? api.info.start, moves: analysis?.plies.map(({ move }) => move) ?? [] });

/**
 * Asks for the values of a record's game.
 * @param {Source} source
 * @param {AbortSignal} signal
 * @param {string | Blob} [body] A file goes to the server as it is, in whatever encoding.
 */
async function valued({ record, isFile, number }, signal, body = isFile ? bytesOf(record) : record) {
  const { titles = [], game: analysis, error } = body ? await api.analysis(body, { game: number }, signal) : {};
  const tags = { white: analysis?.players.w ?? "", black: analysis?.players.b ?? "", date: analysis?.date ?? "" };
  return { record, isFile, number, recorded: lineOf(analysis), tags, findings: { titles, analysis, error } };
}

/** @type {(fields: URLSearchParams, id: number, signal: AbortSignal) => Promise<void>} */
export async function open(fields, id, signal) {
  const kept = state.studies.get(id);
  if (kept) {
    return reopen(kept, signal);
  }
  const [linked, tags, held] = [await fromAddress(fields, signal), tagsOf(fields), modes.analyse];
  const game = fields.has("variation") ? await fromAddress(fields, signal, "variation") : linked;
  if (held && sameLine(linked, held.recorded) && tags.white === held.tags.white && tags.black === held.tags.black) {
    return reopen({ ...held, id, game }, signal); // a link from another mode has no comments
  }
  const record = linked.moves.length > 0 ? await api.pgn(linked, { ...tags, result: fields.get("result") ?? "" }, signal) : "";
  enter({ id, game, variations: [], ...(await valued({ record, isFile: false, number: 1 }, signal)) });
}

/** @type {(fields: URLSearchParams, signal: AbortSignal) => Promise<void>} */
export const resume = (_, signal) => reopen(modes.analyse, signal);

/** @type {(study: Study, signal: AbortSignal) => Promise<void>} */
async function reopen(study, signal) {
  enter({ ...study, ...(study.findings ? {} : await valued(study, signal)), game: await load(study.game, study.game.ply, signal) });
}

/**
 * @param {number} id
 * @param {Source} source
 * @param {Blob} [file] In place of the source's text, which is read only once the server has found it small enough.
 */
function openRecord(id, source, file) {
  replace(async (signal) => {
    const study = await valued(source, signal, file);
    const record = file ? await textOf(file) : study.record;
    enter({ ...study, id, record, variations: [], game: await load(study.recorded, 0, signal) });
    byId("unsaved-record").hidden = saveSession();
    if (study.findings.error) {
      throw new Refusal(translated(study.findings.error));
    }
    scrollTo(0, 0);
  }, () => enter(modes.analyse));
}

/** @param {string} title As the server gives it, in English. */
function localTitle(title) {
  return title === "A game with a fault" ? t("faultyGame") : title.replace(/^White(?= – )/, t("w")).replace(/(?<= – )Black(?=,|$)/, t("b"));
}

/** @param {Study} study */
function enter(study) {
  const { record, isFile, number, draft, findings: { titles, analysis } } = study;
  modes.analyse = study;
  state.studies.set(study.id, study);
  recordField.value = draft ?? (isFile ? "" : record);
  setOptions("games", titles.map((title, i) => [String(i + 1), `${i + 1}. ${localTitle(title)}`]));
  select("games").value = String(number);
  byId("game-field").hidden = titles.length < 2;
  byId("game-title").textContent = titles.length > 0 ? localTitle(titles[number - 1]) : t("record");
  byId("summary").replaceChildren(...(analysis ? summary(analysis) : []));
  byId("summary").hidden = !analysis;
  byId("retries").replaceChildren(...sides.filter((side) => analysis && mistakesOf(analysis, side).length > 0).map((side) => {
    const href = address("retry", { ...toAddress({ ...study.recorded, ply: Infinity }), ...study.tags, side });
    return html("a", { id: `retry-${side}`, class: "button", href }, t("retrySide", { side: t(side) }));
  }));
  show(study.game, ["lesson"]);
}

/** @param {Analysis} analysis */
function summary({ players, summaries }) {
  const columns = /** @type {const} */ (["moves", "win_to_draw", "draw_to_loss", "win_to_loss", "unknown"])
    .filter((name) => name !== "unknown" || summaries.w.unknown + summaries.b.unknown > 0);
  /** @type {(counts: Record<string, number>, name: string) => string} */
  const cell = (counts, name) => (name.includes("_to_") && counts.unknown > 0 && counts.unknown === counts.moves ? "–" : String(counts[name]));
  return [
    html("tr", {}, html("td"), ...columns.map((name) => html("th", { scope: "col" }, t(`summary.${name}`)))),
    ...sides.map((side) => html("tr", {},
      html("th", { scope: "row" }, players[side] || t(side)),
      ...columns.map((name) => html("td", {}, cell(summaries[side], name))))),
  ];
}

/** @param {Ply} ply */
function remark({ move, repetition, mark, value, before, best = "", comment }) {
  const own = comment?.replace(/\[%\w+ [^\]]*\]/g, "").trim(); // without what an earlier analysis has added
  return sentences(
    mark && t("mistake", { move: move + mark, effect: effect(value), best, bestEffect: effect(before) }),
    repetition && t("repetition"),
    own && t("quoted", { text: own }));
}

/**
 * Explains a mistake, and offers the line that shows it as a variation.
 * @type {(index: number, revealing: string[]) => Lesson}
 */
function lessonOn(index, revealing) {
  const { id, number, recorded } = modes.analyse;
  return {
    key: `${id} ${number} ${index}`,
    reveal: revealing,
    async prepare(signal) {
      const { text, parting, moves } = await explain(recorded, index, signal);
      const line = { start: recorded.start, moves };
      const button = html("button", { id: "step-through", type: "button" }, t("stepThrough"), html("span", { class: "note" }, numbered(line, parting, Infinity)));
      button.onclick = () => act(async (signal) => {
        const game = await load(line, parting + 1, signal);
        modes.analyse.explained = { index, line };
        show(game);
        reveal("history");
      });
      return { text, controls: moves.length > parting ? [button] : [] };
    },
  };
}

/**
 * Keeps a line that leaves the record among the variations, and lists the others.
 * @param {Line | undefined} tried
 */
function listVariations(tried) {
  const study = modes.analyse;
  if (tried && !study.variations.some((line) => continues(line, tried))) {
    study.variations = [...study.variations.filter((line) => !continues(tried, line)), { start: tried.start, moves: tried.moves }];
  }
  refill(byId("variations"), study.variations.filter((line) => !tried || !sameLine(line, tried)).map((line) => {
    const parting = sharedLength(line.moves, study.recorded.moves);
    const button = html("button", { type: "button" }, t("variation", { moves: numbered(line, parting, 4) }));
    button.onclick = () => act(async (signal) => show(await load(line, parting + 1, signal)));
    return html("li", {}, button);
  }));
}

/**
 * @param {Game} next
 * @param {string[]} [revealing] What to scroll to if a mistake is explained.
 */
function show(next, revealing = []) {
  const { recorded, tags, explained, findings: { analysis } } = modes.analyse;
  if (!analysis) {
    return showUnrecorded(next);
  }
  const trying = !continues(recorded, next);
  const game = trying ? next : { ...next, moves: recorded.moves };
  const followed = sharedLength(game.view.played, recorded.moves);
  const onRecord = followed === game.ply;
  const marks = analysis.plies.map(({ mark }) => mark ?? "");
  const ply = onRecord ? analysis.plies[game.ply - 1] : undefined;
  const mistake = ply?.mark ? game.ply - 1 : explained && sameLine(explained.line, game) ? explained.index : undefined;
  modes.analyse.game = game;
  drawGraph(analysis.values, marks, followed);
  listVariations(trying ? game : undefined);
  showText("remark", ply ? remark(ply) : trying && !onRecord ? t("notPlayed") : sentences(...(analysis.warnings ?? [])));
  find("graph", SVGSVGElement).toggleAttribute("hidden", false);
  byId("back-to-game").hidden = !trying;
  present(game, {
    ...lookOf(game),
    players: onRecord || !trying ? analysis.players : undefined,
    tags: trying ? undefined : tags,
    record: { tags, write: () => pgnWithVariations(analysis) },
    marks: marks.slice(0, sharedLength(game.moves, recorded.moves)),
    address: { ...toAddress(game), moves: recorded.moves.join(","), variation: trying ? game.moves.join(",") : "", ...tags },
    lesson: mistake === undefined ? undefined : lessonOn(mistake, revealing),
  });
}

/** @param {Game} game Made on the board while there is no record. */
function showUnrecorded(game) {
  modes.analyse.game = game;
  listVariations(undefined);
  showText("remark", "");
  find("graph", SVGSVGElement).toggleAttribute("hidden", true);
  byId("back-to-game").hidden = true;
  const waiting = { headline: t("pasteGame"), detail: t("formats"), values: false, tries: false };
  present(game, { ...lookOf(game), tags: { white: "", black: "", date: today() }, ...(game.moves.length === 0 && waiting) });
}

/** @type {(game: Game) => import("../table.js").Presentation} */
const lookOf = (game) => ({
  headline: standing(game.view),
  detail: task(game.view),
  values: true,
  tries: true,
  onMove: async (move, signal) => show(await after(game, move, signal)),
  onSeek: async (ply, signal) => show(await load(game, ply, signal)),
});

/** @param {Analysis} analysis */
async function pgnWithVariations({ pgn }) {
  const variations = modes.analyse.variations.map(({ moves }) => moves.join(",")).join(";");
  return variations ? ((await api.analysis(pgn, { variations })).game?.pgn ?? pgn) : pgn;
}

/** @type {(ply: number, signal: AbortSignal) => Promise<void>} */
async function seekRecorded(ply, signal) {
  show(await load(modes.analyse.recorded, ply, signal));
}

onScrub((ply) => act((signal) => seekRecorded(ply, signal)));
onClick("back-to-game", (signal) => seekRecorded(sharedLength(modes.analyse.game.view.played, modes.analyse.recorded.moves), signal));
recordField.addEventListener("input", () => (modes.analyse.draft = recordField.value));
onSubmit("record-form", () => openRecord(newId(), { record: recordField.value, isFile: false, number: 1 }));
select("games").addEventListener("change", () => {
  const { id, variations } = modes.analyse; // Back leads to a game in which the user has tried something
  openRecord(variations.length > 0 ? newId() : id, { ...modes.analyse, number: Number(select("games").value) });
});

const filePicker = input("file");
byId("choose-file").addEventListener("click", () => filePicker.click());
filePicker.addEventListener("change", () => {
  const file = filePicker.files?.[0];
  filePicker.value = ""; // so that the same file can be chosen again
  if (file) {
    openRecord(newId(), { record: "", isFile: true, number: 1 }, file);
  }
});
