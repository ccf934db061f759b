// Only the type checker reads this file. It shows that index.d.ts catches a caller's mistakes.

import { open, type Value } from "../index.js";

const db = await open(new Uint8Array(), { cacheBytes: 1 << 20 });
export const value: Value = await db.probe(db.start);
export const move: string | null = await db.bestMove({ start: db.start, moves: ["d6"] }, { level: "club" });

// @ts-expect-error There is no such level.
await db.bestMove(db.start, { level: "master" });
// @ts-expect-error A draw has no plies.
value.plies.toFixed();
