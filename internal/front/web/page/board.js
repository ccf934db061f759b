// Draws the board from the server's points and lines, and reports what the user does on it.

import { info } from "./api.js";
import { fill, find, svg } from "./dom.js";
import { effect, sideName, sides, symbol } from "./words.js";

/** @import { Move, Side, Value } from "./api.js" */
/** @typedef {{x: number, y: number}} Place */

/**
 * @typedef {object} Badge A value drawn on a point, or on the way to it.
 * @property {string} point
 * @property {string} [from]
 * @property {Value} value
 */

/**
 * @typedef {object} Scene
 * @property {Record<Side, string[]>} men
 * @property {string[][]} [mills]
 * @property {Move} [last]
 * @property {string} [selected]
 * @property {string[]} [movable]
 * @property {string[]} [targets]
 * @property {Badge[]} [badges]
 */

const spacing = 100;
const margin = 70;
const manRadius = 31;
const dragThreshold = 14;

/** @type {Record<string, Place>} */
const directions = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

/** @type {(point: string) => Place} */
const place = (point) => ({ x: margin + spacing * "abcdefg".indexOf(point[0]), y: margin + spacing * (7 - Number(point[1])) });
/** @type {(a: Place, b: Place) => number} */
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @type {(at: Place) => string} */
const translate = ({ x, y }) => `translate(${x} ${y})`;

/** @type {(from: Place, to: Place, length: number) => Place} */
function towards(from, to, length) {
  const share = length / gap(from, to);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** @type {(a: Place, b: Place, kind: string) => SVGElement} */
const stroke = (a, b, kind) => svg("line", { class: kind, x1: a.x, y1: a.y, x2: b.x, y2: b.y });
/** @type {(line: string[], kind: string) => SVGElement} */
const along = (line, kind) => stroke(place(line[0]), place(line[2]), kind);
/** @type {(point: string, kind: string, r: number) => SVGElement} */
const ring = (point, kind, r) => svg("circle", { class: kind, r, transform: translate(place(point)) });
/** @type {(point: string, kind: string) => SVGElement} */
const cross = (point, kind) => svg("path", { class: kind, d: "M-15-15 15 15M15-15-15 15", transform: translate(place(point)) });
const man = () => svg("g", { class: "man" }, svg("circle", { r: manRadius }), svg("circle", { class: "groove", r: manRadius - 11 }));

/** @type {(from: string, to: string, kind: string) => SVGElement} */
function arrow(from, to, kind) {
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
function drawBadge({ point, from, value }) {
  const text = symbol(value);
  const width = Math.max(42, 14 + 14 * text.length);
  const at = from ? clearOfMan(place(from), place(point), width) : place(point);
  return svg("g", { class: `badge ${value.result}`, transform: translate(at), "data-to": point, "data-from": from ?? "" },
    svg("rect", { x: -width / 2, y: -17, width, height: 34, rx: value.result === "loss" ? 3 : 17 }),
    svg("text", {}, text));
}

function coordinates() {
  return [..."abcdefg"].flatMap((file, i) => {
    const { x, y } = place(file + (i + 1));
    return [svg("text", { x, y: 2 * margin + 6 * spacing - 19 }, file), svg("text", { x: 18, y }, String(i + 1))];
  });
}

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

export class Board {
  /** Called with the point that the user chooses, or with "" to let go. */
  onChoose = (/** @type {string} */ _point) => {};
  /** Called when the user starts to drag a man. */
  onLift = (/** @type {string} */ _point) => {};
  /** Called when the user drops a man on a point, or chooses a slide by its badge. */
  onSlide = (/** @type {string} */ _from, /** @type {string} */ _to) => {};

  #root = find("board", SVGSVGElement);
  #under = svg("g");
  #over = svg("g", { "aria-hidden": "true" });
  #pointer = svg("g", { class: "pointer" });
  #carried = svg("g", { class: "carried" }, man());
  /** @type {Record<string, SVGGElement>} */
  #points = {};
  /** @type {Scene} */
  #scene = { men: { w: [], b: [] } };
  /** @type {{from: string, lifted: boolean, origin: Place} | undefined} */
  #drag;

  constructor() {
    for (const point of info.points) {
      this.#points[point] = svg("g", { "data-point": point, role: "button", tabindex: point === info.points[0] ? 0 : -1, transform: translate(place(point)) },
        svg("circle", { class: "reach", r: spacing / 2 - 2 }), svg("circle", { class: "spot", r: 9 }), man(), svg("circle", { class: "halo", r: manRadius + 7 }));
    }
    this.#root.append(
      svg("g", { class: "coordinates", "aria-hidden": "true" }, ...coordinates()),
      ...info.lines.map((line) => along(line, "line")),
      this.#under, ...Object.values(this.#points), this.#over, this.#pointer, this.#carried);
    this.#root.addEventListener("click", (event) => this.#click(event));
    this.#root.addEventListener("mousedown", dropFocus);
    this.#root.addEventListener("keydown", (event) => this.#key(event));
    this.#root.addEventListener("pointerdown", (event) => this.#press(event));
    this.#root.addEventListener("pointermove", (event) => this.#carry(event));
    this.#root.addEventListener("pointerup", (event) => this.#release(event));
    this.#root.addEventListener("pointercancel", (event) => this.#release(event));
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { mills = [], last, badges = [] } = scene;
    const justSlid = last?.from && last.to && this.#owner(last.from) && !this.#owner(last.to);
    this.#scene = scene;
    for (const point of info.points) {
      this.#drawPoint(point);
    }
    this.#under.replaceChildren(
      ...mills.map((line) => along(line, "mill")),
      ...[last?.from, last?.to].flatMap((point) => (point ? ring(point, "trace", point === last?.to ? manRadius + 11 : 22) : [])),
      ...(last?.takes ?? []).map((point) => cross(point, "taken")),
      ...badges.flatMap(({ from, point, value }) => (from ? arrow(from, point, value.result) : [])));
    this.#over.replaceChildren(...badges.map(drawBadge));
    this.pointOut(undefined);
    if (justSlid && last.from && last.to) {
      this.#animateSlide(last.from, last.to);
    }
  }

  /**
   * Marks a move on the board until the next drawing.
   * @param {Move | undefined} move
   */
  pointOut(move) {
    const { from, to, takes = [] } = move ?? {};
    this.#pointer.replaceChildren(
      ...[from, to].flatMap((point) => (point ? ring(point, "", manRadius + 7) : [])),
      ...(from && to ? [arrow(from, to, "")] : []),
      ...takes.map((point) => cross(point, "")));
  }

  /** @param {string} point */
  #owner(point) {
    return sides.find((side) => this.#scene.men[side].includes(point));
  }

  /** @param {string} point */
  #drawPoint(point) {
    const { selected, movable = [], targets = [], badges = [] } = this.#scene;
    const owner = this.#owner(point);
    const states = { selected: point === selected, movable: movable.includes(point), target: targets.includes(point) };
    const names = Object.entries(states).filter(([, holds]) => holds).map(([name]) => name);
    const values = badges.filter((badge) => badge.point === point && !badge.from).map((badge) => effect(badge.value));
    fill(this.#points[point], {
      class: ["point", owner ?? "empty", ...names].join(" "),
      "aria-label": [point, owner ? sideName[owner] : "empty", ...names, ...values].join(", "),
    });
  }

  /** @type {(from: string, to: string) => void} */
  #animateSlide(from, to) {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const offset = `${place(from).x - place(to).x}px ${place(from).y - place(to).y}px`;
      this.#points[to].querySelector(".man")?.animate({ translate: [offset, "0 0"] }, { duration: 180, easing: "ease-out" });
    }
  }

  /** @param {Event} event */
  #dataAt({ target }) {
    const element = target instanceof Element ? target.closest(".point, .badge") : null;
    return element instanceof SVGElement ? element.dataset : {};
  }

  /** @param {MouseEvent} event */
  #placeOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.#root.getScreenCTM()?.inverse());
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const { point, from, to } = this.#dataAt(event);
    if (from && to) {
      this.onSlide(from, to);
    } else if (point ?? to) {
      this.onChoose(point ?? to ?? "");
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { point } = this.#dataAt(event);
    if (!point || event.altKey || event.ctrlKey || event.metaKey) {
      return;
    }
    if (event.key in directions) {
      const next = this.#points[neighbour(point, directions[event.key])];
      this.#root.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
      fill(next, { tabindex: 0 }).focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.onChoose(point);
    } else if (event.key === "Escape") {
      this.onChoose("");
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { point, from, to } = this.#dataAt(event);
    const under = from ? undefined : (point ?? to);
    if (event.button === 0 && under && this.#scene.movable?.includes(under)) {
      this.#drag = { from: under, lifted: false, origin: this.#placeOf(event) };
    }
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    const drag = this.#drag;
    if (!drag || event.buttons === 0 || (!drag.lifted && gap(drag.origin, this.#placeOf(event)) < dragThreshold)) {
      return;
    }
    if (!drag.lifted) {
      drag.lifted = true;
      this.#root.setPointerCapture(event.pointerId);
      this.onLift(drag.from);
    }
    fill(this.#carried, { class: `carried ${this.#owner(drag.from)}`, transform: translate(this.#placeOf(event)) });
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const drag = this.#drag;
    this.#drag = undefined;
    fill(this.#carried, { class: "carried" });
    const to = info.points.find((point) => gap(place(point), this.#placeOf(event)) < spacing / 2);
    if (drag?.lifted && to && event.type === "pointerup") {
      this.onSlide(drag.from, to);
    }
  }
}
