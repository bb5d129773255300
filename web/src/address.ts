// A puzzle in the address: `#explore/3x3-000100011/3x3-111110101`, the key first.
// The sizes are there so that a link which was cut short is never taken for another puzzle.

import { type Grid, type Part, type Puzzle, type Solver, sizeOf } from "./solver";

const EXPLORE = "#explore";

export const isExplore = (hash: string) => hash.startsWith(EXPLORE);

export function addressOf({ key, lock }: Puzzle): string {
  const text = (grid: Grid) => `${sizeOf(grid).join("x")}-${grid.flat().join("")}`;
  return `${EXPLORE}/${text(key)}/${text(lock)}`;
}

/** The puzzle in `hash`, or the part of it that is damaged, or null if it holds none. */
export function puzzleAt(hash: string, solver: Solver): Puzzle | Part | null {
  if (!isExplore(hash) || hash === EXPLORE) return null;
  const [, keyText, ...rest] = hash.split("/");
  const [key, lock] = [keyText, rest.join("/")].map((text = "") => {
    const [, rows, cols, cells] = /^([1-9]\d?)x([1-9]\d?)-([01]+)$/.exec(text) ?? [];
    if (cells?.length !== Number(rows) * Number(cols)) return null;
    const read = solver.read(cells.replace(new RegExp(`.{${cols}}`, "g"), "$&\n"));
    return "grid" in read ? read.grid : null;
  });
  return key ? (lock ? { key, lock } : "lock") : "key";
}
