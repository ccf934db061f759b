// Keeps the page's address, and the links that carry a game elsewhere, in step with the board.

import { lineQuery, queryString, routeURL } from "./api.js";
import { byId, fill, html } from "./dom.js";

/** @import { Query, View } from "./api.js" */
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

/** @param {string} name */
function shareField(name) {
  const field = html("input", { id: `share-${name.toLowerCase()}`, readonly: "" });
  const copy = html("button", { type: "button", "aria-label": `Copy ${name}` }, "Copy");
  copy.addEventListener("click", async () => {
    field.select();
    // Browsers offer the clipboard only on localhost and over HTTPS.
    const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    copy.textContent = copied ? "Copied" : "Selected";
    setTimeout(() => (copy.textContent = "Copy"), 1500);
  });
  byId("share").append(html("div", { class: "row" }, html("label", { class: "wide" }, name, field), copy));
  return field;
}

const share = { link: shareField("Link"), position: shareField("Plain"), fen: shareField("FEN"), mfen: shareField("MFEN") };

/**
 * Makes the address, and the current mode's tab, lead back to what is on the board.
 * @param {Query} fields
 * @param {View} [view] Absent if the position is not a legal one.
 */
export function publish(fields, view) {
  const mode = document.body.dataset.mode ?? "";
  const href = address(mode, fields);
  fill(byId(`tab-${mode}`), { href });
  try {
    history.replaceState(null, "", href);
  } catch {
    // Safari refuses when a held key changes the address too often. The next change catches up.
  }
  share.link.value = new URL(href, location.href).href;
  share.position.value = view?.position ?? "";
  share.fen.value = view?.fen ?? "";
  share.mfen.value = view?.mfen ?? "";
}

/**
 * @param {Game} game
 * @param {Query} fields Of the page's own address.
 */
export function linkGame(game, fields) {
  const { view } = game;
  publish(fields, view);
  const links = {
    "to-play": address("play", { ...game.address, ...lineQuery(game.played), ply: "", side: view.turn }),
    "to-explore": address("explore", game.address),
    "to-analyse": address("analyse", game.address),
    "to-setup": address("setup", { fen: view.position }),
    "to-pgn": routeURL("pgn", lineQuery(game)),
  };
  for (const [id, href] of Object.entries(links)) {
    fill(byId(id), { href });
  }
}
