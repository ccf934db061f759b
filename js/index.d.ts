/** Perfect values and moves for Nine Men's Morris, from a solved database. Begin with {@link open}. */

/** A position in any notation, such as "white d7 g7 g1 black d5 a4 g4 b". */
export type Position = string;

/** A position with the moves that have been played from it. Unlike a position, it can show a draw by repetition. */
export interface Game {
  start: Position;
  moves: readonly string[];
}

/** What a position is worth to the side to move. */
export interface Value {
  /** The end of the game with perfect play. It is "unknown" if the database does not hold the position. */
  result: "win" | "draw" | "loss" | "unknown";
  /** The plies to the end of the game. Absent for a draw, and where a pack leaves them out. */
  plies?: number;
  /** Present if the plies run to the next capture instead, where that comes before the end. */
  distance?: "capture";
}

/** A legal move, and its value for the side that plays it, the move itself counted. */
export interface ValuedMove extends Value {
  /** Such as "d6", "d6-d5", "b6xf2", "pass", or "xf2" where a capture is owed. */
  move: string;
}

export interface Outcome {
  /** Null for a draw. */
  winner: "white" | "black" | null;
  /** Such as "no legal move" or "threefold repetition". */
  reason: string;
}

export type Level = "beginner" | "casual" | "club" | "expert" | "perfect";

export interface MoveOptions {
  /** The default is "perfect". */
  level?: Level;
  /** A whole number that makes the choice repeatable. */
  seed?: number;
}

export interface Database {
  /** The name of the rules under which it was solved, such as "standard". */
  readonly rules: string;
  /** Which distances it has, such as "exact" or "play". */
  readonly kind: string;
  /** The empty board of the rules' own game, or else of the largest that it holds. */
  readonly start: Position;

  probe(position: Position): Promise<Value>;
  /** Much quicker than a loop. */
  probeMany(positions: readonly Position[]): Promise<Value[]>;
  /** Every legal move with its value, best first. */
  moves(position: Position): Promise<ValuedMove[]>;
  /** The move that Morris plays, or null once the game is over. Perfect play fails with "not-solved" rather than guess. */
  bestMove(game: Position | Game, options?: MoveOptions): Promise<string | null>;

  /** Every legal move, each with its captures. This and the next two read nothing of the database. */
  legalMoves(game: Position | Game): Promise<string[]>;
  /** The position after some moves, in plain form. A move that closes a mill and names no man leaves the capture owed. */
  play(position: Position, ...moves: string[]): Promise<Position>;
  /** How the game has ended, or null while it goes on. */
  outcome(game: Position | Game): Promise<Outcome | null>;

  /** Releases the files and the memory. Later calls fail with "closed". */
  close(): Promise<void>;
}

export interface OpenOptions {
  /** The room for decoded blocks. The default is 64 MiB. */
  cacheBytes?: number;
}

/** Opens a pack from its URL or its bytes. In Node it also takes the path of a pack or of a solved folder. */
export function open(source: string | URL | Blob | ArrayBuffer | ArrayBufferView, options?: OpenOptions): Promise<Database>;

export type ErrorCode = "invalid" | "illegal-move" | "not-solved" | "corrupt" | "read-failed" | "closed" | "internal";

/** Any failure that Morris reports. An argument of the wrong type gives a TypeError instead. */
export class MorrisError extends Error {
  constructor(code: ErrorCode, message: string);
  code: ErrorCode;
}
