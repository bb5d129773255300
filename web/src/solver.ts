// The crate as WebAssembly. `src/bindings/page.rs` is the other side, and defines the messages.

export type Grid = number[][];
export type Cell = [row: number, col: number];
export type Size = [rows: number, cols: number];
export type Part = "key" | "lock";
export type Puzzle = Record<Part, Grid>;

export interface Placement {
  turns: number;
  row: number;
  col: number;
}

/** What keeps a placement from opening the lock. */
export interface Misfits {
  clashes: Cell[];
  unfilled: Cell[];
}

/** Why text is not a grid. Everything counts from 1. */
export type Refusal =
  | { kind: "syntax"; line: number; col: number; found: string | null; english: string }
  | { kind: "ragged"; row: number; found: number; expected: number }
  | { kind: "size"; rows: number; cols: number }
  | { kind: "unpaired" }
  | { kind: "other"; english: string };

export const MAX_SIDE = 20;

export const sizeOf = (grid: Grid): Size => [grid.length, grid[0]?.length ?? 0];

/** JSON would carry half of a surrogate pair, which is no text to Rust. */
const wellFormed = (text: string) => text.replace(/\p{Cs}/gu, "\ufffd");

export class Solver {
  #exports!: { memory: WebAssembly.Memory; serve(): void };
  /** The JSON that Rust will take next. */
  #outgoing = new Uint8Array();
  #onMessage: (message: never) => unknown = () => null;

  private constructor(readonly bytes: ArrayBuffer) {}

  static async start(wasm: ArrayBuffer): Promise<Solver> {
    const solver = new Solver(wasm);
    const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
    const bytes = (at: number, length: number) =>
      new Uint8Array(solver.#exports.memory.buffer, at, length);
    const page = {
      exchange(at: number, length: number) {
        const reply = solver.#onMessage(JSON.parse(decoder.decode(bytes(at, length))) as never);
        solver.#outgoing = encoder.encode(JSON.stringify(reply ?? null));
        return solver.#outgoing.length;
      },
      take: (at: number) => bytes(at, solver.#outgoing.length).set(solver.#outgoing),
      milliseconds: () => performance.now(),
    };
    solver.#exports = (await WebAssembly.instantiate(wasm, { page })).instance.exports as never;
    return solver;
  }

  /** Has Rust serve `request`. `reply` answers whatever it asks meanwhile. */
  call<Result>(request: object, reply?: (question: never) => unknown): Result {
    let result!: Result;
    this.#onMessage = (message: "request" | { result: Result } | { other: never }) => {
      if (message === "request") return request;
      if ("result" in message) result = message.result;
      else return reply?.(message as never);
    };
    this.#exports.serve();
    return result;
  }

  read(text: string): { grid: Grid } | { refusal: Refusal } {
    return this.call({ read: { text: wellFormed(text), most: MAX_SIDE } });
  }

  /** The code without its own calls of `solution`, if it has any. */
  withoutTrials(code: string): string | null {
    return this.call({ withoutTrials: wellFormed(code) });
  }

  /** Every placement that opens the lock, and the first of those or else the nearest miss. */
  solve(puzzle: Puzzle): { placements: Placement[]; nearest: Placement } {
    return this.call({ solve: puzzle });
  }

  misfits(puzzle: Puzzle, placement: Placement): Misfits {
    return this.call({ misfits: { ...puzzle, placement } });
  }

  random(key: Size, lock: Size): Puzzle {
    return this.call({ random: { key, lock, seed: Math.floor(Math.random() * 2 ** 32) } });
  }
}
