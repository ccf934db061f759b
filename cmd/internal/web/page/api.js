// The server's routes and replies. The server alone knows the rules.

import { t, translated } from "./language.js";
import { Refusal, report } from "./problem.js";
import { send } from "./transport.js";

/** @typedef {"w" | "b"} Side */
/** @typedef {"beginner" | "casual" | "club" | "expert" | "perfect"} Level */
/** @typedef {"fewer than three men" | "no legal move" | "the board is full" | "the draw limit is reached" | "threefold repetition" | "resignation" | "agreement"} Reason */
/** @typedef {{winner: Side | null, reason: Reason}} Outcome */

/**
 * @typedef {object} Value What a position or a move is worth.
 * @property {"win" | "draw" | "loss" | "unknown"} result
 * @property {"end" | "capture"} [distance] What the plies count. Absent where there are none.
 * @property {number} [plies]
 */

/**
 * @typedef {object} Move A whole move or one step of it.
 * @property {string} move
 * @property {string} [from]
 * @property {string} [to]
 * @property {string[]} [takes]
 */

/** @typedef {Move & {value: Value, position: string}} Choice A legal move, its value for the side that plays it, and where it leads. */

/**
 * @typedef {object} Try A drawing move that a strong opponent may well answer wrongly.
 * @property {string} move
 * @property {number} replies How many there are.
 * @property {string[]} losing Those that lose, the best-looking first.
 * @property {boolean} natural No reply looks better than the first of them.
 * @property {string} reason All that in English.
 */

/**
 * @typedef {object} Info The game that the database holds.
 * @property {string} variant
 * @property {string} rules In sentences.
 * @property {Record<string, boolean | number | string>} switches
 * @property {Record<string, string[] | undefined>} lessons The sentences of the rules in English, by topic.
 * @property {number} men
 * @property {number} most_owed
 * @property {number} draw_limit
 * @property {"end" | "capture" | "none"} distance
 * @property {string} start
 * @property {string[]} points In the order of the plain form.
 * @property {string[][]} lines
 * @property {Level[]} levels Weakest first.
 * @property {string[]} endings
 */

/**
 * @typedef {object} View A game after some moves.
 * @property {string} start
 * @property {string[]} played Whole moves, but the last may still owe its capture.
 * @property {Move} [last]
 * @property {string} position
 * @property {string} fen
 * @property {string} mfen
 * @property {Record<Side, string[]>} men
 * @property {Record<Side, number>} hands
 * @property {string[][]} mills
 * @property {Side} turn
 * @property {number} owed
 * @property {number} counter
 * @property {"place" | "slide" | "fly" | "take" | "pass" | "over"} phase
 * @property {"slide" | "fly"} [shift] What the mover may do instead of placing, as in Lasker Morris.
 * @property {boolean} [handicap] The hands at the start fit no even game.
 * @property {boolean} [surplus] A side starts with more men than the rules give it.
 * @property {Outcome} [outcome]
 * @property {Value} value For the side to move.
 * @property {Choice[]} moves Whole moves, best first.
 * @property {Choice[]} steps What can be done next on the board, best first.
 */

/**
 * @typedef {object} Ply One move of an analysed game.
 * @property {string} move
 * @property {Value} before For the side that moves.
 * @property {Value} value The same, once the move is chosen.
 * @property {boolean} [repetition] The move brings a position about for the third time.
 * @property {string} [mark] "?" or "??" if the move changes the result.
 * @property {string} [best]
 * @property {string} [comment]
 */

/**
 * @typedef {object} Analysis One game of a record.
 * @property {Record<Side, string>} players
 * @property {string} [date]
 * @property {string} start
 * @property {boolean} [handicap]
 * @property {boolean} [surplus]
 * @property {Ply[]} plies
 * @property {Value[]} values For White: at the start, and after each ply.
 * @property {Record<Side, Record<string, number>>} summaries
 * @property {string[]} [warnings] What the user should know of how the record was read.
 * @property {string} pgn The record with its values and marks.
 */

/**
 * @typedef {object} Explanation Why a move is a mistake.
 * @property {"white" | "black"} side Who wins in the line.
 * @property {boolean} missed The move lets a win become a draw, and the line starts in its place. Otherwise it loses, and the line starts after it.
 * @property {"mill" | "double-mill" | "man" | "blockade" | "mill-or-blockade" | "too-few-men"} [gain] What the line leads to first.
 * @property {number} moves Those of the winner until then.
 * @property {"every" | "longest" | "likely"} defence Against which that holds.
 * @property {string[]} line
 * @property {string} sentence All that in English.
 */

/** @typedef {{start: string, moves: string[]}} Line */
/** @typedef {{white: string, black: string, date: string, result?: string}} Tags The head of a record. What is not known is "". */
/** @typedef {Record<string, string | number>} Query */

/**
 * Writes a query that stays readable in an address bar.
 * @param {Query} fields Empty ones are left out.
 */
export function queryString(fields) {
  return Object.entries(fields)
    .filter(([, value]) => value !== "")
    .map(([name, value]) => `${name}=${encodeURIComponent(value).replaceAll("%20", name === "fen" ? "_" : "+").replaceAll("%2C", ",")}`)
    .join("&");
}

/** @param {Line} line */
export function lineQuery({ start, moves }) {
  return { fen: start, moves: moves.join(",") };
}

/**
 * Tells a refusal, whose words are for the user, from a fault, whose words are for whoever runs the server.
 * @param {Response} response
 * @param {string} text
 */
function errorOf({ status, headers }, text) {
  const ours = headers.get("Content-Type")?.startsWith("text/plain"); // a proxy sends a page of its own
  if (ours && /is not solved|morris solve/.test(text)) {
    return new Refusal(t("notHeld"));
  }
  if (status === 413 || status === 414 || status === 431) {
    return new Refusal(t("tooLarge"));
  }
  if (ours && (status === 400 || status === 404)) {
    return new Refusal(translated(text));
  }
  return new Error(/fault\.\w+/.test(text) ? text : [408, 429, 503, 504].includes(status) ? "fault.busy" : `fault.status ${status}`);
}

/**
 * @param {string} url
 * @param {RequestInit} [init]
 * @returns {Promise<any>} What a reply in JSON holds, or else its text.
 */
async function request(url, init) {
  let response, text;
  try {
    response = await send(url, init);
    text = await response.text();
  } catch (cause) {
    throw cause instanceof TypeError ? new Error("fault.unreachable", { cause }) : cause; // as fetch reports a fault of the network
  }
  init?.signal?.throwIfAborted();
  if (!response.ok) {
    throw errorOf(response, text.trim());
  }
  const type = response.headers.get("Content-Type") ?? "";
  if (type.startsWith("text/html")) {
    throw new Error("fault.unreachable"); // a network's own page, such as that for logging in
  }
  return type.startsWith("application/json") ? JSON.parse(text) : text;
}

/**
 * Most other modules need the reply, so this waits for as long as the user tries again.
 * @returns {Promise<Info>}
 */
function askInfo() {
  return request("info").catch((error) => new Promise((resolve) => report(error instanceof Refusal ? new Error("fault.changed") : error, () => resolve(askInfo()))));
}

export const info = await askInfo();

/**
 * Reads the men off a position in plain form.
 * @type {(position: string) => Record<Side, string[]>}
 */
export const menOf = (position) => ({ w: info.points.filter((_, i) => position[i] === "W"), b: info.points.filter((_, i) => position[i] === "B") });

/** @type {(route: string, query: Query, init: RequestInit) => Promise<any>} */
const ask = (route, query, init) => request(`${info.variant}/${route}?${queryString(query)}`, init);

/** @type {(line: Line, signal: AbortSignal) => Promise<View>} */
export const view = (line, signal) => ask("game", { ...lineQuery(line), traps: 0 }, { signal });

/** @type {(line: Line, level: Level, signal: AbortSignal) => Promise<Move>} */
export const reply = (line, level, signal) => ask("reply", { ...lineQuery(line), level }, { signal });

/** @type {(line: Line, signal: AbortSignal) => Promise<{tries: Try[]}>} */
export const tries = (line, signal) => ask("tries", lineQuery(line), { signal });

/** @type {(line: Line, side: Side, signal: AbortSignal) => Promise<{accepted: boolean}>} */
export const draw = (line, side, signal) => ask("draw", { ...lineQuery(line), side }, { signal });

/** @type {(line: Line, signal: AbortSignal) => Promise<{explanation: Explanation | null}>} */
export const explanation = (line, signal) => ask("explanation", lineQuery(line), { signal });

/** @type {(line: Line, signal: AbortSignal) => Promise<{line: string[]}>} */
export const solution = (line, signal) => ask("solution", lineQuery(line), { signal });

/** @type {(plies: number, signal: AbortSignal) => Promise<{position: string}>} */
export const puzzle = (plies, signal) => ask("puzzle", { plies }, { signal });

/** @type {(sector: string, pick: "random" | "longest-either", signal: AbortSignal) => Promise<{position: string}>} */
export const ending = (sector, pick, signal) => ask("ending", { sector, pick }, { signal });

/** @type {(record: string | Blob, query: {game?: number, variations?: string}, signal?: AbortSignal) => Promise<{titles: string[], game?: Analysis, error?: string}>} */
export const analysis = (body, query, signal) => ask("analysis", query, { method: "POST", body, signal });

/** @type {(line: Line, tags: Tags, signal?: AbortSignal) => Promise<string>} */
export const pgn = (line, tags, signal) => ask("pgn", { ...lineQuery(line), ...tags }, { signal });
