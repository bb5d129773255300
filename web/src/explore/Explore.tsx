import { useMemo, useState } from "preact/hooks";
import { usePage } from "../context";
import { Copy } from "../Copy";
import { hasHoles, InPlace, SAMPLE } from "../Picture";
import { type Part, type Placement, type Puzzle, sizeOf, type Solver } from "../solver";
import { type Drawing, puzzleOf, stepOf, stepped, withPuzzle } from "./drawing";
import { GridEditor } from "./GridEditor";
import { undoStep, useKeys } from "./keys";
import { Literal } from "./Literal";
import { fits, Stage, withinReach } from "./Stage";

interface Props {
  drawing: Drawing;
  /** The part of the link that could not be read. */
  damaged: Part | undefined;
  onChange: (drawing: Drawing) => void;
}

/** Where the key starts: at the lock's corner, or else as near as leaves something to solve. */
function unsolved(puzzle: Puzzle, solver: Solver): Placement {
  const corner = { turns: 0, row: 0, col: 0 };
  const tries = Array.from({ length: puzzle.lock.length + 1 }, (_, row) => ({ ...corner, row }));
  return tries.find((placement) => !fits(solver.misfits(puzzle, placement))) ?? corner;
}

export function Explore({ drawing, damaged, onChange }: Props) {
  const { solver, words } = usePage();
  const { address, serial } = stepOf(drawing);
  const puzzle = useMemo(() => puzzleOf(drawing, solver), [address]);
  const { placements, nearest } = useMemo(() => solver.solve(puzzle), [puzzle]);
  // An edit leaves the key where it is, and a new puzzle does not.
  const start = useMemo(() => unsolved(puzzle, solver), [serial]);
  const [held, setHeld] = useState<{ start: Placement; now: Placement }>();
  const placement = withinReach(puzzle, held?.start === start ? held.now : start);
  const move = (now: Placement) => setHeld({ start, now });

  const compare = ({ turns, row, col }: Placement) =>
    turns - placement.turns || row - placement.row || col - placement.col;
  const index = placements.findIndex((other) => compare(other) === 0);
  const previous =
    placements.findLast((other) => compare(other) < 0) ?? placements.at(-1) ?? nearest;
  const next = placements.find((other) => compare(other) > 0) ?? nearest;
  const opens = placements.length > 0;

  const takeRandom = () => {
    const random = solver.random(sizeOf(puzzle.key), sizeOf(puzzle.lock));
    onChange(withPuzzle(drawing, random, "new"));
  };

  // In place of the browser's own Undo, which knows only of what was typed.
  useKeys((event) => {
    const by = undoStep(event);
    if (!by) return;
    event.preventDefault();
    onChange(stepped(drawing, by));
  });

  return (
    <>
      <h1>{words.explore.title}</h1>
      <p class="lead">{words.explore.lead}</p>
      {damaged && (
        <p class="notice" role="alert">
          {words.explore.damaged(damaged)}
        </p>
      )}
      <div class="explore">
        <section class="card trial" aria-label={words.explore.stage}>
          <Stage puzzle={puzzle} placement={placement} onMove={move}>
            <div class="stepper">
              {placements.length > 1 && (
                <button aria-label={words.explore.previous} onClick={() => move(previous)}>
                  ‹
                </button>
              )}
              <button onClick={() => move(nearest)}>
                {opens ? words.explore.showAnswer : words.explore.showNearest}
              </button>
              {placements.length > 1 && (
                <button aria-label={words.explore.next} onClick={() => move(next)}>
                  ›
                </button>
              )}
            </div>
          </Stage>
          <p class="answer" role="status">
            <strong class={opens ? "good" : "bad"}>
              {opens ? words.explore.opens : words.explore.staysShut}
            </strong>{" "}
            <span>
              <code>{String(opens)}</code>{" "}
              {hasHoles(puzzle)
                ? words.explore.ways(placements.length, index + 1)
                : words.explore.noHoles}
            </span>
          </p>
        </section>
        <section class="card drawing" aria-label={words.explore.draw}>
          <div class="editors">
            {(["key", "lock"] as const).map((part) => (
              <GridEditor
                key={part}
                part={part}
                grid={puzzle[part]}
                onEdit={(grid) =>
                  onChange(withPuzzle(drawing, { ...puzzle, [part]: grid }, "edited"))
                }
              >
                <Literal part={part} grid={puzzle[part]} drawing={drawing} onChange={onChange} />
              </GridEditor>
            ))}
          </div>
          <p class="hint for-mouse">{words.explore.drawHint.mouse}</p>
          <p class="hint for-touch">{words.explore.drawHint.touch}</p>
          <div class="buttons">
            {[-1, 1].map((by) => (
              <button
                key={by}
                aria-disabled={stepped(drawing, by) === drawing}
                onClick={() => onChange(stepped(drawing, by))}
              >
                {by < 0 ? words.explore.undo : words.explore.redo}
              </button>
            ))}
            <button onClick={takeRandom}>{words.explore.random}</button>
            <Copy text={new URL(address, location.href).href} label={words.explore.share} />
          </div>
        </section>
      </div>
      <Rules />
    </>
  );
}

/** One for each of `words.rules`. */
const ILLUSTRATIONS = [
  { puzzle: SAMPLE, placement: { turns: 0, row: 0, col: 2 } },
  {
    puzzle: { ...SAMPLE, key: SAMPLE.key.with(2, [1, 1, 1]) },
    placement: { turns: 1, row: 1, col: 1 },
  },
  { puzzle: SAMPLE, placement: { turns: 1, row: 1, col: 1 } },
];

function Rules() {
  const { words } = usePage();
  return (
    <section class="rules">
      <h2>{words.rulesTitle}</h2>
      <ol>
        {ILLUSTRATIONS.map((illustration, index) => (
          <li key={index} class="card">
            <InPlace {...illustration} />
            <div>
              <h3>{words.rules[index]?.title}</h3>
              <p>{words.rules[index]?.text}</p>
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}
