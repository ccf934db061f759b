// Set up: the user arranges a position, and the server says whether it can occur.

import { act, onClick } from "../actions.js";
import * as api from "../api.js";
import { byId, choose, input, onSubmit, select } from "../dom.js";
import { address, publish } from "../links.js";
import { board, say, showSides } from "../table.js";
import { capitalised, handicapNote, sides, standing, task } from "../words.js";

/** @import { Side, View } from "../api.js" */

const { info } = api;
const turn = select("turn");
const hands = { w: select("hand-w"), b: select("hand-b") };
const owed = select("owed");
const counter = select("counter");

/** @type {Record<Side, string[]>} */
let men = { w: [], b: [] };

/** @type {(address: URLSearchParams, signal: AbortSignal) => Promise<void>} */
export async function open(fields, signal) {
  const start = fields.get("fen");
  if (start !== null) {
    adopt(await api.view({ start, moves: [] }, signal));
  }
  board.onChoose = paint;
  await check(signal);
}

/** @param {View} view */
function adopt(view) {
  men = view.men;
  turn.value = view.turn;
  for (const side of sides) {
    hands[side].value = String(view.hands[side]);
  }
  owed.value = String(view.owed);
  counter.value = String(info.draw_limit);
  choose(counter, String(view.counter));
}

/** @param {string} point */
function paint(point) {
  if (point === "") {
    return;
  }
  const brush = input("brush-b").checked ? "b" : "w";
  const lifting = men[brush].includes(point);
  men = { w: men.w.filter((p) => p !== point), b: men.b.filter((p) => p !== point) };
  if (!lifting) {
    men[brush].push(point);
  }
  act(check);
}

function plainForm() {
  const points = info.points.map((point) => sides.find((side) => men[side].includes(point))?.toUpperCase() ?? ".");
  const rest = ["x".repeat(Number(owed.value)), counter.value === "0" ? "" : counter.value].filter(Boolean);
  return [points.join(""), turn.value, hands.w.value, hands.b.value, ...rest].join(" ");
}

/** @param {View} [view] Absent if the position cannot be used. */
function offer(view) {
  const fen = view?.position ?? "";
  publish({ fen }, view);
  for (const mode of ["explore", "play"]) {
    const link = byId(`setup-${mode}`);
    link.ariaDisabled = String(!view);
    if (view) {
      link.setAttribute("href", address(mode, { fen, side: mode === "play" ? view.turn : "" }));
    } else {
      link.removeAttribute("href");
    }
  }
}

/** @param {AbortSignal} signal */
async function check(signal) {
  board.draw({ men });
  showSides({ men, hands: { w: Number(hands.w.value), b: Number(hands.b.value) }, turn: turn.value === "b" ? "b" : "w" });
  try {
    const view = await api.view({ start: plainForm(), moves: [] }, signal);
    say(standing(view), task(view) + handicapNote(view));
    offer(view);
  } catch (error) {
    if (!(error instanceof api.Refusal)) {
      throw error;
    }
    const bare = men.w.length + men.b.length === 0 && hands.w.value === "0" && hands.b.value === "0";
    const reason = `${capitalised(error.message.replace(/^impossible position: /, ""))}.`;
    say(bare ? "Set up a position" : "Not a legal position yet", bare ? "Choose a point to put a man there, and again to lift it." : reason);
    offer(undefined);
  }
}

/** @type {(list: HTMLSelectElement, most: number) => void} */
function countTo(list, most) {
  list.append(...Array.from({ length: most + 1 }, (_, n) => new Option(String(n))));
}

countTo(hands.w, info.men);
countTo(hands.b, info.men);
countTo(owed, info.most_owed);
countTo(counter, info.draw_limit);
byId("counter-field").hidden = info.draw_limit === 0;
byId("setup-form").addEventListener("change", () => act(check));
onSubmit("position-form", () => act((signal) => open(new URLSearchParams({ fen: input("position-text").value }), signal)));
onClick("clear", (signal) => {
  men = { w: [], b: [] };
  hands.w.value = hands.b.value = owed.value = counter.value = "0";
  return check(signal);
});
