// The lists beside the board: the moves played, with the controls that step through them, and the legal moves.

import { info } from "./api.js";
import { button, byId, html, refill } from "./dom.js";
import { effect, symbol } from "./words.js";

/** @import { Choice } from "./api.js" */
/** @import { Game } from "./game.js" */

/** Where the user is heading. Keys can repeat faster than the server answers. */
let wanted = 0;
let length = 0;
let seek = (/** @type {number} */ _ply) => {};

/** @param {(ply: number) => void} listener Called when the user asks for the position after so many moves. */
export function onSeek(listener) {
  seek = listener;
}

/** @param {number} ply */
function goTo(ply) {
  if (ply >= 0 && ply <= length) {
    wanted = ply;
    seek(ply);
  }
}

const controls = [
  { id: "first", key: "Home", goal: () => 0 },
  { id: "previous", key: "ArrowLeft", goal: () => wanted - 1 },
  { id: "next", key: "ArrowRight", goal: () => wanted + 1 },
  { id: "last", key: "End", goal: () => length },
];

for (const { id, goal } of controls) {
  button(id).addEventListener("click", () => goTo(goal()));
}

document.addEventListener("keydown", (event) => {
  const control = controls.find(({ key }) => key === event.key);
  const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (control && !typing && !modified && !event.defaultPrevented && !byId("history").hidden) {
    event.preventDefault();
    goTo(control.goal());
  }
});

/**
 * @param {Game} game
 * @param {string[]} marks
 */
export function listScore(game, marks) {
  [wanted, length] = [game.ply, game.moves.length];
  controls.forEach(({ id }, i) => (button(id).ariaDisabled = String(wanted === (i < 2 ? 0 : length))));
  const list = byId("score");
  refill(list, game.moves.map((move, i) => {
    const entry = html("button", { type: "button", class: marks[i] ? "mistake" : "", tabindex: -1 }, move + (marks[i] ?? ""));
    entry.ariaCurrent = i + 1 === game.ply ? "step" : null;
    entry.addEventListener("click", () => goTo(i + 1));
    const number = game.sideOf(i) === "w" ? `${game.numberOf(i)}.` : i === 0 ? "1…" : "";
    return html("li", {}, html("span", {}, number), entry);
  }));
  const current = list.children[game.ply - 1];
  list.scrollTop = current instanceof HTMLElement ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
}

/**
 * @param {Choice[]} choices
 * @param {(move: string) => void} onMove
 * @param {(choice: Choice | undefined) => void} onPoint Called as the pointer or the focus comes to a move and leaves it.
 */
export function listChoices(choices, onMove, onPoint) {
  byId("choices-card").classList.toggle("empty", choices.length === 0);
  refill(byId("choices"), choices.map((choice) => {
    const words = `${choice.move} ${effect(choice.value)}`;
    const entry = html("button", { type: "button", title: words, "aria-label": words },
      choice.move, html("span", { class: `chip ${choice.value.result}` }, symbol(choice.value)));
    entry.onclick = () => onMove(choice.move);
    entry.onmousemove = entry.onfocus = () => onPoint(choice);
    entry.onmouseleave = entry.onblur = () => onPoint(undefined);
    return html("li", {}, entry);
  }));
}

byId("legend").textContent = "For the side to move: + wins, = draws, − loses. " + {
  end: "Numbers count plies (moves of either side) to the end.",
  capture: "Numbers count plies (moves of either side) to the next capture or the end.",
  none: "This database keeps no distances.",
}[info.distance];
