// "make test-npm" runs these tests in a folder in which it has installed the package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const globalsBefore = Object.keys(globalThis);
const { MorrisError, open } = await import("morris-solver");

const root = resolve("../..");
const ending = "white d7 g7 g1 black d5 a4 g4 b";
const lossIn26 = { result: "loss", plies: 26 };

// The time-out turns a hang into a failure.
const run = (program, words, input) => execFileSync(program, words, { input, encoding: "utf8", stdio: "pipe", timeout: 300_000 });
const morris = (words, input) => run(join(root, "bin/morris"), words.split(" "), input);

let folders = 0;
function solved(flags) {
  const folder = `solved-${folders++}`;
  morris(`solve --db ${folder} ${flags}`);
  return folder;
}

const folder = solved("--men 3");
morris(`pack --db ${folder} --kind play --out standard.pack`);
const bytes = readFileSync("standard.pack");

/** Serves the pack by ranges. A fault may answer a request first, and then returns true. */
async function host(t, fault = () => false) {
  const server = createServer((request, response) => {
    if (!fault(response)) {
      const [first, last] = request.headers.range.match(/\d+/g).map((n) => Math.min(n, bytes.length - 1));
      response.writeHead(206, { "Content-Range": `bytes ${first}-${last}/${bytes.length}` }).end(bytes.subarray(first, last + 1));
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/standard.pack`;
}

const fails = (promise, code, message = /./) => assert.rejects(promise, (error) => {
  assert.ok(error instanceof MorrisError, error);
  assert.equal(error.code, code, error.message);
  assert.match(error.message, message);
  return true;
});

test("the manual prints what its comments say, and lets Node end", () => {
  for (const page of ["README.md", "docs/guide/javascript.md"]) {
    const script = [...readFileSync(join(root, page), "utf8").matchAll(/```js\n(.*?)```/gs)].map((found) => found[1]).join("");
    const want = [...script.matchAll(/console\.log\(.*\); +\/\/ (.*)/g)].map((found) => found[1]);
    assert.ok(want.length > 0);
    writeFileSync("example.mjs", script);
    assert.deepEqual(run(process.execPath, ["example.mjs"]).trimEnd().split("\n"), want);
  }
});

test("the package has the program's version", () => {
  const { version } = JSON.parse(readFileSync("node_modules/morris-solver/package.json", "utf8"));
  assert.ok(morris("--version").split(/[\s,]/).includes(version));
});

test("every kind of source opens, and no global is added", async (t) => {
  const padded = new Uint8Array([0, ...bytes, 0]);
  for (const source of [folder, "standard.pack", pathToFileURL("standard.pack"), await host(t), padded.subarray(1, -1), padded.buffer.slice(1, -1), new Blob([bytes])]) {
    const db = await open(source);
    assert.deepEqual([db.rules, db.start, await db.probe(ending)], ["standard", "........................ w 3 3", lossIn26]);
    await db.close();
    await fails(db.probe(ending), "closed");
  }
  assert.deepEqual(Object.keys(globalThis), globalsBefore);
});

for (const flags of ["--men 3", "--rules twelve --no-protection --fly-at 4 --blocked draws --men 3", "--draw-limit 9 --men 3"]) {
  test(`values and moves are the program's under ${flags}`, async () => {
    const path = solved(flags);
    const db = await open(path);
    const positions = [db.start];
    for (let seed = 0; positions.length < 100; seed++) {
      const move = await db.bestMove(positions.at(-1), { level: "beginner", seed });
      positions.push(move ? await db.play(positions.at(-1), move) : db.start);
    }
    const own = ({ result, plies, distance }) => ({ result, ...(distance && { plies }), ...(distance === "capture" && { distance }) });
    const answers = morris(`query --db ${path} --json -`, positions.join("\n")).trimEnd().split("\n").map((line) => JSON.parse(line));
    assert.deepEqual(await db.probeMany(positions), answers.map(own));
    for (const [i, position] of positions.entries()) {
      const moves = answers[i].moves ?? [];
      assert.deepEqual(await db.moves(position), moves.map((m) => ({ move: m.move, ...own(m) })));
      assert.deepEqual((await db.legalMoves(position)).sort(), moves.map((m) => m.move).sort());
      assert.equal(await db.outcome(position) === null, moves.length > 0);
    }
  });
}

test("a position that the database lacks is unknown, and only weaker levels guess", async () => {
  const [db, start] = [await open(bytes), "........................ w 9 9"];
  assert.deepEqual(await db.probe(start), { result: "unknown" });
  await fails(db.bestMove(start), "not-solved");
  const move = await db.bestMove(start, { level: "club", seed: 1 });
  assert.ok((await db.legalMoves(start)).includes(move));
  assert.equal(await db.bestMove(start, { level: "club", seed: 1 }), move);
});

test("a game knows repetition, and a capture may be owed", async () => {
  const db = await open(bytes);
  const round = ["a4-b4", "g1-d1", "b4-a4", "d1-g1"];
  assert.equal(await db.outcome({ start: ending, moves: round }), null);
  const repeated = { start: ending, moves: [...round, ...round] };
  assert.deepEqual([await db.outcome(repeated), await db.bestMove(repeated)], [{ winner: null, reason: "threefold repetition" }, null]);
  assert.deepEqual((await db.legalMoves(await db.play(ending, "a4-b4", "g1-a7"))).sort(), ["xb4", "xd5", "xg4"]);
});

test("a blocked side passes, and twelve men a side fill the board", async () => {
  const db = await open(solved("--rules wmd-2009 --blocked passes --full-board draws --endgames 4"));
  const blocked = "white a7 d7 g7 a4 black b4 d6 g4 a1 w";
  assert.deepEqual(await db.moves(blocked), [{ move: "pass", ...await db.probe(blocked) }]);
  assert.deepEqual([await db.bestMove(blocked), await db.bestMove(blocked, { level: "club" })], ["pass", "pass"]);
  assert.match(await db.play(blocked, "pass"), / b 0 0$/);
  await fails(db.play(ending, "pass"), "illegal-move");
  const almostFull = "WBWBWBWBWWBWBWBBWBWBWBW. b 0 1";
  assert.deepEqual(await db.probe(almostFull), { result: "draw" });
  assert.deepEqual(await db.outcome({ start: almostFull, moves: ["g1"] }), { winner: null, reason: "the board is full" });
});

test("bad arguments and bad files give errors, and the database goes on", async () => {
  const db = await open(bytes);
  await fails(db.probe("nonsense"), "invalid");
  await fails(db.probeMany([ending, ""]), "invalid", /^position 1: /);
  await fails(db.play(ending, "d7-a7"), "illegal-move");
  await fails(db.play(ending, "z9"), "illegal-move");
  await fails(db.bestMove(ending, { level: "master" }), "invalid");
  for (const call of [() => db.probe(), () => db.probeMany(ending), () => db.moves(7), () => db.outcome({ start: ending }), () => db.bestMove(ending, { seed: 0.5 }), () => open(), () => open(bytes, { cacheBytes: -1 })]) {
    await assert.rejects(call, TypeError);
  }
  assert.deepEqual(await db.probe(ending), lossIn26);
  mkdirSync("empty");
  await fails(open("empty"), "not-solved");
  await fails(open("none.pack"), "not-solved");
  await fails(open(new Uint8Array()), "corrupt");
  await fails(open(bytes.subarray(0, -1)), "corrupt");
});

test("a host that is busy or breaks off is asked again", async (t) => {
  const faults = [
    (response) => response.writeHead(429).end("busy"),
    (response) => response.writeHead(206, { "Content-Length": 1000 }).write("short", () => response.destroy()),
  ];
  const db = await open(await host(t, (response) => faults.shift()?.(response) !== undefined));
  assert.deepEqual([await db.probe(ending), faults], [lossIn26, []]);
  await fails(open(await host(t, (response) => response.writeHead(403).end())), "read-failed", /403/);
});
