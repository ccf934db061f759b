// All that the page knows. The other modules change it here, and draw from it.

import { info } from "./api.js";
import { recall, recallJSON, remember } from "./storage.js";

/** @import { Analysis, Level, Side, Tags, Value } from "./api.js" */
/** @import { Game } from "./game.js" */
/** @import { Gestures } from "./gestures.js" */
/** @import { Presentation } from "./table.js" */

/**
 * What each mode holds, as plain data. The id tells it from whatever replaces it, and marks its entries in the browser's history.
 * @typedef {{id: number, game: Game, date: string, side: Side, level: Level}} Match
 * @typedef {{id: number, game: Game, tags: Tags}} Exploration
 * @typedef {{id: number, game: Game, record?: string | Blob, number: number, titles: string[], analysis?: Analysis}} Study
 * @typedef {{id: number, game: Game, goal: Value, revealed: boolean}} Puzzle
 * @typedef {{id: number, men: Record<Side, string[]>, hands: Record<Side, number>, turn: Side, owed: number, counter: number}} Arrangement
 * @typedef {{play: Match, explore: Exploration, analyse: Study, puzzle: Puzzle, setup: Arrangement}} Modes
 */

const sessionKey = `${info.variant}.session`;
const session = recallJSON(sessionKey, "sessionStorage");

export const state = {
  /** @type {keyof Modes} */
  mode: "play",
  /** @type {Modes} A mode has its entry from the time that it is first opened. They outlast a reload. */
  modes: session?.modes ?? {},
  /** @type {Record<string, boolean>} For each puzzle that has been tried, whether it was solved unaided. */
  tally: session?.tally ?? {},
  /** These outlast the visit, as do the games on the shelf. */
  settings: {
    name: recall("name") ?? "",
    level: recall("level") ?? "",
    side: recall("side") ?? "w",
    values: recall("values") ?? "",
    length: recall("length") ?? "5",
  },

  /** @type {Map<number, Study>} Every record of this visit, by id, for the browser's Back. */
  studies: new Map(),
  /** @type {{game: Game, look: Presentation} | undefined} The game on the table. */
  shown: undefined,
  /** @type {Gestures | undefined} */
  gestures: undefined,
  /** The man that the user has chosen to move, or "". */
  selected: "",
  /** The ply that the user is heading for. Keys can repeat faster than the server answers. */
  wanted: 0,
};

export const newId = () => Math.random();

/** @type {(name: keyof typeof state.settings, value: string) => void} */
export function set(name, value) {
  state.settings[name] = value;
  remember(name, value);
}

function saveSession() {
  /** @param {(value: unknown) => boolean} omit */
  const save = (omit) => remember(sessionKey,
    JSON.stringify({ modes: state.modes, tally: state.tally }, (_, value) => (omit(value) ? undefined : value)), "sessionStorage");
  // Of a file, or of a text too long to keep, the game under study remains.
  if (!save((value) => value instanceof Blob) && !save((value) => value === state.modes.analyse?.record)) {
    remember(sessionKey, "null", "sessionStorage"); // since an older state would pass for this one
  }
}

// A phone may discard a hidden page without another word.
document.addEventListener("visibilitychange", saveSession);
addEventListener("pagehide", saveSession);
