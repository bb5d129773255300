import type { TargetedPointerEvent } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { usePage } from "../context";
import { type Cell, type Grid, MAX_SIDE, type Part, type Refusal, sizeOf } from "../solver";
import { ARROWS, clamp } from "./arrows";

interface Props {
  part: Part;
  grid: Grid;
  onEdit: (grid: Grid) => void;
}

/** A key or a lock: its sides, its cells and its literal. */
export function GridEditor({ part, grid, onEdit }: Props) {
  const { words } = usePage();
  const size = sizeOf(grid);
  // Each of a run of resizes starts from the same grid, so that cells cut off come back.
  const resized = useRef({ from: grid, to: grid });

  const resize = (axis: number, side: number) => {
    const from = resized.current.to === grid ? resized.current.from : grid;
    const [rows = 0, cols = 0] = size.with(axis, side);
    const blank = part === "key" ? 0 : 1;
    const to = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => from[row]?.[col] ?? blank),
    );
    resized.current = { from, to };
    onEdit(to);
  };

  const sides = size.map((side, axis) => (
    <select
      key={axis}
      aria-label={words.explore.side(part, axis)}
      value={side}
      onChange={(event) => resize(axis, Number(event.currentTarget.value))}
    >
      {Array.from({ length: MAX_SIDE }, (_, index) => (
        <option key={index}>{index + 1}</option>
      ))}
    </select>
  ));

  return (
    <div class={Math.max(...size) > 6 ? "grid-editor large" : "grid-editor"}>
      <div class="heading">
        <h2>{words[part]}</h2>
        <span>
          {sides[0]} × {sides[1]}
        </span>
      </div>
      <Cells part={part} grid={grid} onEdit={onEdit} />
      <Literal part={part} grid={grid} onEdit={onEdit} />
    </div>
  );
}

function Cells({ part, grid, onEdit }: Props) {
  const { words } = usePage();
  const [rows, cols] = sizeOf(grid);
  const inside = ([row, col]: Cell): Cell => [clamp(row, 0, rows - 1), clamp(col, 0, cols - 1)];
  // The grid is one stop for Tab, and the arrows move within it.
  const [focus, setFocus] = useState<Cell>([0, 0]);
  const [focusRow, focusCol] = inside(focus);
  const stroke = useRef<{ last: Cell; value: number }>(undefined);

  const flipped = ([row, col]: Cell) => (grid[row]?.[col] ? 0 : 1);
  /** Paints a line, since a quick pointer skips cells. */
  const paint = (from: Cell, to: Cell, value: number) => {
    const [down, right] = [to[0] - from[0], to[1] - from[1]];
    const steps = Math.max(Math.abs(down), Math.abs(right), 1);
    const painted = grid.map((row) => [...row]);
    for (let step = 0; step <= steps; step++) {
      const row = painted[from[0] + Math.round((down * step) / steps)];
      row?.splice(from[1] + Math.round((right * step) / steps), 1, value);
    }
    onEdit(painted);
  };

  const cellAt = ({ currentTarget, clientX, clientY }: TargetedPointerEvent<HTMLElement>) => {
    const { top, left, height, width } = currentTarget.getBoundingClientRect();
    const [down, right] = [(clientY - top) / height, (clientX - left) / width];
    return inside([Math.floor(down * rows), Math.floor(right * cols)]);
  };

  return (
    <div class="cells-room">
      <div
        class={`cells of-${part}`}
        style={{ "--rows": rows, "--cols": cols }}
        role="grid"
        aria-label={words[part]}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          const cell = cellAt(event);
          stroke.current = { last: cell, value: flipped(cell) };
          event.currentTarget.setPointerCapture(event.pointerId);
          paint(cell, cell, flipped(cell));
        }}
        onPointerMove={(event) => {
          const cell = cellAt(event);
          if (!stroke.current || String(cell) === String(stroke.current.last)) return;
          paint(stroke.current.last, cell, stroke.current.value);
          stroke.current.last = cell;
        }}
        onPointerUp={() => (stroke.current = undefined)}
        onPointerCancel={() => (stroke.current = undefined)}
        onKeyDown={(event) => {
          const step = ARROWS[event.key];
          if (!step || event.altKey) return;
          event.preventDefault();
          const [row, col] = inside([focusRow + step[0], focusCol + step[1]]);
          event.currentTarget.querySelectorAll("button")[row * cols + col]?.focus();
        }}
      >
        {grid.map((cells, row) => (
          <div key={row} role="row">
            {cells.map((bump, col) => (
              <div key={col} role="gridcell">
                <button
                  aria-label={words.explore.cell(row, col)}
                  aria-pressed={bump === 1}
                  tabIndex={row === focusRow && col === focusCol ? 0 : -1}
                  onFocus={() => setFocus([row, col])}
                  // A click by a pointer has painted already.
                  onClick={({ detail }) => {
                    if (detail === 0) paint([row, col], [row, col], 1 - bump);
                  }}
                />
              </div>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

function Literal({ part, grid, onEdit }: Props) {
  const { solver, words } = usePage();
  const id = useId();
  // What was typed stays as it is, until the grid is changed by other means.
  const [typed, setTyped] = useState<{ text: string; grid: Grid; refusal?: Refusal }>();
  const draft = typed?.grid === grid ? typed : undefined;

  const read = (text: string) => {
    const outcome = solver.read(text);
    setTyped({ text, grid, ...outcome });
    if ("grid" in outcome) onEdit(outcome.grid);
  };

  return (
    <>
      <textarea
        aria-label={words.explore.literal(part)}
        aria-invalid={Boolean(draft?.refusal)}
        aria-describedby={id}
        rows={3}
        spellcheck={false}
        autocapitalize="off"
        value={draft?.text ?? JSON.stringify(grid).replaceAll("],", "],\n ")}
        onInput={(event) => read(event.currentTarget.value)}
      />
      <p id={id} class="refusal" aria-live="polite">
        {draft?.refusal && words.explore.refusal(draft.refusal)}
      </p>
    </>
  );
}
