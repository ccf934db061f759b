// Set up: the user arranges a position, and the server says whether it can occur.

import { act, onClick } from "../actions.js";
import * as api from "../api.js";
import { draw, drawSides } from "../board.js";
import { byId, input, onSubmit, select, setLink, setOptions } from "../dom.js";
import { t } from "../language.js";
import { address, publish } from "../links.js";
import { Refusal } from "../problem.js";
import { newId, state } from "../state.js";
import { say, withdraw } from "../table.js";
import { cautions, sentences, sides, standing, task } from "../words.js";

/** @import { Side, View } from "../api.js" */
/** @import { Arrangement } from "../state.js" */

const { info } = api;
const { modes } = state;
const mostMen = info.points.length / 2;
const bare = `${".".repeat(info.points.length)} w 0 0`;

/** @param {Arrangement} arrangement */
function plainForm({ men, turn, hands, owed, counter }) {
  const points = info.points.map((point) => sides.find((side) => men[side].includes(point))?.toUpperCase() ?? ".");
  return sentences(points.join(""), turn, String(hands.w), String(hands.b), "x".repeat(owed), counter > 0 && String(counter));
}

/**
 * Reads what plainForm writes. The server would refuse a position that is only half built.
 * @param {string} text
 * @returns {Omit<Arrangement, "id"> | undefined} Nothing if it is in another notation, or does not fit the controls.
 */
function readPlainForm(text) {
  const [, points, turn, w, b, owed = "", counter = "0"] = /^([WB.]{24}) ([wb]) (\d+) (\d+)(?: (x+))?(?: (\d+))?$/.exec(text.replaceAll("_", " ")) ?? [];
  if (!points || Math.max(Number(w), Number(b)) > mostMen || owed.length > info.most_owed) {
    return undefined;
  }
  return {
    men: api.menOf(points),
    turn: turn === "b" ? "b" : "w",
    hands: { w: Number(w), b: Number(b) },
    owed: owed.length,
    counter: Math.min(Number(counter), info.draw_limit),
  };
}

/** @type {(fields: URLSearchParams, id: number, signal: AbortSignal) => Promise<void>} */
export async function open(fields, id, signal) {
  const start = fields.get("fen") ?? bare;
  const { men, turn, hands, owed, counter } = readPlainForm(start) ?? (await api.view({ start, moves: [] }, signal));
  modes.setup = { id, men, turn, hands, owed, counter: Math.min(counter, info.draw_limit) };
  await show(signal);
}

/** @type {(fields: URLSearchParams, signal: AbortSignal) => Promise<void>} */
export const resume = (_, signal) => show(signal);

/** @param {AbortSignal} signal */
async function show(signal) {
  const { men, turn, hands, owed, counter } = modes.setup;
  const start = plainForm(modes.setup);
  for (const [id, value] of Object.entries({ turn, "hand-w": hands.w, "hand-b": hands.b, owed, counter })) {
    select(id).value = String(value);
  }
  state.gestures = { choose: paint, lift: () => true, slide: shift };
  draw({ men });
  drawSides(modes.setup);
  publish({ fen: start === bare ? "" : start });
  withdraw();
  offer(undefined);
  byId("controls").inert = false; // arranging needs no answer
  try {
    const view = await api.view({ start, moves: [] }, signal);
    say(standing(view), sentences(task(view), cautions(view)));
    offer(view);
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof Refusal)) {
      throw error;
    }
    const reason = `${error.message.slice(error.message.indexOf(": ") + 2)}.`; // after "impossible position"
    say(t(start === bare ? "setUpPosition" : "notLegal"), start === bare ? t("setUpHelp") : reason);
  }
}

/** @param {View} [view] Absent if the position cannot be used. */
function offer(view) {
  if (view) {
    publish({ fen: view.position }, view);
  }
  for (const mode of ["explore", "play"]) {
    setLink(`setup-${mode}`, view && address(mode, { fen: view.position, side: mode === "play" ? view.turn : "" }));
  }
}

/** @type {(point: string, owner: Side | undefined) => void} */
function put(point, owner) {
  const { men } = modes.setup;
  modes.setup.men = { w: men.w.filter((p) => p !== point), b: men.b.filter((p) => p !== point) };
  if (owner) {
    modes.setup.men[owner].push(point);
  }
}

/** @param {string} point */
function paint(point) {
  const brush = input("brush-b").checked ? "b" : "w";
  if (point !== "") {
    put(point, modes.setup.men[brush].includes(point) ? undefined : brush);
    act(show);
  }
}

/** @type {(from: string, to: string) => void} */
function shift(from, to) {
  put(to, sides.find((side) => modes.setup.men[side].includes(from)));
  put(from, undefined);
  act(show);
}

for (const [id, most] of Object.entries({ "hand-w": mostMen, "hand-b": mostMen, owed: info.most_owed, counter: info.draw_limit })) {
  setOptions(id, Array.from({ length: most + 1 }, (_, n) => [String(n), String(n)]));
}
byId("counter-field").hidden = info.draw_limit === 0;
byId("setup-form").addEventListener("change", () => {
  const [w, b, owed, counter] = ["hand-w", "hand-b", "owed", "counter"].map((id) => Number(select(id).value));
  modes.setup = { ...modes.setup, turn: select("turn").value === "b" ? "b" : "w", hands: { w, b }, owed, counter };
  act(show);
});
onSubmit("position-form", () => act((signal) => open(new URLSearchParams({ fen: input("position-text").value }), newId(), signal)));
onClick("clear", (signal) => open(new URLSearchParams(), newId(), signal));
