// Runs Morris in WebAssembly, for this package and for the static site. The other end is cmd/internal/wasm.

import { newGo } from "./wasm_exec.js";

/**
 * @typedef {object} Source A pack that comes in chunks. All but the last are of one size.
 * @property {number} bytes
 * @property {number} chunkBytes
 * @property {(number: number) => Promise<Uint8Array>} chunk
 */

/**
 * @typedef {object} Call One task for the program.
 * @property {string} task
 * @property {object} given
 * @property {(json: string) => void} answer
 * @property {(code: import("./index.js").ErrorCode, message: string) => void} fail
 * @property {() => void} [abort] The program sets it while it works on the task.
 */

export class MorrisError extends Error {
  name = "MorrisError";

  /**
   * @param {import("./index.js").ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * One of Node's modules, or nothing in a browser. An import would stop a bundler.
 * @type {(name: string) => any}
 */
export const nodeModule = (name) => Reflect.get(globalThis, "process")?.getBuiltinModule?.(name);

/**
 * Compiles the file morris.bin as it arrives, whatever type its host gives it.
 * @param {Response} file
 */
export function compile({ body }) {
  return WebAssembly.compileStreaming(new Response(body?.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } }));
}

/** A host may answer a range with the whole file, and Morris takes none that is larger than this. */
const smallFile = 1 << 20;

/**
 * The fetch with which Go reads a pack at a URL. It asks no more of another origin than to let anyone read.
 * @param {string} url
 * @param {{headers: Headers, signal: AbortSignal}} init
 */
async function fetchRange(url, { headers: asked, signal }) {
  const range = asked.get("Range") ?? "";
  // A browser's cache would let only one request for a file through at a time.
  const response = await fetch(url, { headers: { Range: range }, cache: "no-store", signal });
  const [{ status }, headers] = [response, new Headers(response.headers)];
  if (status !== 206 && !(status === 200 && Number(headers.get("Content-Length") ?? Infinity) <= smallFile)) {
    await response.body?.cancel();
    return new Response(null, { status, headers });
  }
  // Go would leave a rejection unhandled if the answer broke off in its hands, and that ends Node.
  const bytes = await response.arrayBuffer();
  if (status === 206 && !headers.has("Content-Range")) { // a browser hides it by default. The pack's checksums guard the guess
    const first = parseInt(range.slice("bytes=".length));
    headers.set("Content-Range", `bytes ${first}-${first + bytes.byteLength - 1}/*`);
  }
  return new Response(bytes, { status, headers });
}

/** What Go's runtime sees in place of the host's globals, to which it would add its own. */
function globals() {
  const node = nodeModule("process");
  return {
    Object, Array, Promise, Uint8Array, Date, TextEncoder, TextDecoder, Headers, AbortController, crypto, performance,
    fetch: fetchRange,
    fs: nodeModule("fs"),
    path: nodeModule("path"),
    process: node && { cwd: node.cwd, pid: node.pid, argv0: "morris" }, // Go would not use fetch under the name "node"
  };
}

/**
 * Go's timers must not keep Node running, as some outlast the task that set them.
 * @type {(work: () => void, milliseconds: number) => unknown}
 */
function setIdleTimeout(work, milliseconds) {
  const timer = /** @type {any} */ (setTimeout(work, milliseconds));
  return timer.unref?.() ?? timer;
}

/** A running copy of the program, which holds one database. */
export class Program {
  /** @type {(call: Call) => void} */
  #serve;
  /** @type {Set<(error: MorrisError) => void>} How to fail each call that is under way. */
  #pending = new Set();
  /** @type {MorrisError | undefined} */
  #fault;

  /** @param {WebAssembly.Module} module */
  static async start(module) {
    const { promise: serving, resolve: started } = withResolvers();
    const go = newGo({ ...globals(), started }, setIdleTimeout);
    const running = go.run(await WebAssembly.instantiate(module, go.importObject));
    return new Program(await Promise.race([serving, running]), running);
  }

  /**
   * @param {(call: Call) => void} serve
   * @param {Promise<void>} running
   */
  constructor(serve, running) {
    this.#serve = serve;
    const end = () => {
      const fault = (this.#fault = new MorrisError("internal", "Morris has stopped, perhaps for lack of memory."));
      this.#pending.forEach((fail) => fail(fault));
      throw fault;
    };
    /** The program ends only by a fault, and then this is rejected. */
    this.ended = running.then(end, end);
    this.ended.catch(() => {}); // each call reports it too
  }

  /**
   * @param {string} task The name of one in the Go program.
   * @param {object} given
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  async call(task, given, signal) {
    signal?.throwIfAborted();
    if (this.#fault) {
      throw this.#fault;
    }
    const { promise, resolve, reject } = withResolvers();
    /** @type {Call} */
    const call = { task, given, answer: resolve, fail: (code, message) => reject(new MorrisError(code, message)) };
    const abort = () => call.abort?.();
    const alive = setInterval(() => {}, 1 << 30); // keeps Node running while the task waits for one of Go's timers
    signal?.addEventListener("abort", abort);
    this.#pending.add(reject);
    try {
      this.#serve(call);
      return JSON.parse(await promise);
    } finally {
      this.#pending.delete(reject);
      signal?.removeEventListener("abort", abort);
      clearInterval(alive);
    }
  }
}

/**
 * Promise.withResolvers, which Node 20 lacks.
 * @returns {{promise: Promise<any>, resolve: (value: unknown) => void, reject: (error: Error) => void}}
 */
function withResolvers() {
  /** @type {any} */
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
}
