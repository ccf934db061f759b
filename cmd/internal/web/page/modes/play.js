// Play: the user against Morris.

import { act, onClick, pause } from "../actions.js";
import * as api from "../api.js";
import { pointOut } from "../board.js";
import { button, byId, html, input, reveal, select, setOptions, showText } from "../dom.js";
import { after, begin, fromAddress, gameOf, load, numbered, plyIn, sameLine, sideOf, toAddress } from "../game.js";
import { t } from "../language.js";
import { analysisOf, explain, mistakesOf } from "../lesson.js";
import { address } from "../links.js";
import { today } from "../records.js";
import { hold, listShelf, shelved } from "../shelf.js";
import { newId, set, state } from "../state.js";
import { present, say } from "../table.js";
import { other, sentences, sides, standing, task, whyOver } from "../words.js";

/** @import { Level, Outcome, Tags } from "../api.js" */
/** @import { Game } from "../game.js" */
/** @import { Entry } from "../shelf.js" */
/** @import { Match } from "../state.js" */

const { modes, settings } = state;
const { levels } = api.info;
const strongest = levels[levels.length - 1];

/** @type {Record<string, Outcome>} The ends that are not on the board, by the result that a record gives them. */
const agreed = {
  "1-0": { winner: "w", reason: "resignation" },
  "0-1": { winner: "b", reason: "resignation" },
  "1/2-1/2": { winner: null, reason: "agreement" },
};

/** A first visit starts at the level that a newcomer can beat. */
const chosenLevel = () => levels.find((level) => level === settings.level) ?? levels[0];
/** @param {string | null} [wanted] */
const sideOr = (wanted) => sides.find((side) => side === wanted) ?? (settings.side === "b" ? "b" : "w");
/** @param {Level[]} played */
const morris = (played) => `Morris (${played.map((level) => t(`level.${level}`)).join(", ")})`;

/** @type {(game: Game, id?: number) => Match} */
const newMatch = (game, id = newId()) => ({ id, date: today(), game, side: sideOr(), levels: [chosenLevel()], from: game.moves.length, result: "" });

/** @type {(fields: URLSearchParams, id: number, signal: AbortSignal) => Promise<void>} */
export async function open(fields, id, signal) {
  const games = shelved("play");
  // With no link, a new visit takes up the game of the last, if the database still holds it.
  const returning = fields.size === 0 && !modes.play;
  const kept = returning ? games[0] : games.find((entry) => entry.id === id);
  if (kept && kept.game.moves.length > 0) {
    const game = await load(kept.game, plyIn(fields, kept.game), signal);
    if (!returning || game.view.value.result !== "unknown") {
      return takeUp({ ...kept, game });
    }
  }
  const game = await fromAddress(fields, signal);
  // A link that names no side is White's, whatever side the user last chose.
  const side = sideOr(fields.get("side") ?? (fields.size > 0 ? "w" : null));
  const result = Object.keys(agreed).find((result) => result === fields.get("result")) ?? "";
  const match = { ...newMatch(game, id), side, result };
  // Only a link that names a level is that of a game against Morris. The moves of any other were made elsewhere.
  const named = (fields.get("level") ?? "").split(",").flatMap((name) => levels.filter((level) => level === name));
  if (named.length > 0) {
    Object.assign(match, { levels: named, from: Number(fields.get("from")) || 0 });
  }
  const same = games.find((entry) => entry.side === side && entry.result === result && String(entry.levels) === String(match.levels) && sameLine(entry.game, game));
  takeUp(same && game.moves.length > 0 ? { ...same, game } : match);
}

/** @param {Match} match Whose side and level then hold for the next game too. */
function takeUp(match) {
  set("side", match.side);
  set("level", match.levels[match.levels.length - 1]);
  proceed(match);
  reveal("status");
}

/** @type {(fields: URLSearchParams, signal: AbortSignal) => Promise<void>} */
export const resume = (fields, signal) => seek(plyIn(fields, modes.play.game), signal);

/** @type {(ply: number, signal: AbortSignal) => Promise<void>} */
async function seek(ply, signal) {
  proceed({ ...modes.play, game: await load(modes.play.game, ply, signal) });
}

/**
 * Shows a game, and answers if it has come to Morris's turn.
 * @param {Match} match
 */
function proceed(match) {
  const { game, side } = match;
  const from = Math.min(match.from, game.moves.length);
  if (game.view.outcome && from === game.moves.length) {
    modes.play = { ...match, from }; // nobody here has won or lost it, so it is no game for the shelf
  } else {
    hold("play", { ...match, from });
  }
  show();
  if (!outcome() && game.view.turn !== side && !steppedBack()) {
    act(async (signal) => {
      const level = chosenLevel();
      const [{ move }] = await Promise.all([api.reply(game, level, signal), pause(signal)]);
      const earlier = morrisHasMoved() ? modes.play.levels.filter((played) => played !== level) : [];
      proceed({ ...modes.play, levels: [...earlier, level], game: await after(game, move, signal) });
    });
  }
}

const steppedBack = () => modes.play.game.ply < modes.play.game.moves.length;

/** How the game has ended, if the board shows its end. */
const outcome = () => modes.play.game.view.outcome ?? (steppedBack() ? undefined : agreed[modes.play.result]);

/** Whether the game has gone on here, beyond the moves that it was given. */
const playedHere = () => modes.play.game.ply > modes.play.from || modes.play.result !== "";

function morrisHasMoved() {
  const { game, side, from } = modes.play;
  return game.moves.some((_, i) => i >= from && sideOf(game, i) !== side);
}

/** The ply at which the user last began a move, or -1. */
function lastTurn() {
  const { game, side } = modes.play;
  return game.moves.findLastIndex((_, i) => sideOf(game, i) === side);
}

function headline() {
  const { game: { view }, side } = modes.play;
  const end = outcome();
  if (steppedBack()) {
    return t("earlierPosition");
  }
  if (end?.winner && playedHere()) {
    return end.winner === side ? t("youWon") : t("hasWon", { side: "Morris" });
  }
  return end ? standing({ ...view, outcome: end }) : t(view.turn === side ? "yourMove" : "morrisToMove");
}

function detail() {
  const { game, game: { view }, side } = modes.play;
  const end = outcome();
  if (end) {
    return sentences(whyOver(end, view.turn), !view.outcome && t("boardWas", { verdict: standing(view) }));
  }
  return sentences(
    view.last && playedHere() && sideOf(game, game.ply - 1) !== side && t(view.last.move === "pass" ? "morrisPassed" : "morrisPlayed", { move: view.last.move }),
    task(view),
    isNew() && t("aim"),
    view.value.result === "unknown" ? t("morrisGuesses") : settings.values !== "" && `${standing(view)}.`);
}

/** Whether the user has yet to move, in a game from the empty board. */
const isNew = () => lastTurn() < 0 && modes.play.game.start === api.info.start;

/**
 * Names the user's move that decided a finished game, and leads to it and to the other mistakes.
 * @type {(match: Match, tags: Tags, signal: AbortSignal) => Promise<{text: string, controls: HTMLElement[]}>}
 */
async function review({ game, side, from }, tags, signal) {
  const analysis = await analysisOf(game, signal);
  const last = mistakesOf(analysis, side, from).at(-1);
  if (!last) {
    return { text: analysis.summaries[side].unknown === 0 ? t("flawless") : "", controls: [] };
  }
  const retry = html("a", { id: "retry-mine", class: "button", href: address("retry", { ...toAddress(game), ...tags, side, from: from || "" }) }, t("retryMine"));
  if (analysis.plies.some(({ mark }, i) => mark && i > last.index)) { // Morris has erred since
    return { text: "", controls: [retry] };
  }
  const href = address("analyse", { ...toAddress({ ...game, ply: last.index + 1 }), ...tags });
  return {
    text: sentences(t(last.value.result === "loss" ? "lostBy" : "drawnBy", { move: numbered(game, last.index) }), (await explain(game, last.index, signal)).text),
    controls: [html("a", { id: "to-mistake", class: "button primary", href }, t("toMistake")), retry],
  };
}

function show() {
  const match = modes.play;
  const { game, side, date, from, result } = match;
  const usersTurn = !outcome() && game.view.turn === side;
  const names = { [side]: settings.name || t("human"), [other(side)]: morris(match.levels) };
  const tags = { white: names.w, black: names.b, date, result };
  showControls(usersTurn);
  present(game, {
    headline: headline(),
    detail: detail(),
    outcome: outcome(),
    values: settings.values !== "" && (usersTurn || steppedBack()),
    players: { ...names, [side]: settings.name || t("you") },
    tags,
    address: { ...toAddress(game), side, level: match.levels.join(","), from: from || "", result },
    closed: steppedBack() ? t("steppedBack") : usersTurn || outcome() ? "" : t("notYourTurn"),
    lesson: outcome() && lastTurn() >= from
      ? { key: JSON.stringify([match.id, game.moves, tags]), prepare: (signal) => review(match, tags, signal), reveal: isTyping() ? [] : ["lesson", "status"] }
      : undefined,
    onMove: async (move, signal) => proceed({ ...modes.play, game: await after(game, move, signal) }),
    onSeek: seek,
  });
  listShelf("play", (entry) => `${entry.date} · ${t(entry.side)} – ${morris(entry.levels)}`,
    (entry) => act(async (signal) => takeUp({ ...entry, game: await load(entry.game, Infinity, signal) })));
}

const isTyping = () => document.activeElement === input("name");

/** @param {boolean} usersTurn */
function showControls(usersTurn) {
  const { game, side, result } = modes.play;
  button("hint").disabled = !usersTurn;
  button("undo").disabled = (lastTurn() < 0 && !result) || steppedBack();
  button("offer-draw").disabled = !usersTurn || game.view.owed > 0;
  byId("endings").hidden = Boolean(outcome()) || steppedBack() || isNew();
  byId("stepped-back").hidden = !steppedBack();
  byId("how-to-play").hidden = !isNew();
  select("level").value = chosenLevel();
  select("side").value = sideOr();
  showText("side-note", sideOr() === side ? "" : t("sideLater", { side: t(sideOr()) }));
}

setOptions("level", levels.map((level) => [level, t(`level.${level}`)]));
input("show-values").checked = settings.values !== "";
input("name").value = settings.name;

input("name").addEventListener("input", () => {
  set("name", input("name").value.trim());
  show();
});
input("show-values").addEventListener("change", () => {
  set("values", input("show-values").checked ? "on" : "");
  show();
});
select("level").addEventListener("change", () => {
  set("level", select("level").value);
  if (!morrisHasMoved() && !outcome()) { // after that, a level gets into the game's record only by making a move
    hold("play", { ...modes.play, levels: [chosenLevel()] });
    show();
  }
});
select("side").addEventListener("change", () => {
  set("side", select("side").value);
  if (lastTurn() < 0 && !outcome() && !state.pending) { // once the user has moved, the choice is for the next game
    act(async (signal) => proceed(newMatch(await begin(modes.play.game.start, signal), modes.play.id)));
  } else {
    show();
  }
});

onClick("new-game", async (signal) => takeUp(newMatch(await begin(api.info.start, signal))));
onClick("to-end", (signal) => seek(Infinity, signal));
onClick("play-on", () => proceed({ ...modes.play, id: newId(), date: today(), result: "", game: gameOf(modes.play.game.view) }));
onClick("undo", async (signal) => {
  const { id, game: { start, moves, view }, result } = modes.play;
  // What the user did last may be a move that is still on its way, or an end by agreement.
  const kept = result || (state.pending && view.owed === 0) ? moves : moves.slice(0, lastTurn());
  const game = await load({ start, moves: kept }, Infinity, signal);
  proceed({ ...modes.play, id: outcome() ? newId() : id, result: "", game }); // a finished game stays on the shelf
});
onClick("hint", async (signal) => {
  const best = await api.reply(gameOf(modes.play.game.view), strongest, signal);
  pointOut(best);
  say(headline(), t("morrisWould", { move: best.move }));
  reveal("status");
});
onClick("resign", () => proceed({ ...modes.play, result: modes.play.side === "w" ? "0-1" : "1-0" }));
onClick("offer-draw", async (signal) => {
  if ((await api.draw(modes.play.game, modes.play.side, signal)).accepted) {
    proceed({ ...modes.play, result: "1/2-1/2" });
  } else {
    say(headline(), sentences(t("declined"), task(modes.play.game.view)));
    reveal("status");
  }
});
