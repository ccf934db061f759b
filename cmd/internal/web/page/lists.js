// The lists beside the board: the moves played, with the controls that step through them, and the legal moves.

import { act } from "./actions.js";
import { info } from "./api.js";
import { button, byId, html, refill } from "./dom.js";
import { numberOf, sideOf } from "./game.js";
import { t } from "./language.js";
import { state } from "./state.js";
import { effect, moveText, symbol } from "./words.js";

/** @import { Choice } from "./api.js" */
/** @import { Game } from "./game.js" */

const length = () => state.shown?.game.moves.length ?? 0;

/** @param {number} ply */
function goTo(ply) {
  if (ply >= 0 && ply <= length() && state.shown?.look.onSeek) {
    state.wanted = ply;
    act((signal) => state.shown?.look.onSeek?.(ply, signal));
  }
}

const controls = [
  { id: "first", key: "Home", goal: () => 0 },
  { id: "previous", key: "ArrowLeft", goal: () => state.wanted - 1 },
  { id: "next", key: "ArrowRight", goal: () => state.wanted + 1 },
  { id: "last", key: "End", goal: length },
];

for (const { id, goal } of controls) {
  button(id).addEventListener("click", () => goTo(goal()));
}

// A list of options keeps ↑ and ↓, but not these keys: one who has just chosen a game wants to step through it.
document.addEventListener("keydown", (event) => {
  const control = controls.find(({ key }) => key === event.key);
  const taken = event.target instanceof Element && event.target.closest("input:not([type]), textarea, dialog");
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (control && !taken && !modified && !event.defaultPrevented && !byId("history").hidden) {
    event.preventDefault();
    goTo(control.goal());
  }
});

/**
 * @param {Game} game
 * @param {string[]} marks
 */
export function listScore(game, marks) {
  state.wanted = game.ply;
  controls.forEach(({ id }, i) => (button(id).ariaDisabled = String(game.ply === (i < 2 ? 0 : game.moves.length))));
  const list = byId("score");
  refill(list, game.moves.map((move, i) => {
    const entry = html("button", { type: "button", class: marks[i] ? "mistake" : "", tabindex: -1 }, moveText(move) + (marks[i] ?? ""));
    entry.ariaCurrent = i + 1 === game.ply ? "step" : null;
    entry.addEventListener("click", () => goTo(i + 1));
    const number = sideOf(game, i) === "w" ? `${numberOf(game, i)}.` : i === 0 ? "1…" : "";
    return html("li", {}, html("span", {}, number), entry);
  }));
  const current = list.children[game.ply - 1];
  list.scrollTop = current instanceof HTMLElement ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
}

/**
 * @param {Choice[]} choices
 * @param {(choice: Choice) => void} onMove
 * @param {(choice: Choice | undefined) => void} onPoint Called as the pointer or the focus comes to a move and leaves it.
 */
export function listChoices(choices, onMove, onPoint) {
  byId("choices-card").classList.toggle("empty", choices.length === 0);
  refill(byId("choices"), choices.map((choice) => {
    const words = `${moveText(choice.move)} ${effect(choice.value)}`;
    const entry = html("button", { type: "button", title: words, "aria-label": words },
      moveText(choice.move), html("span", { class: `chip ${choice.value.result}` }, symbol(choice.value)));
    entry.onclick = () => onMove(choice);
    entry.onmousemove = entry.onfocus = () => onPoint(choice);
    entry.onmouseleave = entry.onblur = () => onPoint(undefined);
    return html("li", {}, entry);
  }));
}

byId("legend").textContent = `${t("legend")} ${t(`legend.${info.distance}`)}`;
