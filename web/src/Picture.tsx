// Keys and locks as SVG, one unit to a cell. Each kind of cell has a shape of its own, so that
// none is told by colour alone.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { usePage } from "./context";
import { type Grid, type Misfits, type Placement, type Puzzle, type Size, sizeOf } from "./solver";

/** The example in the puzzle's statement. */
export const SAMPLE: Puzzle = {
  key: [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 1],
  ],
  lock: [
    [1, 1, 1],
    [1, 1, 0],
    [1, 0, 1],
  ],
};

const SHAPES = {
  keyBump: <circle class="key-bump" cx=".5" cy=".5" r=".33" />,
  lockBump: <rect class="lock-bump" x=".05" y=".05" width=".9" height=".9" rx=".13" />,
  hole: <rect class="hole" x=".07" y=".07" width=".86" height=".86" rx=".12" />,
  clash: (
    <g class="clash">
      <rect x=".05" y=".05" width=".9" height=".9" rx=".13" />
      <path d="M.31.31l.38.38m0-.38l-.38.38" />
    </g>
  ),
  unfilled: <circle class="unfilled" cx=".5" cy=".5" r=".32" pathLength="16" />,
};

type Shape = keyof typeof SHAPES;

function at(row: number, col: number, shape: Shape) {
  return (
    <g key={`${shape} ${row} ${col}`} transform={`translate(${col} ${row})`}>
      {SHAPES[shape]}
    </g>
  );
}

function LockShape({ grid }: { grid: Grid }) {
  const [rows, cols] = sizeOf(grid);
  return (
    <>
      <rect class="lock-plate" x="-.06" y="-.06" width={cols + 0.12} height={rows + 0.12} rx=".2" />
      {grid.map((cells, row) => cells.map((bump, col) => at(row, col, bump ? "lockBump" : "hole")))}
    </>
  );
}

/** Its first corner is marked, to show how far it is turned. */
function KeyShape({ grid }: { grid: Grid }) {
  const [rows, cols] = sizeOf(grid);
  return (
    <>
      <rect class="key-plate" width={cols} height={rows} rx=".14" />
      <path class="key-corner" d="M0 .36V.14Q0 0 .14 0H.36z" />
      {grid.map((cells, row) =>
        cells.map((bump, col) =>
          bump ? (
            at(row, col, "keyBump")
          ) : (
            <circle key={col} class="key-hole" cx={col + 0.5} cy={row + 0.5} r=".045" />
          ),
        ),
      )}
    </>
  );
}

export function turnedSize(key: Grid, turns: number): Size {
  const [rows, cols] = sizeOf(key);
  return turns % 2 ? [cols, rows] : [rows, cols];
}

interface SceneProps {
  puzzle: Puzzle;
  placement: Placement;
  misfits: Misfits;
}

/** The key on the lock, whose top-left corner is the origin. */
export function Scene({ puzzle: { key, lock }, placement, misfits }: SceneProps) {
  const { turns, row, col } = placement;
  // Counted on past a full circle, so that the key always swings the short way round.
  const swung = useRef(turns);
  swung.current += ((turns - swung.current + 1) & 3) - 1;
  const [rows, cols] = sizeOf(key);
  const [height, width] = turnedSize(key, turns);
  const transform =
    `translate(${col + width / 2}px, ${row + height / 2}px) ` +
    `rotate(${swung.current * 90}deg) translate(${-cols / 2}px, ${-rows / 2}px)`;
  return (
    <>
      {/* The key's tint goes below the lock, whose colours it would muddy. */}
      <rect class="key key-tint" style={{ transform }} width={cols} height={rows} rx=".14" />
      <LockShape grid={lock} />
      <g class="key" style={{ transform }}>
        <KeyShape grid={key} />
      </g>
      {misfits.clashes.map((cell) => at(...cell, "clash"))}
      {misfits.unfilled.map((cell) => at(...cell, "unfilled"))}
    </>
  );
}

interface FrameProps {
  /** Top, left, bottom and right, in cells. */
  area: [number, number, number, number];
  label: string;
  children: ComponentChildren;
}

function Frame({ area: [top, left, bottom, right], label, children }: FrameProps) {
  const [height, width] = [bottom - top + 0.3, right - left + 0.3];
  const viewBox = `${left - 0.15} ${top - 0.15} ${width} ${height}`;
  return (
    <svg class="frame" viewBox={viewBox} style={{ "--cols": width }} role="img" aria-label={label}>
      {children}
    </svg>
  );
}

/** The key on the lock, in a frame that just holds both. */
export function InPlace({ puzzle, placement }: { puzzle: Puzzle; placement: Placement }) {
  const { solver, words } = usePage();
  const misfits = solver.misfits(puzzle, placement);
  const { turns, row, col } = placement;
  const [[height, width], [rows, cols]] = [turnedSize(puzzle.key, turns), sizeOf(puzzle.lock)];
  const [bottom, right] = [Math.max(rows, row + height), Math.max(cols, col + width)];
  return (
    <Frame
      area={[Math.min(row, 0), Math.min(col, 0), bottom, right]}
      label={`${words.placement(placement)}: ${words.misfits(misfits)}`}
    >
      <Scene puzzle={puzzle} placement={placement} misfits={misfits} />
    </Frame>
  );
}

/** What `lockfit show` draws: the key, the lock, and the key in its best place. */
export function Picture({ puzzle }: { puzzle: Puzzle }) {
  const { solver, words } = usePage();
  const { placements, nearest } = solver.solve(puzzle);
  const misfits = solver.misfits(puzzle, nearest);
  // The cells are as large as lets the three panels share a row.
  const [keySide, lockSide] = [puzzle.key.length, puzzle.lock.length];
  const inPlace = Math.max(lockSide, nearest.col + keySide) - Math.min(nearest.col, 0);
  const cells = keySide + lockSide + inPlace;
  const plain = (["key", "lock"] as const).map((part) => {
    const [grid, Shape] = [puzzle[part], part === "key" ? KeyShape : LockShape];
    const label = `${words[part]}: ${grid.map((row) => row.join(" ")).join("; ")}`;
    return (
      <div key={part}>
        <span>{words[part]}</span>
        <Frame area={[0, 0, ...sizeOf(grid)]} label={label}>
          <Shape grid={grid} />
        </Frame>
      </div>
    );
  });
  return (
    <figure class="picture" style={{ "--cells": cells }}>
      <div class="panels">
        {plain}
        <div>
          <span>{placements.length > 0 ? words.inPlace : words.nearestFit}</span>
          <InPlace key={JSON.stringify(puzzle)} puzzle={puzzle} placement={nearest} />
        </div>
      </div>
      <figcaption>
        <p>
          {!hasHoles(puzzle)
            ? words.openAlready
            : placements.length > 0
              ? words.opensAt(words.placement(nearest))
              : words.shutAt(words.placement(nearest), words.misfits(misfits))}
        </p>
        <Legend misfits={misfits} />
      </figcaption>
    </figure>
  );
}

export const hasHoles = ({ lock }: Puzzle) => lock.flat().includes(0);

/** Explains every shape, or with `misfits` only those in use. */
export function Legend({ misfits }: { misfits?: Misfits }) {
  const { words } = usePage();
  const shapes: Shape[] = ["keyBump", "lockBump", "hole"];
  if (misfits?.clashes.length !== 0) shapes.push("clash");
  if (misfits?.unfilled.length !== 0) shapes.push("unfilled");
  return (
    <ul class="legend">
      {shapes.map((shape) => (
        <li key={shape}>
          <svg viewBox="0 0 1 1" aria-hidden="true">
            {at(0, 0, shape)}
          </svg>
          {words.shapes[shape]}
        </li>
      ))}
    </ul>
  );
}
