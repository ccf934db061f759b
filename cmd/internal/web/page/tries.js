// Says which drawing moves are good tries, and why.

import { aside } from "./actions.js";
import * as api from "./api.js";
import { byId, html } from "./dom.js";
import { gameOf } from "./game.js";
import { t } from "./language.js";

/** @import { Try, View } from "./api.js" */

let asking = new AbortController();

/**
 * As in "5 of 7 replies lose, the natural d2 among them."
 * @param {Try} entry
 */
function reason({ replies, losing, natural }) {
  return t("try", { n: losing.length, replies, reply: natural ? t("natural", { move: losing[0] }) : losing[0] });
}

/**
 * Fills the list once the server has found the tries. The user need not wait for that.
 * @param {View | undefined} view None empties the list.
 */
export function listTries(view) {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  const list = byId("tries");
  const drawn = view?.value.result === "draw" && !view.outcome;
  byId("tries-part").hidden = !drawn;
  list.replaceChildren();
  if (drawn) {
    aside(async () => {
      const { tries } = await api.tries(gameOf(view), signal);
      const items = tries.map((entry) => html("li", {}, html("b", {}, entry.move), ` ${reason(entry)}`));
      list.replaceChildren(...(items.length > 0 ? items : [html("li", {}, t("noTries"))]));
    }, signal);
  }
}
