// The puzzle in Explore, with the steps that led to it.

import { addressOf, puzzleAt } from "../address";
import { SAMPLE } from "../Picture";
import type { Puzzle, Solver } from "../solver";
import { browserStore, tabStore } from "../storage";

export interface Drawing {
  /** Steps that are edits of one puzzle have the same `serial`. */
  steps: { address: string; serial: number }[];
  /** The step that is shown. Those after it were undone. */
  at: number;
}

const MOST_STEPS = 200;
const FIRST = { address: addressOf(SAMPLE), serial: 0 };

export const stepOf = ({ steps, at }: Drawing) => steps[at] ?? FIRST;

export function puzzleOf(drawing: Drawing, solver: Solver): Puzzle {
  const puzzle = puzzleAt(stepOf(drawing).address, solver);
  return puzzle && typeof puzzle !== "string" ? puzzle : SAMPLE;
}

export function withPuzzle(drawing: Drawing, puzzle: Puzzle, kind: "edited" | "new"): Drawing {
  const [last, address] = [stepOf(drawing), addressOf(puzzle)];
  if (address === last.address) return drawing;
  const step = { address, serial: kind === "new" ? Math.random() : last.serial };
  const steps = [...drawing.steps.slice(0, drawing.at + 1), step].slice(-MOST_STEPS);
  return { steps, at: steps.length - 1 };
}

/** One step back or forward, if there is one. */
export function stepped(drawing: Drawing, by: number): Drawing {
  return drawing.steps[drawing.at + by] ? { ...drawing, at: drawing.at + by } : drawing;
}

/** This tab's drawing, or in a new tab the last one of any. */
export function loadDrawing(): Drawing {
  const drawing = tabStore.getJson<Drawing>("drawing") ??
    browserStore.getJson<Drawing>("drawing") ?? { steps: [FIRST], at: 0 };
  tabStore.set("drawing", JSON.stringify(drawing));
  return drawing;
}

export function saveDrawing(drawing: Drawing) {
  for (const store of [tabStore, browserStore]) store.set("drawing", JSON.stringify(drawing));
}
