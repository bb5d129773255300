import type { TargetedPointerEvent } from "preact";
import { useState } from "preact/hooks";
import { usePage } from "../context";
import { Legend, Scene, turnedSize } from "../Picture";
import { type Placement, type Puzzle, sizeOf } from "../solver";
import { ARROWS, clamp } from "./arrows";

/** Keeps the key on the lock, or just off it. */
export function withinReach({ key, lock }: Puzzle, { turns, row, col }: Placement): Placement {
  const [[height, width], [rows, cols]] = [turnedSize(key, turns), sizeOf(lock)];
  return { turns, row: clamp(row, -height, rows), col: clamp(col, -width, cols) };
}

interface Props {
  puzzle: Puzzle;
  placement: Placement;
  onMove: (placement: Placement) => void;
}

/** The key over the lock, to drag and turn. */
export function Stage({ puzzle, placement, onMove }: Props) {
  const { solver, words } = usePage();
  const misfits = solver.misfits(puzzle, placement);
  const fits = misfits.clashes.length + misfits.unfilled.length === 0;
  const { turns, row, col } = placement;

  /** From the pointer to the key's corner, while it is dragged, and the view's margin meanwhile. */
  const [grip, setGrip] = useState<{ x: number; y: number; margin: number }>();

  // Room for all that a large key could overhang would leave the cells tiny, so it comes as needed.
  const [[height, width], [rows, cols]] = [turnedSize(puzzle.key, turns), sizeOf(puzzle.lock)];
  const overhangs = [-row, -col, row + height - rows, col + width - cols];
  const margin = grip?.margin ?? Math.max(Math.min(Math.max(height, width), 3), ...overhangs);
  const side = Math.max(rows, cols) + 2 * margin + 0.6;

  const move = (to: Placement) => onMove(withinReach(puzzle, to));
  /** About the key's centre. */
  const turn = (by: number) => {
    const shift = Math.trunc((height - width) / 2);
    move({ turns: (turns + by) & 3, row: row + shift, col: col - shift });
  };

  const pointAt = (event: TargetedPointerEvent<SVGSVGElement>) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(
      event.currentTarget.getScreenCTM()?.inverse(),
    );

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = ARROWS[event.key];
    if (step) move({ turns, row: row + step[0], col: col + step[1] });
    // By its place on the keyboard, since a Korean layout calls it ㄱ.
    else if (event.code === "KeyR") turn(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  };

  return (
    <>
      <div
        class={fits ? "stage fits" : "stage"}
        role="application"
        tabIndex={0}
        aria-label={words.explore.stage}
        aria-describedby="stage-hint"
        onKeyDown={onKeyDown}
      >
        <svg
          viewBox={`${(cols - side) / 2} ${(rows - side) / 2} ${side} ${side}`}
          aria-hidden="true"
          onPointerDown={(event) => {
            if (event.button !== 0) return;
            const { x, y } = pointAt(event);
            setGrip({ x: col - x, y: row - y, margin });
            event.currentTarget.setPointerCapture(event.pointerId);
          }}
          onPointerMove={(event) => {
            if (!grip) return;
            const { x, y } = pointAt(event);
            const to = { row: Math.round(y + grip.y), col: Math.round(x + grip.x) };
            if (to.row !== row || to.col !== col) move({ turns, ...to });
          }}
          onLostPointerCapture={() => setGrip(undefined)}
          onDblClick={() => turn(1)}
        >
          <Scene puzzle={puzzle} placement={placement} misfits={misfits} />
        </svg>
      </div>
      <div class="answer">
        <p role="status" class="here">
          <strong class={fits ? "good" : undefined}>{words.misfits(misfits)}</strong>{" "}
          <span>{words.placement(placement)}</span>
        </p>
        <div class="buttons">
          <button aria-label={words.explore.turnBack} onClick={() => turn(-1)}>
            <TurnIcon flipped />
          </button>
          <button aria-label={words.explore.turnOn} onClick={() => turn(1)}>
            <TurnIcon /> {words.explore.turn}
          </button>
        </div>
      </div>
      <Legend />
      <p class="hint" id="stage-hint">
        {words.explore.stageHint}
      </p>
    </>
  );
}

function TurnIcon({ flipped }: { flipped?: boolean }) {
  return (
    <svg class="icon" viewBox="-8 -8 16 16" aria-hidden="true">
      <path
        d="M5.2 2A5.6 5.6 0 1 1 5-2.5M5.6-6.2v4h-4"
        transform={flipped ? "scale(-1 1)" : undefined}
      />
    </svg>
  );
}
