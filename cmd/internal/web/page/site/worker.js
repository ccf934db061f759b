// The worker: it starts Morris in WebAssembly, and answers the questions of channel.js.

import { fetchFile, fetchManifest, root } from "./host.js";
import { Pack } from "./pack.js";
import { Store } from "./store.js";

/** @import { Answer, Question } from "./channel.js" */

/**
 * @typedef {object} Setting What the Go program in cmd/internal/site/worker finds when it starts.
 * @property {Pack} pack
 * @property {(serve: (call: Call) => void) => void} started
 * @property {(reason: string) => void} failed
 */

/**
 * @typedef {object} Call One request to that program.
 * @property {string} method
 * @property {string} url
 * @property {Uint8Array} body
 * @property {(status: number, type: string, text: string) => void} answer
 * @property {() => void} [abort] The program sets it while it works on the request.
 */

/** Compiles the program as it arrives, whatever type the host gives it. */
async function compile() {
  const { body } = await fetchFile("morris.bin");
  return WebAssembly.compileStreaming(new Response(body?.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } }));
}

async function open() {
  const manifest = await fetchManifest();
  return { manifest, pack: new Pack(manifest.pack, await Store.open(manifest.pack.id)) };
}

async function start() {
  const [module, { manifest, pack }] = await Promise.all([compile(), open(), import(new URL("wasm_exec.js", root).href)]);
  const go = new (Reflect.get(globalThis, "Go"))();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  /** @type {(call: Call) => void} */
  const serve = await new Promise((started, reject) => {
    /** @type {Setting} */
    const setting = { pack, started, failed: (reason) => reject(new Error(reason)) };
    Reflect.set(globalThis, "morris", setting);
    // The program ends only by a fault, such as a lack of memory. An error here reaches the page.
    go.run(instance).finally(() => setTimeout(() => reportError(new Error("Morris has stopped."))));
  }).catch(async (error) => {
    await pack.doubt(error.message);
    throw error;
  });
  return { manifest, pack, serve };
}

const starting = start();
starting.catch(() => {}); // the first question reports it

/**
 * @param {Question} question
 * @param {Awaited<typeof starting>} morris
 * @param {AbortSignal} signal
 * @param {(answer: Answer) => void} say
 * @returns {Promise<unknown>}
 */
async function answer(question, { manifest, pack, serve }, signal, say) {
  switch (question.task) {
    case "status":
      return { bytes: pack.bytes, files: manifest.files, stored: pack.stored };
    case "store":
      return pack.storeAll(signal, (progress) => say({ progress }));
    case "forget":
      return pack.store.clear();
    case "request":
  }
  /** @type {{status: number, type: string, text: string}} */
  const reply = await new Promise((resolve) => {
    /** @type {Call} */
    const call = { ...question, body: new Uint8Array(question.body), answer: (status, type, text) => resolve({ status, type, text }) };
    signal.addEventListener("abort", () => call.abort?.());
    serve(call);
  });
  if (reply.status === 500 && (await pack.doubt(reply.text))) {
    say({ fatal: reply.text.trim() }); // the program has the damaged bytes in its memory too
  }
  pack.store.save().catch(() => {}); // a game needs no storage
  return reply;
}

addEventListener("message", async ({ data, ports: [port] }) => {
  const withdrawn = new AbortController();
  port.onmessage = () => withdrawn.abort();
  const say = (/** @type {Answer} */ answer) => port.postMessage(answer);
  const morris = await starting.catch((error) => say({ fatal: error.message }));
  if (morris && !withdrawn.signal.aborted) {
    say(await answer(data, morris, withdrawn.signal, say).then((result) => ({ result }), (error) => ({ error: error.message })));
  }
  port.close();
});
