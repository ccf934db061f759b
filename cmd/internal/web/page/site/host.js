// Fetches from the site's host, of which it asks no more than files and ranges of them.
// The message of an error here names the text that the page shows for it.

/**
 * @typedef {object} PackFiles The files that hold the pack's bytes, one after another.
 * @property {string} id
 * @property {string} ending Of their names.
 * @property {number} bytes
 * @property {number} file_bytes Of each but the last.
 */

/** @typedef {{pack: PackFiles, files: Record<string, string>}} Manifest What "morris site" wrote: the files of the version, each with its digest. */

/** The folder of this version's files, whose name changes with any of them, and the site's own folder. */
export const version = new URL("../../", import.meta.url);
export const root = new URL("..", version);

/** The pauses before each further try, in milliseconds. After the last, the page offers to try again. */
const pauses = [100, 400, 1600];
/** The longest pause that a host may ask for. */
const longestPause = 10_000;
/** A host may answer a range with the whole file. One of at most this size is taken, and so many are kept in memory. */
const smallFile = 4 << 20;
const keptBytes = 64 << 20;

/** A fault that may pass. */
class Transient extends Error {
  /** The pause that the host asks for. */
  pause = 0;
}

/**
 * @template T
 * @param {() => Promise<T>} attempt
 */
async function persist(attempt) {
  for (let tries = 0; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Transient) || tries === pauses.length || error.pause > longestPause) {
        throw error;
      }
      const pause = Math.max(error.pause, pauses[tries] * (1 + Math.random() / 2));
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}

// A request may wait long behind the others, so none has a limit of its own. All are given up when the host has
// sent nothing for so many seconds, which double each time for the sake of a network that is only very slow.
let patience = 8;
let silence = 0;
/** @type {Set<AbortController>} */
const underWay = new Set();

setInterval(() => { // it counts ticks, since a long computation here is no silence of the host's
  silence = underWay.size > 0 ? silence + 1 : 0;
  if (silence >= patience) {
    [silence, patience] = [0, Math.min(2 * patience, 32)];
    underWay.forEach((request) => request.abort());
  }
}, 1000);

/** @param {Response} response */
function checkStatus({ ok, status, headers }) {
  if (status === 408 || status === 429 || status >= 500) {
    const after = headers.get("Retry-After") ?? ""; // seconds, or a date
    const fault = new Transient(status === 429 || status === 503 ? "fault.busy" : `fault.status ${status}`);
    throw Object.assign(fault, { pause: 1000 * Number(after) || Date.parse(after) - Date.now() || 0 });
  }
  if (!ok) {
    throw new Error(status === 404 || status === 416 ? "fault.changed" : `fault.status ${status}`);
  }
}

/**
 * @param {URL} url
 * @param {RequestInit} init
 * @param {(response: Response) => void} [check] Throws if the body is not wanted.
 */
async function download(url, init, check) {
  const request = new AbortController();
  /** @returns {never} */
  function unreachable() {
    throw new (request.signal.aborted ? Error : Transient)("fault.unreachable");
  }
  underWay.add(request);
  try {
    const response = await fetch(url, { ...init, signal: request.signal }).catch(unreachable);
    silence = 0;
    checkStatus(response);
    check?.(response);
    const reader = response.body?.getReader();
    const pieces = [];
    for (let read; (read = await reader?.read().catch(unreachable))?.value; silence = 0) {
      pieces.push(read.value);
    }
    const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
    pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
    return { response, bytes };
  } catch (error) {
    request.abort();
    throw error;
  } finally {
    underWay.delete(request);
  }
}

/**
 * Fetches a whole file of this version, or has the host confirm the browser's copy.
 * @param {string} name
 * @param {RequestInit} [init]
 */
export async function fetchFile(name, init = { cache: "no-cache" }) {
  const { response, bytes } = await persist(() => download(new URL(name, version), init));
  const type = response.headers.get("Content-Type") ?? "";
  if (type.startsWith("text/html")) { // some hosts send their first page for a file that they lack
    throw new Error("fault.changed");
  }
  return new Response(bytes, { headers: { "Content-Type": type } });
}

/** @returns {Promise<Manifest>} */
export const fetchManifest = async () => (await fetchFile("manifest.json")).json();

/** @type {Map<string, Promise<Uint8Array | undefined>>} The files that have come whole, or may be about to. The oldest first. */
const wholeFiles = new Map();
let ignoresRanges = false;

/**
 * @param {string} name
 * @param {number} size Of the file.
 * @param {number} start
 * @param {number} end
 * @returns {Promise<Uint8Array>} Those bytes, or else all of the file.
 */
async function askRange(name, size, start, end) {
  // A browser's cache would let only one request for a file through at a time.
  const { response, bytes } = await download(new URL(name, root), { headers: { Range: `bytes=${start}-${end - 1}` }, cache: "no-store" }, ({ status }) => {
    ignoresRanges = status !== 206;
    if (ignoresRanges && size > smallFile) {
      throw new Transient("fault.ranges");
    }
  });
  if (bytes.length !== (response.status === 206 ? end - start : size)) {
    throw new Transient("fault.changed");
  }
  return bytes;
}

/**
 * Asks a host that ignores ranges only once for all the ranges of a file.
 * @type {typeof askRange}
 */
async function fetchRange(name, size, start, end) {
  let bytes = wholeFiles.has(name) ? await wholeFiles.get(name) : undefined;
  if (!bytes) {
    const asking = persist(() => askRange(name, size, start, end));
    const whole = asking.then((answer) => (answer.length === size ? answer : undefined), () => undefined);
    keep(name, size, whole);
    bytes = await asking;
    keep(name, size, whole);
  }
  return bytes.length === size ? bytes.subarray(start, end) : bytes;
}

/** @type {(name: string, size: number, whole: Promise<Uint8Array | undefined>) => void} */
function keep(name, size, whole) {
  if (ignoresRanges) {
    wholeFiles.set(name, whole);
    if (wholeFiles.size * size > keptBytes) {
      wholeFiles.delete(wholeFiles.keys().next().value ?? "");
    }
  }
}

/** Lets go of what may be damaged. */
export const forgetFiles = () => wholeFiles.clear();

/**
 * Fetches the pack's bytes from start up to end, from as many files as they lie in.
 * @param {PackFiles} pack
 * @param {number} start
 * @param {number} end
 */
export async function fetchBytes({ id, ending, bytes, file_bytes: fileBytes }, start, end) {
  const data = new Uint8Array(end - start);
  const pieces = [];
  for (let file = Math.floor(start / fileBytes); file * fileBytes < end; file++) {
    const base = file * fileBytes;
    const [from, to] = [Math.max(start, base), Math.min(end, base + fileBytes)];
    const fetching = fetchRange(`pack-${id}-${file}${ending}`, Math.min(fileBytes, bytes - base), from - base, to - base);
    pieces.push(fetching.then((piece) => data.set(piece, from - start)));
  }
  await Promise.all(pieces);
  return data;
}
