// Draws the board from the server's points and lines, with each side's name and hand beside it.

import { info } from "./api.js";
import { byId, fill, find, html, showText, svg } from "./dom.js";
import { t } from "./language.js";
import { along, arrow, coordinates, cross, drawBadge, man, manRadius, place, ring, spacing, translate } from "./shapes.js";
import { effect, sides } from "./words.js";

/** @import { Move, Side } from "./api.js" */
/** @import { Badge, Place } from "./shapes.js" */

/**
 * @typedef {object} Scene
 * @property {Record<Side, string[]>} men
 * @property {string[][]} [mills]
 * @property {Move} [last]
 * @property {string} [selected]
 * @property {string[]} [movable]
 * @property {string[]} [targets]
 * @property {Badge[]} [badges]
 * @property {string} [notice] Why the last click did nothing.
 */

export const root = find("board", SVGSVGElement);
const under = svg("g");
const over = svg("g", { "aria-hidden": "true" });
const pointer = svg("g", { class: "pointer" });
const carried = svg("g", { class: "carried" }, man());
const points = Object.fromEntries(info.points.map((point, i) => [point,
  svg("g", { "data-point": point, role: "button", tabindex: i === 0 ? 0 : -1, transform: translate(place(point)) },
    svg("circle", { class: "reach", r: spacing / 2 - 2 }), svg("circle", { class: "spot", r: 9 }), man(), svg("circle", { class: "halo", r: manRadius + 7 }))]));

root.append(
  svg("g", { class: "coordinates", "aria-hidden": "true" }, ...coordinates()),
  ...info.lines.map((line) => along(line, "line")),
  under, ...Object.values(points), over, pointer, carried);

/** @param {string} point */
export const ownerOf = (point) => sides.find((side) => points[point].classList.contains(side));

/** @param {Scene} scene */
export function draw(scene) {
  const { mills = [], last, badges = [], notice = "" } = scene;
  if (last?.from && last.to && ownerOf(last.from) && !ownerOf(last.to)) {
    animateSlide(last.from, last.to);
  }
  for (const point of info.points) {
    drawPoint(point, scene);
  }
  under.replaceChildren(
    ...mills.map((line) => along(line, "mill")),
    ...[last?.from, last?.to].flatMap((point) => (point ? ring(point, "trace", point === last?.to ? manRadius + 11 : 22) : [])),
    ...(last?.takes ?? []).map((point) => cross(point, "taken")),
    ...badges.flatMap(({ from, point, value }) => (from ? arrow(from, point, value.result) : [])));
  over.replaceChildren(...badges.map(drawBadge));
  pointOut(undefined);
  showText("notice", notice);
}

/** @type {(point: string, scene: Scene) => void} */
function drawPoint(point, { men, selected, movable = [], targets = [], badges = [] }) {
  const owner = sides.find((side) => men[side].includes(point)) ?? "empty";
  const holds = { selected: point === selected, movable: movable.includes(point), target: targets.includes(point) };
  const states = /** @type {const} */ (["selected", "movable", "target"]).filter((name) => holds[name]);
  const values = badges.filter((badge) => badge.point === point && !badge.from).map((badge) => effect(badge.value));
  fill(points[point], {
    class: ["point", owner, ...states].join(" "),
    "aria-label": [point, t(owner), ...states.map((name) => t(name)), ...values].join(", "),
  });
}

/** @type {(from: string, to: string) => void} */
function animateSlide(from, to) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    const offset = `${place(from).x - place(to).x}px ${place(from).y - place(to).y}px`;
    points[to].querySelector(".man")?.animate({ translate: [offset, "0 0"] }, { duration: 180, easing: "ease-out" });
  }
}

/**
 * Marks a move on the board until the next drawing.
 * @param {Move | undefined} move
 */
export function pointOut(move) {
  const { from, to, takes = [] } = move ?? {};
  pointer.replaceChildren(
    ...[from, to].flatMap((point) => (point ? ring(point, "", manRadius + 7) : [])),
    ...(from && to ? [arrow(from, to, "")] : []),
    ...takes.map((point) => cross(point, "")));
}

/** @param {{from: string, at: Place} | undefined} drag The man to show under the user's finger, if any. */
export function carry(drag) {
  fill(carried, drag ? { class: `carried ${ownerOf(drag.from)}`, transform: translate(drag.at) } : { class: "carried" });
}

/** @param {string} point */
export function focusPoint(point) {
  root.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  fill(points[point], { tabindex: 0 }).focus();
}

/**
 * @param {{men: Record<Side, string[]>, hands: Record<Side, number>, turn?: Side}} position
 * @param {Partial<Record<Side, string>>} [players]
 */
export function drawSides({ men, hands, turn }, players = {}) {
  for (const side of sides) {
    const count = t("onBoard", { n: men[side].length }) + (hands[side] > 0 ? `, ${t("inHand", { n: hands[side] })}` : "");
    byId(`side-${side}`).replaceChildren(
      html("span", { class: side === turn ? "name to-move" : "name", "data-turn": `${t("toMove")}: ` }, t(side), players[side] ? ` · ${players[side]}` : ""),
      html("span", { class: "count" }, count),
      html("span", { class: `hand ${side}` }, ...Array.from({ length: hands[side] }, () => html("i"))));
  }
}
