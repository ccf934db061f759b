// Play: the user against Morris.

import { act, onClick, pause } from "../actions.js";
import * as api from "../api.js";
import { pointOut } from "../board.js";
import { button, byId, input, select, setOptions, showText } from "../dom.js";
import { after, begin, fromAddress, gameOf, load, sameLine, sideOf, toAddress } from "../game.js";
import { t } from "../language.js";
import { today } from "../records.js";
import { hold, listShelf, shelved } from "../shelf.js";
import { newId, set, state } from "../state.js";
import { present, say } from "../table.js";
import { other, sentences, sides, standing, task } from "../words.js";

/** @import { Level } from "../api.js" */
/** @import { Entry } from "../shelf.js" */
/** @import { Match } from "../state.js" */

const { modes, settings } = state;
const { levels } = api.info;
const strongest = levels[levels.length - 1];

/** @param {string | null} [wanted] */
const levelOr = (wanted) => levels.find((level) => level === wanted) ?? levels.find((level) => level === settings.level) ?? strongest;
/** @param {string | null} [wanted] */
const sideOr = (wanted) => sides.find((side) => side === wanted) ?? (settings.side === "b" ? "b" : "w");
/** @param {Level} level */
const morris = (level) => `Morris (${t(`level.${level}`)})`;

/** @type {(fields: URLSearchParams, id: number, signal: AbortSignal) => Promise<void>} */
export async function open(fields, id, signal) {
  const games = shelved("play");
  // With no link, a new visit takes up the game of the last.
  const kept = fields.size === 0 && !modes.play ? games[0] : games.find((entry) => entry.id === id);
  if (kept && kept.game.moves.length > 0) {
    return reopen(kept, signal);
  }
  const game = await fromAddress(fields, signal);
  // A link that names no side is White's, whatever side the user last chose.
  const side = sideOr(fields.get("side") ?? (fields.size > 0 ? "w" : null));
  const same = games.find((entry) => entry.side === side && sameLine(entry.game, game));
  takeUp({ id: same?.id ?? id, date: same?.date ?? today(), game, side, level: levelOr(fields.get("level")) });
}

/** @type {(entry: Entry<"play">, signal: AbortSignal) => Promise<void>} */
async function reopen(entry, signal) {
  takeUp({ ...entry, game: await load(entry.game, Infinity, signal) });
}

/** @param {Match} match Whose side and level then hold for the next game too. */
function takeUp(match) {
  set("side", match.side);
  set("level", match.level);
  proceed(match);
}

/** @param {AbortSignal} signal */
export const resume = (signal) => seek(modes.play.game.ply, signal);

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
  hold("play", match);
  show();
  if (!game.view.outcome && game.view.turn !== side && !steppedBack()) {
    act(async (signal) => {
      const level = levelOr();
      const [{ move }] = await Promise.all([api.reply(game, level, signal), pause(signal)]);
      proceed({ ...match, level, game: await after(game, move, signal) });
    });
  }
}

const steppedBack = () => modes.play.game.ply < modes.play.game.moves.length;

/** The ply at which the user last began a move, or -1. */
function lastTurn() {
  const { game, side } = modes.play;
  return game.moves.findLastIndex((_, i) => sideOf(game, i) === side);
}

function headline() {
  const { game: { view }, side } = modes.play;
  if (steppedBack()) {
    return t("earlierPosition");
  }
  if (view.outcome?.winner) {
    return view.outcome.winner === side ? t("youWon") : t("hasWon", { side: "Morris" });
  }
  return view.outcome ? standing(view) : t(view.turn === side ? "yourMove" : "morrisToMove");
}

function detail() {
  const { game, game: { view }, side } = modes.play;
  return sentences(
    view.last && !view.outcome && sideOf(game, game.ply - 1) !== side && t("morrisPlayed", { move: view.last.move }),
    task(view),
    isNew() && t("aim"),
    view.value.result === "unknown" ? t("morrisGuesses") : settings.values !== "" && !view.outcome && `${standing(view)}.`);
}

/** Whether the user has yet to move, in a game from the empty board. */
const isNew = () => lastTurn() < 0 && modes.play.game.start === api.info.start;

function show() {
  const { game, side, level, date } = modes.play;
  const usersTurn = !game.view.outcome && game.view.turn === side;
  const names = { [side]: settings.name || t("human"), [other(side)]: morris(level) };
  showControls(usersTurn);
  present(game, {
    headline: headline(),
    detail: detail(),
    values: settings.values !== "" && (usersTurn || steppedBack()),
    players: { ...names, [side]: settings.name || t("you") },
    tags: { white: names.w, black: names.b, date },
    address: { ...toAddress(game), side, level },
    closed: steppedBack() ? t("steppedBack") : usersTurn || game.view.outcome ? "" : t("notYourTurn"),
    onMove: async (move, signal) => proceed({ ...modes.play, game: await after(game, move, signal) }),
    onSeek: seek,
  });
  listShelf("play", (entry) => `${entry.date} · ${t(entry.side)} – ${morris(entry.level)}`, (entry) => act((signal) => reopen(entry, signal)));
}

/** @param {boolean} usersTurn */
function showControls(usersTurn) {
  const { side } = modes.play;
  button("hint").disabled = !usersTurn;
  button("undo").disabled = lastTurn() < 0 || steppedBack();
  byId("stepped-back").hidden = !steppedBack();
  byId("how-to-play").hidden = !isNew();
  select("level").value = levelOr();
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
  const { game, level } = modes.play;
  act(() => proceed({ ...modes.play, level: game.view.outcome || steppedBack() ? level : levelOr() })); // a finished game keeps its opponent
});
select("side").addEventListener("change", () => {
  set("side", select("side").value);
  if (lastTurn() < 0 && !modes.play.game.view.outcome) { // once the user has moved, the choice is for the next game
    act(async (signal) => proceed({ ...modes.play, game: await begin(modes.play.game.start, signal), side: sideOr() }));
  } else {
    show();
  }
});

onClick("new-game", async (signal) => proceed({ id: newId(), date: today(), game: await begin(api.info.start, signal), side: sideOr(), level: levelOr() }));
onClick("to-end", (signal) => seek(Infinity, signal));
onClick("play-on", () => proceed({ ...modes.play, id: newId(), date: today(), game: gameOf(modes.play.game.view) }));
onClick("undo", async (signal) => {
  const { id, game: { start, moves, view } } = modes.play;
  const game = await load({ start, moves: moves.slice(0, lastTurn()) }, Infinity, signal);
  proceed({ ...modes.play, id: view.outcome ? newId() : id, game }); // a finished game stays on the shelf
});
onClick("hint", async (signal) => {
  const best = await api.reply(gameOf(modes.play.game.view), strongest, signal);
  pointOut(best);
  say(headline(), t("morrisWould", { move: best.move }));
});
