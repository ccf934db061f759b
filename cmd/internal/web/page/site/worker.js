// The worker: it starts Morris in WebAssembly, and answers the questions of channel.js.

import { fetchFile, fetchManifest, root } from "./host.js";
import { Pack } from "./pack.js";
import { Store } from "./store.js";

/** @import { Answer, Question } from "./channel.js" */

async function startProgram() {
  /** @type {Promise<typeof import("../../../../../js/glue.js")>} The JavaScript package's glue, which a site has beside the program. */
  const loading = import(new URL("glue.js", root).href);
  const [{ compile, Program }, file] = await Promise.all([loading, fetchFile("morris.bin")]);
  return Program.start(await compile(file));
}

async function open() {
  const manifest = await fetchManifest();
  return { manifest, pack: new Pack(manifest.pack, await Store.open(manifest.pack.id)) };
}

async function start() {
  const [program, { manifest, pack }] = await Promise.all([startProgram(), open()]);
  program.ended.catch(reportError); // which reaches the page
  await program.call("open", { source: pack }).catch(async (error) => {
    await pack.doubt(error.message);
    throw error;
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
    case "status":
      return { bytes: pack.bytes, files: manifest.files, stored: pack.stored };
    case "store":
      return pack.storeAll(signal, (progress) => say({ progress }));
    case "forget":
      return pack.store.clear();
    case "request":
  }
  /** @type {{status: number, type: string, text: string}} */
  const reply = await program.call("request", { ...question, body: new Uint8Array(question.body) }, signal);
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
