// Opens the mode that the address names.

import { act } from "./actions.js";
import { info } from "./api.js";
import { byId } from "./dom.js";
import { readAddress } from "./links.js";
import * as analyse from "./modes/analyse.js";
import * as explore from "./modes/explore.js";
import * as play from "./modes/play.js";
import * as puzzle from "./modes/puzzle.js";
import * as setup from "./modes/setup.js";
import { recall, remember } from "./settings.js";
import { clear } from "./table.js";

const modes = new Map(Object.entries({ play, explore, analyse, puzzle, setup }));

function route() {
  const { mode: named, fields } = readAddress();
  const name = modes.has(named) ? named : "play";
  const { open } = modes.get(name) ?? play;
  document.body.dataset.mode = name;
  document.title = `${byId(`tab-${name}`).textContent} · Morris`;
  for (const mode of modes.keys()) {
    byId(`tab-${mode}`).ariaCurrent = mode === name ? "page" : null;
  }
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-modes")?.split(" ").includes(name));
  }
  clear();
  act(async (signal) => {
    try {
      await open(fields, signal);
    } catch (error) {
      // A bad link still leaves a board to use, under the reason.
      signal.throwIfAborted();
      await open(new URLSearchParams(), signal);
      throw error;
    }
  });
}

const { dataset } = document.documentElement;
dataset.theme = recall("theme") ?? "";
byId("theme").addEventListener("click", () => {
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  remember("theme", dataset.theme);
});

byId("rules").textContent = info.rules;
addEventListener("hashchange", route);
route();
