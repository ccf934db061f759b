// The worker: it starts Morris in WebAssembly, and answers the questions of channel.js.

import { storedCopy } from "./copy.js";
import { fetchFile, fetchManifest, version } from "./host.js";
import { Pack } from "./pack.js";
import { Store } from "./store.js";

/** @import { Answer, Question } from "./channel.js" */

async function startProgram() {
  /** @type {Promise<typeof import("../../../../../js/glue.js")>} The JavaScript package's glue, which a site has beside the program. */
  const loading = import(new URL("glue.js", version).href);
  const [{ compile, Program }, file] = await Promise.all([loading, fetchFile("morris.bin")]);
  return Program.start(await compile(file));
}

async function open() {
  const manifest = await fetchManifest();
  const stored = (await storedCopy().catch(() => undefined))?.pack.id;
  if (stored !== manifest.pack.id) { // the stored copy leaves a newer pack alone, which the user may have begun to store
    Store.deleteAllBut(manifest.pack.id, stored).catch(() => {}); // the browser may forbid storage
  }
  return { manifest, pack: new Pack(manifest.pack, await Store.open(manifest.pack.id)) };
}

async function start() {
  const [program, { manifest, pack }] = await Promise.all([startProgram(), open()]);
  program.ended.catch(reportError); // which reaches the page
  await program.call("open", { source: pack }).catch(async (error) => {
    throw (await pack.doubt(error.message)) ? new Error("fault.damaged") : error;
  });
  return { manifest, pack, program };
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
async function answer(question, { manifest, pack, program }, signal, say) {
  switch (question.task) {
    case "manifest":
      return manifest;
    case "store":
      return pack.storeAll(signal, (progress) => say({ progress }));
    case "forget":
      return pack.store.clear();
    case "request":
  }
  /** @type {{status: number, type: string, text: string}} */
  const reply = await program.call("request", { ...question, body: new Uint8Array(question.body) }, signal);
  if (reply.status === 500 && (await pack.doubt(reply.text))) {
    say({ fatal: "fault.damaged" }); // the program has the damaged bytes in its memory too
  }
  pack.store.save().catch(() => {}); // a game needs no storage
  return reply;
}

addEventListener("message", async ({ data, ports: [port] }) => {
  const withdrawn = new AbortController();
  port.onmessage = () => withdrawn.abort();
  const say = (/** @type {Answer} */ answer) => port.postMessage(answer);
  const morris = await starting.catch((error) => say({ fatal: error instanceof TypeError ? "fault.unreachable" : error.message }));
  if (morris && !withdrawn.signal.aborted) {
    say(await answer(data, morris, withdrawn.signal, say).then((result) => ({ result }), (error) => ({ error: error.code === "internal" ? "fault.stopped" : error instanceof DOMException ? "fault.room" : error.message })));
  }
  port.close();
});
