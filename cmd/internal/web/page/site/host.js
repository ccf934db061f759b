// Fetches from the site's host, of which it asks no more than files and ranges of them.

/**
 * @typedef {object} PackFiles The files that hold the pack's bytes, one after another.
 * @property {string} id
 * @property {number} bytes
 * @property {number} file_bytes Of each but the last.
 */

/** @typedef {{pack: PackFiles, files: string[]}} Manifest What "morris site" wrote. */

export const root = new URL("../../", import.meta.url);
export const manifestName = "morris-site.json";

/** The pauses before each further try, in milliseconds. After the last, the page offers to try again. */
const pauses = [100, 400, 1600];
/** The longest pause that a host may ask for, and the longest that a range may take. */
const longestPause = 10_000;
const patience = 60_000;
/** A host may answer a range with the whole file. One of at most this size is taken. */
const smallFile = 4 << 20;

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

/** @returns {never} */
function unreachable() {
  throw new Transient("the site does not answer: check the network");
}

/**
 * @param {string} name
 * @param {RequestInit} init
 */
async function request(name, init) {
  const response = await fetch(new URL(name, root), init).catch(unreachable);
  const { ok, status, headers } = response;
  if (status === 408 || status === 429 || status >= 500) {
    const after = headers.get("Retry-After") ?? ""; // seconds, or a date
    throw Object.assign(new Transient(`the site answered ${status}: try again later`), { pause: 1000 * Number(after) || Date.parse(after) - Date.now() || 0 });
  }
  if (!ok) {
    throw new Error(`the site answered ${status} for ${name}: reload the page, in case the site has changed`);
  }
  return response;
}

/**
 * Fetches a whole file, or has the host confirm the browser's copy.
 * @param {string} name
 */
export const fetchFile = (name) => persist(() => request(name, { cache: "no-cache" }));

/** @returns {Promise<Manifest>} */
export const fetchManifest = async () => (await fetchFile(manifestName)).json();

/**
 * @param {string} name
 * @param {number} size Of the file.
 * @param {number} start
 * @param {number} end
 */
async function fetchRange(name, size, start, end) {
  // A browser's cache would let only one request for a file through at a time.
  const response = await request(name, { headers: { Range: `bytes=${start}-${end - 1}` }, cache: "no-store", signal: AbortSignal.timeout(patience) });
  const whole = response.status !== 206;
  if (whole && size > smallFile) {
    await response.body?.cancel();
    throw new Transient("the site's host does not send ranges of a file: it needs another host, or “morris site --split 1MB”");
  }
  const bytes = new Uint8Array(await response.arrayBuffer().catch(unreachable));
  if (bytes.length !== (whole ? size : end - start)) {
    throw new Transient(`${name} is cut short, or is not the site's own: copy the site to its host again`);
  }
  return whole ? bytes.subarray(start, end) : bytes;
}

/**
 * Fetches the pack's bytes from start up to end, from as many files as they lie in.
 * @param {PackFiles} pack
 * @param {number} start
 * @param {number} end
 */
export async function fetchBytes({ id, bytes, file_bytes: fileBytes }, start, end) {
  const data = new Uint8Array(end - start);
  const pieces = [];
  for (let file = Math.floor(start / fileBytes); file * fileBytes < end; file++) {
    const base = file * fileBytes;
    const [from, to] = [Math.max(start, base), Math.min(end, base + fileBytes)];
    const fetching = persist(() => fetchRange(`pack-${id}-${file}.bin`, Math.min(fileBytes, bytes - base), from - base, to - base));
    pieces.push(fetching.then((piece) => data.set(piece, from - start)));
  }
  await Promise.all(pieces);
  return data;
}
