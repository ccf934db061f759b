// Turns clicks, drags and keys on the board into what the user means by them.

import { info } from "./api.js";
import { carry, focusPoint, ownerOf, root } from "./board.js";
import { gap, manRadius, place, spacing } from "./shapes.js";
import { state } from "./state.js";

/** @import { Place } from "./shapes.js" */

/**
 * @typedef {object} Gestures What a mode does with the board.
 * @property {(point: string) => void} choose The user chooses a point, or "" to let go.
 * @property {(point: string) => boolean} lift The user starts to drag a man. Returns whether he may be moved.
 * @property {(from: string, to: string) => void} slide The user drops a man on a point, or chooses a slide by its badge.
 */

const dragThreshold = 14;

/** @type {Record<string, Place>} */
const directions = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

/** @type {{from: string, origin: Place, phase: "pressed" | "carried" | "refused"} | undefined} The last press on a man. */
let drag;

/**
 * The nearest point in a direction, straight ahead if there is one.
 * @param {string} point
 * @param {Place} direction
 */
function neighbour(point, direction) {
  const here = place(point);
  const ahead = info.points.map((name) => {
    const [dx, dy] = [place(name).x - here.x, place(name).y - here.y];
    return { name, forward: dx * direction.x + dy * direction.y, aside: Math.abs(dx * direction.y + dy * direction.x) };
  }).filter(({ forward }) => forward > 0);
  return ahead.sort((a, b) => a.aside - b.aside || a.forward - b.forward)[0]?.name ?? point;
}

/**
 * Leaves the focus nowhere, so that after a click the arrow keys step through the game.
 * @param {MouseEvent} event
 */
function dropFocus(event) {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement || document.activeElement instanceof SVGElement) {
    document.activeElement.blur();
  }
}

/** @param {Event} event */
function dataAt({ target }) {
  const element = target instanceof Element ? target.closest(".point, .badge") : null;
  return element instanceof SVGElement ? element.dataset : {};
}

/** @param {MouseEvent} event */
const placeOf = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(root.getScreenCTM()?.inverse());

/** @type {(event: MouseEvent, radius: number) => string | undefined} */
const pointNear = (event, radius) => info.points.find((point) => gap(place(point), placeOf(event)) < radius);

/** @param {MouseEvent} event */
function click(event) {
  const { point, from, to } = dataAt(event);
  const dragged = drag && drag.phase !== "pressed"; // a short drag with a finger also counts as a tap
  drag = undefined;
  if (dragged) {
    return;
  }
  if (from && to) {
    state.gestures?.slide(from, to);
  } else {
    state.gestures?.choose(point ?? to ?? "");
  }
}

/** @param {KeyboardEvent} event */
function key(event) {
  const { point } = dataAt(event);
  if (!point || event.altKey || event.ctrlKey || event.metaKey) {
    return;
  }
  if (event.key in directions) {
    focusPoint(neighbour(point, directions[event.key]));
  } else if (event.key === "Enter" || event.key === " ") {
    state.gestures?.choose(point);
  } else if (event.key === "Escape") {
    state.gestures?.choose("");
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {PointerEvent} event */
function press(event) {
  const from = pointNear(event, dataAt(event).from ? manRadius : spacing / 2);
  carry(undefined);
  drag = event.isPrimary && event.button === 0 && from && ownerOf(from) ? { from, origin: placeOf(event), phase: "pressed" } : undefined;
}

/** @param {PointerEvent} event */
function pull(event) {
  if (!drag || event.buttons === 0) {
    return;
  }
  if (drag.phase === "pressed" && gap(drag.origin, placeOf(event)) >= dragThreshold) {
    root.setPointerCapture(event.pointerId); // before the lift redraws the badge that a finger may be on
    drag.phase = state.gestures?.lift(drag.from) ? "carried" : "refused";
  }
  if (drag.phase === "carried") {
    carry({ from: drag.from, at: placeOf(event) });
  }
}

/** @param {PointerEvent} event */
function release(event) {
  const to = pointNear(event, spacing / 2);
  if (drag?.phase === "carried" && to && to !== drag.from && event.type === "pointerup") {
    state.gestures?.slide(drag.from, to);
  }
  carry(undefined);
}

root.addEventListener("click", click);
root.addEventListener("mousedown", dropFocus);
root.addEventListener("keydown", key);
root.addEventListener("pointerdown", press);
root.addEventListener("pointermove", pull);
root.addEventListener("pointerup", release);
root.addEventListener("pointercancel", release);
