// Opens the mode that the address names.

import "./header.js";
import { act } from "./actions.js";
import { byId } from "./dom.js";
import "./gestures.js";
import { t } from "./language.js";
import { readAddress } from "./links.js";
import * as analyse from "./modes/analyse.js";
import * as explore from "./modes/explore.js";
import * as play from "./modes/play.js";
import * as puzzle from "./modes/puzzle.js";
import * as retry from "./modes/retry.js";
import * as setup from "./modes/setup.js";
import { Refusal, report } from "./problem.js";
import "./rules.js";
import { newId, state } from "./state.js";
import { clear } from "./table.js";

const modes = { play, explore, analyse, retry, puzzle, setup };
const names = /** @type {(keyof typeof modes)[]} */ (Object.keys(modes));

function showTab() {
  const { mode } = state;
  document.body.dataset.mode = mode;
  document.title = `${t(mode === "retry" ? "analyse" : mode)} · Morris`;
  for (const tab of byId("tabs").children) {
    tab.ariaCurrent = tab.id === `tab-${mode === "retry" ? "analyse" : mode}` ? "page" : null;
  }
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-modes")?.split(" ").includes(mode));
  }
}

function route() {
  const { mode, fields } = readAddress();
  state.mode = names.find((name) => name === mode) ?? "play";
  const { open, resume } = modes[state.mode];
  const held = state.modes[state.mode];
  const id = history.state?.id ?? newId();
  // An entry in the history may be older than the last moves of its game, so the id counts for more than the address.
  const resumes = held && (history.state ? held.id === id : fields.size === 0);
  showTab();
  clear();
  byId("controls").inert = true; // until the mode has something to say
  act(async (signal) => {
    try {
      await (resumes ? resume(fields, signal) : open(fields, id, signal));
    } catch (error) {
      if (!(error instanceof Refusal)) {
        throw error;
      }
      // A bad link still leaves a board to use, under the reason.
      const none = new URLSearchParams();
      await (held && !resumes ? resume(none, signal) : open(none, id, signal));
      report(error, route);
    }
  });
}

document.documentElement.classList.add("started");
addEventListener("popstate", route);
route();
