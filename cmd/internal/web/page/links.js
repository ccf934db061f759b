// Keeps the page's address, and the links that carry a game elsewhere, in step with the board.

import { queryString } from "./api.js";
import { byId, html, setLink } from "./dom.js";
import { gameOf, toAddress } from "./game.js";
import { t } from "./language.js";
import { state } from "./state.js";

/** @import { Query, Side, Tags, View } from "./api.js" */
/** @import { Game } from "./game.js" */

/** The mode and the fields that the address names, as in "#explore?moves=d6,d2". */
export function readAddress() {
  const [mode, query] = location.hash.slice(1).split("?", 2);
  return { mode, fields: new URLSearchParams(query) };
}

/**
 * @param {string} mode
 * @param {Query} fields
 */
export function address(mode, fields) {
  const query = queryString(fields);
  return `#${mode}${query && "?"}${query}`;
}

/** @type {(id: string, name: string) => HTMLInputElement} */
function shareField(id, name) {
  const field = html("input", { id: `share-${id}`, readonly: "" });
  const copy = html("button", { type: "button", "aria-label": t("copyField", { name }) }, t("copy"));
  copy.addEventListener("click", async () => {
    field.select();
    // Browsers offer the clipboard only on localhost and over HTTPS.
    const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    copy.textContent = t(copied ? "copied" : "marked");
    setTimeout(() => (copy.textContent = t("copy")), 1500);
  });
  byId("share").append(html("div", { class: "row" }, html("label", { class: "wide" }, name, field), copy));
  return field;
}

const share = { link: shareField("link", t("link")), position: shareField("plain", t("plain")), fen: shareField("fen", "FEN"), mfen: shareField("mfen", "MFEN") };

/**
 * Makes the address lead back to what is on the board. What replaces a game or a position
 * gets an entry of its own in the browser's history, so that Back undoes the change.
 * @param {Query} fields
 * @param {View} [view] Absent if the position is not a legal one.
 */
export function publish(fields, view) {
  const [href, { id }] = [address(state.mode, fields), state.modes[state.mode]];
  try {
    history[(history.state?.id ?? id) === id ? "replaceState" : "pushState"]({ id }, "", href);
  } catch {
    // Safari refuses when a held key changes the address too often. The next change catches up.
  }
  share.link.value = new URL(href, location.href).href;
  sharePosition(view);
}

/** @param {View | undefined} view */
export function sharePosition(view) {
  share.position.value = view?.position ?? "";
  share.fen.value = view?.fen ?? "";
  share.mfen.value = view?.mfen ?? "";
}

/**
 * @param {Game} game
 * @param {Tags} [tags]
 * @param {Side} [side] For the user to play.
 */
export function linkGame(game, tags, side = game.view.turn) {
  const { view } = game;
  setLink("to-play", view.outcome ? undefined : address("play", { ...toAddress(gameOf(view)), side }));
  setLink("to-explore", address("explore", { ...toAddress(game), ...tags, result: "" }));
  setLink("to-analyse", address("analyse", { ...toAddress(game), ...tags }));
  setLink("to-setup", address("setup", { fen: view.position }));
}
