// The package morris-solver, which index.d.ts describes. Every rule is the Go program's.

import { compile, MorrisError, nodeModule, Program } from "./glue.js";

/** @import * as api from "./index.js" */

export { MorrisError };

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function load() {
  const url = new URL("morris.bin", import.meta.url); // the form that bundlers look for
  const file = url.protocol === "file:" ? new Response(nodeModule("fs").readFileSync(url)) : await fetch(url);
  if (!file.ok) {
    throw new MorrisError("read-failed", `the server answered ${file.status} for ${url}: serve that file with the package's scripts`);
  }
  return compile(file);
}

/** @type {typeof api.open} */
export async function open(source, { cacheBytes = 0 } = {}) {
  const given = { source: locate(source), cacheBytes: whole("cacheBytes", cacheBytes) };
  compiled ??= load().catch((error) => {
    compiled = undefined; // so that the next call tries again
    throw error;
  });
  const program = await Program.start(await compiled);
  return new Database(program, await program.call("open", given));
}

/**
 * @param {Parameters<typeof api.open>[0]} source
 * @returns {string | import("./glue.js").Source} A path or a URL as Go takes it, or else the bytes.
 */
function locate(source) {
  if (source instanceof Blob) {
    return inChunks(source.size, async (start, end) => new Uint8Array(await source.slice(start, end).arrayBuffer()));
  }
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    const bytes = "buffer" in source ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength) : new Uint8Array(source);
    return inChunks(bytes.length, async (start, end) => bytes.subarray(start, end));
  }
  const name = source instanceof URL ? source.href : text("a database", source, "a path, a URL or bytes");
  const path = nodeModule("path");
  if (!path) {
    return new URL(name, location.href).href;
  }
  if (name.startsWith("file:")) {
    return nodeModule("url").fileURLToPath(name);
  }
  // Files are opened on first use, perhaps from another working folder.
  return name.includes("://") ? name : path.resolve(name.replace(/^~(?=$|[/\\])/, () => nodeModule("os").homedir()));
}

/** @type {(bytes: number, read: (start: number, end: number) => Promise<Uint8Array>) => import("./glue.js").Source} */
function inChunks(bytes, read) {
  const chunkBytes = 32 << 10;
  return { bytes, chunkBytes, chunk: (number) => read(number * chunkBytes, (number + 1) * chunkBytes) };
}

/** @type {(what: string, given: unknown, wanted?: string) => string} */
function text(what, given, wanted = "a string") {
  if (typeof given !== "string") {
    throw new TypeError(`${what} is ${wanted}, not ${given === null ? null : typeof given}`);
  }
  return given;
}

/** @type {(what: string, given: readonly unknown[]) => string[]} */
function texts(what, given) {
  if (!Array.isArray(given)) {
    throw new TypeError(`the ${what}s are an array, not ${typeof given}`);
  }
  return Array.from(given, (item) => text(`a ${what}`, item));
}

/** @type {(name: string, given: number) => number} */
function whole(name, given) {
  if (!Number.isSafeInteger(given) || given < 0) {
    throw new TypeError(`${name} is ${given}: give a whole number that is not negative`);
  }
  return given;
}

/** @param {api.Position | api.Game} given */
function gameOf(given) {
  const { start, moves } = given instanceof Object ? given : { start: given, moves: [] };
  return { start: text("a position", start), moves: texts("move", moves) };
}

/**
 * Plies run to the end of the game unless a value says otherwise.
 * @type {(value: any) => any}
 */
const valueOf = ({ distance, ...rest }) => (distance === "capture" ? { ...rest, distance } : rest);

/** @implements {api.Database} */
class Database {
  /** @type {Program | undefined} */
  #program;

  /**
   * @param {Program} program
   * @param {Pick<api.Database, "rules" | "kind" | "start">} about
   */
  constructor(program, { rules, kind, start }) {
    this.#program = program;
    this.rules = rules;
    this.kind = kind;
    this.start = start;
  }

  /** @type {Program["call"]} */
  #call(task, given) {
    if (!this.#program) {
      throw new MorrisError("closed", "the database is closed");
    }
    return this.#program.call(task, given);
  }

  /** @type {api.Database["probe"]} */
  async probe(position) {
    return (await this.probeMany([position]))[0];
  }

  /** @type {api.Database["probeMany"]} */
  async probeMany(positions) {
    return (await this.#call("probe", texts("position", positions))).map(valueOf);
  }

  /** @type {api.Database["moves"]} */
  async moves(position) {
    return (await this.#call("moves", { start: text("a position", position), moves: [] })).map(valueOf);
  }

  /** @type {api.Database["bestMove"]} */
  async bestMove(game, { level = "perfect", seed = Math.floor(Math.random() * 2 ** 32) } = {}) {
    return this.#call("choose", { ...gameOf(game), level: text("a level", level), seed: whole("seed", seed) });
  }

  /** @type {api.Database["legalMoves"]} */
  async legalMoves(game) {
    const { over, moves } = await this.#call("play", gameOf(game));
    return over ? [] : moves;
  }

  /** @type {api.Database["play"]} */
  async play(position, ...moves) {
    return (await this.#call("play", gameOf({ start: position, moves }))).position;
  }

  /** @type {api.Database["outcome"]} */
  async outcome(game) {
    const { over, winner = null, reason } = await this.#call("play", gameOf(game));
    return over ? { winner, reason } : null;
  }

  async close() {
    const program = this.#program;
    this.#program = undefined;
    await program?.call("close", {});
  }
}
