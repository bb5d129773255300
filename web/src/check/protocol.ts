// What the page, its worker and the hunt in Rust tell each other. Times are in seconds.
//
// The hunt calls the solution directly, so an endless loop takes the worker with it. The page
// therefore keeps every reply. When one is overdue it ends the worker, adds a timeout, and starts
// another, whose hunt gets the kept replies again and so comes to the same point at once.
// To interrupt the worker would take shared memory, which GitHub Pages does not allow.

import type { Puzzle } from "../solver";
import type { PatternData } from "../words/pattern.ko";
import type { Runnable } from "./language";

export interface Job {
  /** Not compiled, since a module cannot go to another process. */
  solver: ArrayBuffer;
  pyodideUrl: string;
  code: string;
  language: Runnable;
  seed: number;
  replies: Reply[];
}

export type Outcome = { answer: boolean } | Symptom;
export type Symptom = { wrong: string } | { crash: string } | { timeout: number };

export interface Call {
  outcome: Outcome;
  /** The time in the solution's function. */
  took: number;
  /** Where it crashed or was stopped. */
  line?: number;
}

export interface Reply extends Call {
  /** `took`, and the time to give it fresh globals. */
  spent: number;
  printed: string;
}

/** The obstacles after which a worker is of no more use. */
export const BREAKDOWNS = ["stack", "memory", "download", "start", "internal"] as const;
type Breakdown = (typeof BREAKDOWNS)[number];

/** What keeps a solution from being judged. */
export interface Obstacle {
  kind:
    | "syntax"
    | "error"
    | "endless"
    | "noFunction"
    | "module"
    | "unsteady"
    | "unfinished"
    | Breakdown;
  /** The error's own text, the module's name, or the call that is unsteady. */
  text: string;
  line?: number;
}

export class Blocked extends Error {
  constructor(
    readonly obstacle: Obstacle,
    message = obstacle.text,
  ) {
    super(message);
  }
}

/** The browser's own limits, by what Chrome, Safari and Firefox throw at them. */
export function limitMet(error: unknown): "stack" | "memory" | undefined {
  const text = error instanceof Error || typeof error === "string" ? String(error) : "";
  if (/^(RangeError: Maximum call stack|InternalError: too much recursion)/.test(text))
    return "stack";
  if (/^(\w+Error: )?(out of memory|Array buffer allocation failed)/i.test(text)) return "memory";
}

/** A solution whose top level has run once, and has left a function to call. */
export interface Solution {
  /** The error of a top-level statement that was passed over. */
  passedOver?: string;
  /** Why a fault might be none of its own. */
  excuse?: Obstacle;
  /** Calls it with fresh globals. What it prints goes to `print`. Throws `Blocked`. */
  call(puzzle: Puzzle, limit: number, print?: (text: string) => void): Call;
  /** A statement that makes the call and prints the answer. */
  statement(literals: string): string;
}

export interface Fault {
  case: number;
  puzzle: Puzzle;
  opens: boolean;
  symptom: Symptom;
  patterns: Pattern[];
  /** Absent until the puzzle has been shrunk. */
  evidence?: { printed: string; line?: number; statement: string };
}

export interface Pattern {
  english: string;
  data: PatternData;
}

export interface Report {
  cases: number;
  planned: number;
  faults: Fault[];
  unconfirmed: number;
  cutShort: boolean;
  /** After a pass: each solver's mean time for the puzzles that were asked. */
  times?: Record<"solution" | "naive" | "lockfit", number>;
}

/** How far a check has come. */
export interface Progress {
  /** The share of Python that has arrived, until it runs. */
  download?: number;
  passedOver?: string;
  skippedTrials?: boolean;
  report?: Report;
  obstacle?: Obstacle;
  ended?: "done" | "stopped";
}

export type Message =
  | { progress: Progress }
  /** The user's code starts to run, and must be done within `limit`. */
  | { running: "topLevel" | "case"; limit: number }
  | { printed: string }
  | { reply: Reply };
