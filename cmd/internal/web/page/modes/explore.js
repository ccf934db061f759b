// Explore: the user moves both sides, and sees the value of every move.

import { act, onClick } from "../actions.js";
import * as api from "../api.js";
import { button, byId, input, reveal, select, setOptions } from "../dom.js";
import { after, begin, continues, fromAddress, load, playedOut, plyIn, sameLine } from "../game.js";
import { t } from "../language.js";
import { tagsOf, today } from "../records.js";
import { hold, listShelf, shelved } from "../shelf.js";
import { newId, state } from "../state.js";
import { present } from "../table.js";
import { sentences, standing, task } from "../words.js";

/** @import { Tags } from "../api.js" */
/** @import { Game } from "../game.js" */
/** @import { Entry } from "../shelf.js" */
/** @import { Exploration } from "../state.js" */

const { modes } = state;

/** @type {(fields: URLSearchParams, id: number, signal: AbortSignal) => Promise<void>} */
export async function open(fields, id, signal) {
  const kept = shelved("explore").find((entry) => entry.id === id);
  if (kept) {
    return reopen(kept, plyIn(fields, kept.game), signal);
  }
  const [game, tags] = [await fromAddress(fields, signal), tagsOf(fields)];
  const same = shelved("explore").find((entry) => sameLine(entry.game, game) && entry.tags.white === tags.white && entry.tags.black === tags.black);
  const quoted = same ? same.quoted : game.moves.length > 0 && tags.white + tags.black !== "";
  enter({ id: same?.id ?? id, game, quoted, tags: { ...tags, date: tags.date || (same?.tags.date ?? today()) } });
}

/** @type {(entry: Entry<"explore">, ply: number, signal: AbortSignal) => Promise<void>} */
async function reopen(entry, ply, signal) {
  enter({ ...entry, game: await load(entry.game, ply, signal) });
}

const nameless = () => ({ white: "", black: "", date: today() });

/** @type {(start: string, signal: AbortSignal) => Promise<void>} */
async function startFrom(start, signal) {
  enter({ id: newId(), game: await begin(start, signal), tags: nameless() });
}

/** @type {(fields: URLSearchParams, signal: AbortSignal) => Promise<void>} */
export const resume = (fields, signal) => reopen(modes.explore, plyIn(fields, modes.explore.game), signal);

/** @param {Exploration} exploration */
function enter(exploration) {
  name(exploration.tags);
  show(exploration);
  reveal("status");
}

/** @param {Tags} tags */
function name({ white, black }) {
  input("white").value = white;
  input("black").value = black;
}

/**
 * @param {Game} game If it leaves the moves so far, those stay on the shelf.
 * @param {string} [remark]
 */
function follow(game, remark) {
  const { id, game: before, quoted } = modes.explore;
  if (quoted && !sameLine(game, before)) { // its players have not made these moves
    name(nameless());
    show({ id: newId(), game, tags: nameless() }, remark);
  } else {
    show({ ...modes.explore, id: continues(game, before) ? id : newId(), game }, remark);
  }
}

/** @type {(exploration: Exploration, remark?: string) => void} */
function show(exploration, remark) {
  const { game, game: { view }, tags } = exploration;
  hold("explore", exploration);
  button("play-out").disabled = Boolean(view.outcome) || !["win", "loss"].includes(view.value.result);
  present(game, {
    headline: standing(view),
    detail: remark ?? task(view),
    values: true,
    tries: true,
    players: { w: tags.white, b: tags.black },
    tags,
    onMove: async (move, signal) => follow(await after(game, move, signal)),
    onSeek: async (ply, signal) => follow(await load(game, ply, signal)),
  });
  listShelf("explore", ({ tags }) => `${tags.date} · ${tags.white || t("w")} – ${tags.black || t("b")}`, (entry) => act((signal) => reopen(entry, Infinity, signal)));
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
  show({ ...modes.explore, quoted: false, tags: { ...modes.explore.tags, white: input("white").value.trim(), black: input("black").value.trim() } });
});
onClick("opening", (signal) => startFrom(api.info.start, signal));
onClick("random-ending", (signal) => openEnding("random", signal));
onClick("longest-win", (signal) => openEnding("longest-either", signal));
onClick("play-out", async (signal) => {
  const { game } = modes.explore;
  const end = await playedOut(game, signal);
  follow(await load(end, game.ply, signal), end.view.outcome?.winner ? sentences(t("playedOut"), t("atTheEnd", { why: task(end.view) })) : t("playedOutToDraw"));
  reveal("history", "status");
});
