import type { Cell } from "../solver";

/** The step that each arrow key makes. */
export const ARROWS: Partial<Record<string, Cell>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export const clamp = (value: number, least: number, most: number) =>
  Math.max(least, Math.min(value, most));
