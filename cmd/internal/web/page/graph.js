// Draws the value of a game over its plies: White's wins above the line, Black's below.

import { fill, find, svg } from "./dom.js";
import { t } from "./language.js";
import { verdict } from "./words.js";

/** @import { Value } from "./api.js" */

const root = find("graph", SVGSVGElement);
const [left, width, middle, reach] = [8, 384, 58, 50];
let lastPly = 0;

/** @param {number} ply */
const x = (ply) => left + (width * ply) / Math.max(lastPly, 1);

/**
 * Any win stands well clear of the draw, and a nearer one stands higher.
 * @param {Value} value
 */
function y({ result, plies }) {
  const height = plies === undefined ? 0.7 : 0.35 + 0.65 / (1 + plies / 20);
  return middle - reach * height * { win: 1, loss: -1, draw: 0, unknown: 0 }[result];
}

/**
 * @param {Value[]} values For White: at the start, and after each ply.
 * @param {string[]} marks For each ply.
 * @param {number} ply The one on the board.
 */
export function drawGraph(values, marks, ply) {
  lastPly = values.length - 1;
  /** @type {(i: number) => boolean} */
  const known = (i) => i >= 0 && values[i].result !== "unknown";
  const curve = values.map((value, i) => (known(i) ? `${known(i - 1) ? "L" : "M"}${x(i)} ${y(value)}` : "")).join("");
  const area = `M${x(0)} ${middle}${values.map((value, i) => `L${x(i)} ${y(value)}`).join("")}V${middle}Z`;
  fill(root, { "aria-valuemax": lastPly, "aria-valuenow": ply, "aria-valuetext": t("afterPly", { n: ply, verdict: verdict(values[ply], "w") }) });
  root.replaceChildren(
    svg("path", { class: "area", d: area }),
    ...values.flatMap((_, i) => (known(i) ? [] : svg("circle", { class: "unknown", cx: x(i), cy: middle, r: 2 }))),
    svg("path", { class: "axis", d: `M0 ${middle}H400` }),
    svg("text", { x: 6, y: 15 }, verdict({ result: "win" }, "w")),
    svg("text", { x: 6, y: 2 * middle - 7 }, verdict({ result: "win" }, "b")),
    svg("path", { class: "curve", d: curve }),
    svg("path", { class: "cursor", d: `M${x(ply)} 0V${2 * middle}` }),
    ...marks.flatMap((mark, i) => (mark ? svg("path", { class: "slip", d: `M${x(i + 1)} ${y(values[i + 1]) - 6}l6 6-6 6-6-6Z` }) : [])));
}

/** @param {(ply: number) => void} listener Called as the user presses on the graph or drags along it. */
export function onScrub(listener) {
  let reported = -1;
  root.onpointerdown = root.onpointermove = ({ type, buttons, clientX }) => {
    const at = new DOMPoint(clientX, 0).matrixTransform(root.getScreenCTM()?.inverse());
    const ply = Math.min(Math.max(Math.round(((at.x - left) / width) * lastPly), 0), lastPly);
    if (buttons === 1 && (type === "pointerdown" || ply !== reported)) {
      reported = ply;
      listener(ply);
    }
  };
}
