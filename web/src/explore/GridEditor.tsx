import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import { usePage } from "../context";
import { type Cell, type Grid, MAX_SIDE, type Part, sizeOf } from "../solver";
import { ARROWS, clamp } from "./keys";

interface Props {
  part: Part;
  grid: Grid;
  onEdit: (grid: Grid) => void;
}

/** A key or a lock: its sides and its cells. */
export function GridEditor({
  part,
  grid,
  onEdit,
  children,
}: Props & { children: ComponentChildren }) {
  const { words } = usePage();
  const size = sizeOf(grid);
  // Each of a run of resizes starts from the same grid, so that cells cut off come back.
  const resized = useRef({ from: grid, to: grid });

  const resize = (axis: number, side: number) => {
    const from = resized.current.to.join(" ") === grid.join(" ") ? resized.current.from : grid;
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
      {children}
    </div>
  );
}

interface Stroke {
  grid: Grid;
  last: Cell;
  value: number;
}

/** Paints a line, since a quick mouse skips cells. */
function painted(grid: Grid, from: Cell, to: Cell, value: number): Grid {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.max(Math.abs(down), Math.abs(right), 1);
  const copy = grid.map((row) => [...row]);
  for (let step = 0; step <= steps; step++) {
    const row = copy[from[0] + Math.round((down * step) / steps)];
    row?.splice(from[1] + Math.round((right * step) / steps), 1, value);
  }
  return copy;
}

/** Only a mouse paints. A finger scrolls and zooms as anywhere else, and its tap is a click. */
function Cells({ part, grid, onEdit }: Props) {
  const { words } = usePage();
  const [rows, cols] = sizeOf(grid);
  const inside = ([row, col]: Cell): Cell => [clamp(row, 0, rows - 1), clamp(col, 0, cols - 1)];
  // The grid is one stop for Tab, and the arrows move within it.
  const [focus, setFocus] = useState<Cell>([0, 0]);
  const [focusRow, focusCol] = inside(focus);
  // A stroke becomes an edit only when it ends, so that nothing else moves under the mouse.
  // A ref has it too, since a quick click can end before its start is rendered.
  const [shown, show] = useState<Stroke>();
  const stroke = useRef<Stroke>(undefined);
  const setStroke = (next?: Stroke) => show((stroke.current = next));
  const byMouse = useRef(false);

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
          byMouse.current = event.pointerType === "mouse";
          if (!byMouse.current || event.button !== 0) return;
          const last = cellAt(event);
          const value = grid[last[0]]?.[last[1]] ? 0 : 1;
          setStroke({ grid: painted(grid, last, last, value), last, value });
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={(event) => {
          const [now, last] = [stroke.current, cellAt(event)];
          if (!now || String(last) === String(now.last)) return;
          setStroke({ ...now, grid: painted(now.grid, now.last, last, now.value), last });
        }}
        onPointerUp={() => {
          if (!stroke.current) return;
          onEdit(stroke.current.grid);
          setStroke();
          // The arrow keys go on moving the key, for all but those who came here by Tab.
          (document.activeElement as HTMLElement | null)?.blur();
        }}
        onPointerCancel={() => setStroke()}
        onKeyDown={(event) => {
          const step = ARROWS[event.key];
          if (!step || event.altKey) return;
          event.preventDefault();
          const [row, col] = inside([focusRow + step[0], focusCol + step[1]]);
          event.currentTarget.querySelectorAll("button")[row * cols + col]?.focus();
        }}
      >
        {(shown?.grid ?? grid).map((cells, row) => (
          <div key={row} role="row">
            {cells.map((bump, col) => (
              <div key={col} role="gridcell">
                <button
                  aria-label={words.explore.cell(row, col)}
                  aria-pressed={bump === 1}
                  tabIndex={row === focusRow && col === focusCol ? 0 : -1}
                  onFocus={() => setFocus([row, col])}
                  onClick={({ detail }) => {
                    const hasPainted = byMouse.current && detail > 0;
                    if (!hasPainted) onEdit(painted(grid, [row, col], [row, col], 1 - bump));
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
