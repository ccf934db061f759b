// Where the points lie, and the shapes of which the board and the pictures of the rules are made.

import { svg } from "./dom.js";
import { symbol } from "./words.js";

/** @import { Value } from "./api.js" */
/** @typedef {{x: number, y: number}} Place */

/**
 * @typedef {object} Badge A value drawn on a point, or on the way to it.
 * @property {string} point
 * @property {string} [from]
 * @property {Value} value
 */

export const spacing = 100;
export const manRadius = 31;
const margin = 70;

/** @type {(point: string) => Place} */
export const place = (point) => ({ x: margin + spacing * "abcdefg".indexOf(point[0]), y: margin + spacing * (7 - Number(point[1])) });
/** @type {(a: Place, b: Place) => number} */
export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @type {(at: Place) => string} */
export const translate = ({ x, y }) => `translate(${x} ${y})`;

/** @type {(from: Place, to: Place, length: number) => Place} */
function towards(from, to, length) {
  const share = length / gap(from, to);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** @type {(a: Place, b: Place, kind: string) => SVGElement} */
const stroke = (a, b, kind) => svg("line", { class: kind, x1: a.x, y1: a.y, x2: b.x, y2: b.y });
/** @type {(line: string[], kind: string) => SVGElement} */
export const along = (line, kind) => stroke(place(line[0]), place(line[2]), kind);
/** @type {(point: string, kind: string, r: number) => SVGElement} */
export const ring = (point, kind, r) => svg("circle", { class: kind, r, transform: translate(place(point)) });
/** @type {(point: string, kind: string) => SVGElement} */
export const cross = (point, kind) => svg("path", { class: kind, d: "M-15-15 15 15M15-15-15 15", transform: translate(place(point)) });
export const man = () => svg("g", { class: "man" }, svg("circle", { r: manRadius }), svg("circle", { class: "groove", r: manRadius - 11 }));

/** @type {(from: string, to: string, kind: string) => SVGElement} */
export function arrow(from, to, kind) {
  const [a, b] = [place(from), place(to)];
  const degrees = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
  return svg("g", { class: `arrow ${kind}` },
    stroke(towards(a, b, manRadius + 2), towards(b, a, 18), ""),
    svg("path", { d: "M-5 0-23-11V11Z", transform: `${translate(b)} rotate(${degrees})` }));
}

/**
 * Where a slide's badge goes: near its man, so that two slides to one point do not collide, but never on him.
 * @type {(from: Place, to: Place, width: number) => Place}
 */
function clearOfMan(from, to, width) {
  const least = manRadius + (from.y === to.y ? width / 2 : 25);
  return towards(from, to, Math.max(least, Math.min(gap(from, to) / 2, 90)));
}

/** @param {Badge} badge */
export function drawBadge({ point, from, value }) {
  const text = symbol(value);
  const width = Math.max(42, 14 + 14 * text.length);
  const at = from ? clearOfMan(place(from), place(point), width) : place(point);
  return svg("g", { class: `badge ${value.result}`, transform: translate(at), "data-to": point, "data-from": from ?? "" },
    svg("rect", { x: -width / 2, y: -17, width, height: 34, rx: value.result === "loss" ? 3 : 17 }),
    svg("text", {}, text));
}

export function coordinates() {
  return [..."abcdefg"].flatMap((file, i) => {
    const { x, y } = place(file + (i + 1));
    return [svg("text", { x, y: 2 * margin + 6 * spacing - 19 }, file), svg("text", { x: 18, y }, String(i + 1))];
  });
}
