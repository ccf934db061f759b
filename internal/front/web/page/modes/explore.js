// Explore: the user moves both sides, and sees the value of every move.

import { onClick } from "../actions.js";
import * as api from "../api.js";
import { button, byId, select } from "../dom.js";
import { Game } from "../game.js";
import { present } from "../table.js";
import { standing, task } from "../words.js";

const endings = select("ending");

/** @type {Game} */
let game;

/** @type {(address: URLSearchParams, signal: AbortSignal) => Promise<void>} */
export async function open(address, signal) {
  show(await Game.open(address, signal));
}

/** @param {Game} next */
function show(next) {
  game = next;
  const { view } = game;
  button("play-out").disabled = Boolean(view.outcome) || !["win", "loss"].includes(view.value.result);
  present(game, {
    headline: standing(view),
    detail: task(view),
    values: true,
    onMove: async (move, signal) => show(await game.after(move, signal)),
    onSeek: async (ply, signal) => show(await Game.load(game, ply, signal)),
  });
}

/** @type {(pick: "random" | "longest", signal: AbortSignal) => Promise<void>} */
async function openEnding(pick, signal) {
  const { position } = await api.ending(endings.value, pick, signal);
  show(await Game.load({ start: position, moves: [] }, 0, signal));
}

endings.append(...api.info.endings.map((sector) => new Option(sector.split("-", 2).join(" v "), sector)));
byId("ending-row").hidden = endings.length === 0;
button("play-out").hidden = api.info.distance === "none";
onClick("random-ending", (signal) => openEnding("random", signal));
onClick("longest-win", (signal) => openEnding("longest", signal));
onClick("play-out", async (signal) => {
  const { mainline } = await api.mainline(game.view.position, signal);
  const line = { start: game.start, moves: [...game.view.played, ...mainline.map(({ san }) => san)] };
  // Loading all of it first joins an owed capture to its move.
  show(await Game.load(await Game.load(line, Infinity, signal), game.ply, signal));
});
