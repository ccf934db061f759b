// The page's end of the worker. It imports nothing and runs first, so that the worker loads beside the page's other scripts.

/**
 * @typedef {{task: "request", method: string, url: string, body: ArrayBuffer} | {task: "manifest" | "store" | "forget"}} Question
 * @typedef {{progress: number} | {result: any} | {error: string} | {fatal: string}} Answer
 */

/** @type {{worker: Worker, death: Promise<never>, end: (reason: string) => void} | undefined} */
let current = start();

/** Starts a worker. Once it has failed, the next question starts another. */
function start() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {(reason: string) => void} */
  let end = () => {};
  /** @type {Promise<never>} */
  const death = new Promise((_, reject) => {
    end = (reason) => {
      worker.terminate();
      current = current?.worker === worker ? undefined : current;
      reject(new Error(reason));
    };
  });
  death.catch(() => {}); // it may come before any question
  worker.addEventListener("error", (event) => end(event.message ? "fault.stopped" : "fault.unreachable"));
  return { worker, death, end };
}

/**
 * Each question has a channel of its own for its answers. Any message back means that it is withdrawn.
 * @param {Question} question
 * @param {AbortSignal | null} [signal]
 * @param {(fraction: number) => void} [onProgress]
 * @returns {Promise<any>}
 */
export async function ask(question, signal, onProgress) {
  signal?.throwIfAborted();
  const { worker, death, end } = (current ??= start());
  const { port1: port, port2 } = new MessageChannel();
  const done = new AbortController();
  const answered = new Promise((resolve, reject) => {
    const withdraw = () => {
      port.postMessage(null);
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", withdraw, { signal: done.signal });
    port.onmessage = (/** @type {MessageEvent<Answer>} */ { data }) => {
      if ("progress" in data) {
        onProgress?.(data.progress);
      } else if ("result" in data) {
        resolve(data.result);
      } else if ("error" in data) {
        reject(new Error(data.error));
      } else {
        end(data.fatal);
      }
    };
  });
  worker.postMessage(question, [port2]);
  try {
    return await Promise.race([answered, death]);
  } finally {
    done.abort();
    port.close();
  }
}
