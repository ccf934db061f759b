// Explore: the user moves both sides, and sees the value of every move.

import { act, onClick } from "../actions.js";
import * as api from "../api.js";
import { button, byId, input, select, setOptions } from "../dom.js";
import { after, begin, continues, fromAddress, load, sameLine } from "../game.js";
import { t } from "../language.js";
import { tagsOf, today } from "../records.js";
import { hold, listShelf, shelved } from "../shelf.js";
import { newId, state } from "../state.js";
import { present } from "../table.js";
import { standing, task } from "../words.js";

/** @import { Game } from "../game.js" */
/** @import { Entry } from "../shelf.js" */
/** @import { Exploration } from "../state.js" */

const { modes } = state;

/** @type {(fields: URLSearchParams, id: number, signal: AbortSignal) => Promise<void>} */
export async function open(fields, id, signal) {
  const kept = shelved("explore").find((entry) => entry.id === id);
  if (kept) {
    return reopen(kept, signal);
  }
  const [game, tags] = [await fromAddress(fields, signal), tagsOf(fields)];
  const same = shelved("explore").find((entry) => sameLine(entry.game, game) && entry.tags.white === tags.white && entry.tags.black === tags.black);
  enter({ id: same?.id ?? id, game, tags: { ...tags, date: tags.date || (same?.tags.date ?? today()) } });
}

/** @type {(entry: Entry<"explore">, signal: AbortSignal) => Promise<void>} */
async function reopen(entry, signal) {
  enter({ ...entry, game: await load(entry.game, Infinity, signal) });
}

/** @type {(start: string, signal: AbortSignal) => Promise<void>} */
async function startFrom(start, signal) {
  enter({ id: newId(), game: await begin(start, signal), tags: { white: "", black: "", date: today() } });
}

/** @param {AbortSignal} signal */
export async function resume(signal) {
  enter({ ...modes.explore, game: await load(modes.explore.game, modes.explore.game.ply, signal) });
}

/** @param {Exploration} exploration */
function enter(exploration) {
  input("white").value = exploration.tags.white;
  input("black").value = exploration.tags.black;
  show(exploration);
}

/** @param {Game} game If it leaves the moves so far, those stay on the shelf. */
function follow(game) {
  const { id, game: before, tags } = modes.explore;
  show({ id: continues(game, before) ? id : newId(), game, tags });
}

/** @param {Exploration} exploration */
function show(exploration) {
  const { game, game: { view }, tags } = exploration;
  hold("explore", exploration);
  button("play-out").disabled = Boolean(view.outcome) || !["win", "loss"].includes(view.value.result);
  present(game, {
    headline: standing(view),
    detail: task(view),
    values: true,
    tries: true,
    players: { w: tags.white, b: tags.black },
    tags,
    onMove: async (move, signal) => follow(await after(game, move, signal)),
    onSeek: async (ply, signal) => follow(await load(game, ply, signal)),
  });
  listShelf("explore", ({ tags }) => `${tags.date} · ${tags.white || t("w")} – ${tags.black || t("b")}`, (entry) => act((signal) => reopen(entry, signal)));
}

/** @type {(pick: "random" | "longest-either", signal: AbortSignal) => Promise<void>} */
async function openEnding(pick, signal) {
  await startFrom((await api.ending(select("ending").value, pick, signal)).position, signal);
}

setOptions("ending", api.info.endings.map((sector) => {
  const [w, b] = sector.split("-");
  return [sector, t("against", { w, b })];
}));
byId("ending-row").hidden = api.info.endings.length === 0;
button("play-out").hidden = api.info.distance === "none";

byId("players").addEventListener("input", () => {
  show({ ...modes.explore, tags: { ...modes.explore.tags, white: input("white").value.trim(), black: input("black").value.trim() } });
});
onClick("opening", (signal) => startFrom(api.info.start, signal));
onClick("random-ending", (signal) => openEnding("random", signal));
onClick("longest-win", (signal) => openEnding("longest-either", signal));
onClick("play-out", async (signal) => {
  const { start, ply, view } = modes.explore.game;
  const { mainline } = await api.mainline(view.position, signal);
  const line = { start, moves: [...view.played, ...mainline.map(({ san }) => san)] };
  // Loading all of it first joins an owed capture to its move.
  follow(await load(await load(line, Infinity, signal), ply, signal));
});
