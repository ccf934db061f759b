// Teaches the database's rules, in a few sentences with a picture each.

import { info } from "./api.js";
import { byId, find, html, svg } from "./dom.js";
import { t, translated } from "./language.js";
import { along, arrow, cross, man, manRadius, place, ring, translate } from "./shapes.js";
import { sentences, sides } from "./words.js";

/**
 * @typedef {object} Picture Its lists have blanks between their items.
 * @property {string} w
 * @property {string} b
 * @property {string} [mill]
 * @property {string} [rings]
 * @property {string} [crosses]
 * @property {string} [arrows] Such as "d6-d5".
 */

/** @param {string} topic */
const about = (topic) => sentences(...(info.lessons[topic] ?? []).map(translated));
const [w, b] = info.start.split(" ").slice(2).map(Number);

/** @type {[Picture, string][]} */
const lessons = [
  [{ w: "d6 f4", b: "d2", rings: "f4" },
    sentences(t("rule.place", { n: info.men }), Math.min(w, b) < info.men && t("rule.smallerGame", { w, b }))],
  [{ w: "a7 d7 g7", b: "b4 d2", mill: "a7 d7 g7", crosses: "b4" }, sentences(t("rule.mill"), about("mill"))],
  [{ w: "a7 d7 g7", b: "b2 d2 f2 e4", mill: "b2 d2 f2", crosses: "e4" }, about("protection")],
  [{ w: "d6 a1 e3 g4", b: "d5 b4 d2 g1", arrows: "d6-b6 d6-f6 d6-d7" }, about("slide")],
  [{ w: "a7 d7 b2", b: "d2 f4 e3 g1", arrows: "b2-g7" }, about("fly")],
  [{ w: "a1 d1 g1 d6", b: "c4 f4", mill: "a1 d1 g1" }, sentences(t("rule.end"), about("end"))],
];

/** @param {string} [list] */
const items = (list) => list?.split(" ") ?? [];

/** @param {Picture} picture */
function drawPicture(picture) {
  return svg("svg", { class: "picture", viewBox: "10 10 720 720", "aria-hidden": "true" },
    ...info.lines.map((line) => along(line, "line")),
    ...info.points.map((point) => ring(point, "spot", 12)),
    ...(picture.mill ? [along(items(picture.mill), "mill")] : []),
    ...items(picture.rings).map((point) => ring(point, "trace", manRadius + 32)),
    ...sides.flatMap((side) => items(picture[side]).map((point) => svg("g", { class: side, transform: translate(place(point)) }, man()))),
    ...items(picture.arrows).map((move) => arrow(move.slice(0, 2), move.slice(3), "")),
    ...items(picture.crosses).map((point) => cross(point, "taken")));
}

byId("lessons").append(...lessons.filter(([, text]) => text).map(([picture, text]) => html("li", {}, drawPicture(picture), html("p", {}, text))));

const dialog = find("rules", HTMLDialogElement);
for (const id of ["show-rules", "how-to-play"]) {
  byId(id).addEventListener("click", () => dialog.showModal());
}
