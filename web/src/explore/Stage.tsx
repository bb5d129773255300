import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { useState } from "preact/hooks";
import { usePage } from "../context";
import { Legend, Scene, turnedSize } from "../Picture";
import { type Misfits, type Placement, type Puzzle, sizeOf } from "../solver";
import { ARROWS, clamp, letterOf, useKeys } from "./keys";

export const fits = ({ clashes, unfilled }: Misfits) => clashes.length + unfilled.length === 0;

/** Keeps the key on the lock, or just off it. */
export function withinReach({ key, lock }: Puzzle, { turns, row, col }: Placement): Placement {
  const [[height, width], [rows, cols]] = [turnedSize(key, turns), sizeOf(lock)];
  return { turns, row: clamp(row, -height, rows), col: clamp(col, -width, cols) };
}

interface Props {
  puzzle: Puzzle;
  placement: Placement;
  onMove: (placement: Placement) => void;
  /** More buttons that place the key. */
  children: ComponentChildren;
}

/** The key over the lock, to drag and turn. */
export function Stage({ puzzle, placement, onMove, children }: Props) {
  const { solver, words } = usePage();
  const misfits = solver.misfits(puzzle, placement);
  const isOpen = fits(misfits);
  const { turns, row, col } = placement;

  /** During a drag: the way from the pointer to the key's corner, and how things were before. */
  const [grip, setGrip] = useState<{ x: number; y: number; margin: number; from: Placement }>();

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

  const letGo = () => {
    if (grip) onMove(grip.from);
    setGrip(undefined);
  };

  const pointAt = (event: TargetedPointerEvent<SVGSVGElement>) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(
      event.currentTarget.getScreenCTM()?.inverse(),
    );

  useKeys((event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if ((event.target as Element).matches("textarea, select")) return;
    const step = ARROWS[event.key];
    if (step) move({ turns, row: row + step[0], col: col + step[1] });
    else if (letterOf(event) === "R") turn(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  });

  return (
    <>
      <p role="status" class={isOpen ? "here open" : "here"}>
        <strong>{isOpen ? words.explore.opened : words.misfits(misfits)}</strong>{" "}
        <span>{words.placement(placement)}</span>
      </p>
      <div
        class={isOpen ? "stage fits" : "stage"}
        role="application"
        tabIndex={0}
        aria-label={words.explore.stage}
        aria-describedby="stage-hint"
      >
        <svg
          viewBox={`${(cols - side) / 2} ${(rows - side) / 2} ${side} ${side}`}
          aria-hidden="true"
          onPointerDown={(event) => {
            if (event.button !== 0) return;
            const { x, y } = pointAt(event);
            // A second finger is a pinch, and one beside the key scrolls the page.
            if (!event.isPrimary) return letGo();
            const isOnKey = x >= col && x <= col + width && y >= row && y <= row + height;
            if (event.pointerType !== "mouse" && !isOnKey) return;
            setGrip({ x: col - x, y: row - y, margin, from: placement });
            event.currentTarget.setPointerCapture(event.pointerId);
          }}
          onPointerMove={(event) => {
            if (!grip) return;
            const { x, y } = pointAt(event);
            const to = { row: Math.round(y + grip.y), col: Math.round(x + grip.x) };
            if (to.row !== row || to.col !== col) move({ turns, ...to });
          }}
          onTouchMove={(event) => grip && event.preventDefault()}
          onPointerCancel={letGo}
          onLostPointerCapture={() => setGrip(undefined)}
          onDblClick={() => turn(1)}
        >
          <Scene puzzle={puzzle} placement={placement} misfits={misfits} />
        </svg>
      </div>
      <div class="controls">
        <div class="buttons">
          <button aria-label={words.explore.turnBack} onClick={() => turn(-1)}>
            <TurnIcon flipped />
          </button>
          <button aria-label={words.explore.turnOn} onClick={() => turn(1)}>
            <TurnIcon /> {words.explore.turn}
          </button>
        </div>
        {children}
      </div>
      <Legend />
      <p class="hint for-mouse" id="stage-hint">
        {words.explore.stageHint.mouse}
      </p>
      <p class="hint for-touch">{words.explore.stageHint.touch}</p>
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
