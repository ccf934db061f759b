// All that the page knows. The other modules change it here, and draw from it.

import { info } from "./api.js";
import { recall, recallJSON, remember } from "./storage.js";

/** @import { Analysis, Level, Line, Outcome, Side, Tags, Value } from "./api.js" */
/** @import { Game } from "./game.js" */
/** @import { Gestures } from "./gestures.js" */
/** @import { Mistake } from "./lesson.js" */
/** @import { Presentation } from "./table.js" */

/**
 * What each mode holds, as plain data. The id tells it from whatever replaces it, and marks its entries in the browser's history.
 * @typedef {{id: number, game: Game, tags: Tags, quoted?: boolean}} Exploration It is quoted while it is a game of others, as a link gave it.
 * @typedef {{id: number, game: Game, goal: Value, revealed: boolean, over: boolean, outcome?: Outcome}} Puzzle
 * @typedef {{id: number, game: Game, recorded: Line, tags: Tags, side: Side, from: number, mistakes: Mistake[], number: number}} Drill
 * @typedef {{id: number, men: Record<Side, string[]>, hands: Record<Side, number>, turn: Side, owed: number, counter: number}} Arrangement
 * @typedef {{play: Match, explore: Exploration, analyse: Study, retry: Drill, puzzle: Puzzle, setup: Arrangement}} Modes
 */

/**
 * @typedef {object} Match
 * @property {number} id
 * @property {Game} game
 * @property {string} date
 * @property {Side} side The user's.
 * @property {Level[]} levels Those at which Morris has moved, the latest last, or else the one at which it will.
 * @property {number} from How many of the moves were made elsewhere.
 * @property {string} result As a record has it, after a resignation or an agreed draw, and else "".
 */

/** @typedef {{record: string, isFile: boolean, number: number}} Source A record's text, and the number of a game in it. */

/**
 * @typedef {object} Notes
 * @property {number} id
 * @property {Game} game The recorded one, or a variation.
 * @property {Line} recorded
 * @property {Tags} tags
 * @property {Line[]} variations The lines that the user has tried.
 * @property {{index: number, line: Line}} [explained] The last of them that shows a mistake.
 * @property {string} [draft] What the user has typed since the record was read.
 * @property {{titles: string[], analysis?: Analysis, error?: string}} findings
 * @typedef {Source & Notes} Study
 */

/** What the database has said. A reload asks for it anew, since by then the database may be another. */
const answers = ["view", "findings", "goal", "mistakes"];

/** Starts the names of what the browser keeps for this site, of which a host may have several. */
export const site = `${new URL(".", location.href).pathname} ${info.variant}`;

const sessionKey = `${site}.session`;
const session = recallJSON(sessionKey, "sessionStorage");

export const state = {
  /** @type {keyof Modes} */
  mode: "play",
  /** @type {Modes} A mode has its entry from the time that it is first opened. They outlast a reload, but for their answers. */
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
  /** @type {symbol | undefined} Stands for a move of the user's while the server is asked about it. */
  pending: undefined,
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

/** @returns {boolean} Whether the browser has kept all of it. */
export function saveSession() {
  /** @param {Partial<Modes>} modes */
  const save = (modes) => remember(sessionKey,
    JSON.stringify({ modes, tally: state.tally }, (key, value) => (answers.includes(key) ? undefined : value)), "sessionStorage");
  if (save(state.modes)) {
    return true;
  }
  // Of a record that is too long to keep, the game under study remains.
  const study = state.modes.analyse;
  if (!save({ ...state.modes, analyse: study && { ...study, record: study.findings?.analysis?.pgn ?? "", isFile: false, number: 1, draft: undefined } })) {
    remember(sessionKey, "null", "sessionStorage"); // since an older state would pass for this one
  }
  return false;
}

// A phone may discard a hidden page without another word.
document.addEventListener("visibilitychange", saveSession);
addEventListener("pagehide", saveSession);
