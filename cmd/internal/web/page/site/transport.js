// The transport of a static site, which "morris site" puts in place of ../transport.js.
// A request goes to a worker that runs the server's own code.

import { ask } from "./channel.js";
import { offerToStore } from "./offline.js";

let offered = false;

/**
 * Does what fetch does, as far as the page needs.
 * @param {string} url
 * @param {RequestInit} [init]
 */
export async function send(url, { method = "GET", body, signal } = {}) {
  /** @type {{status: number, type: string, text: string}} */
  const { status, type, text } = await ask({ task: "request", method, url, body: await new Response(body).arrayBuffer() }, signal);
  if (!offered) {
    offered = true;
    offerToStore();
  }
  return new Response(text, { status, headers: { "Content-Type": type } });
}
