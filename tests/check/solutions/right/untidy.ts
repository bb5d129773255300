// Right, but it prints, imports, exports and keeps a global.
import { strictEqual as equal } from "node:assert";

type Cell = 0 | 1;
type Grid = readonly (readonly Cell[])[];
let found: boolean = false;

const turned = (key: Grid): Grid => key.map((_, r) => key.map((row) => row[r]).reverse());

export default function solution(key: Grid, lock: Grid): boolean {
  console.log("true 1");
  equal(key.length, key[0]!.length);
  for (let turn = 0; turn < 4; turn++, key = turned(key)) {
    for (let top = -key.length; top < lock.length; top++) {
      for (let left = -key.length; left < lock.length; left++) {
        const over = (r: number, c: number) => key[r - top]?.[c - left] ?? 0;
        found ||= lock.every((row, r) => row.every((cell, c) => cell !== over(r, c)));
      }
    }
  }
  return found;
}
