import { useMemo, useState } from "preact/hooks";
import { addressOf } from "../address";
import { usePage } from "../context";
import { Copy } from "../Copy";
import { hasHoles, InPlace, SAMPLE } from "../Picture";
import { type Part, type Placement, type Puzzle, sizeOf } from "../solver";
import { GridEditor } from "./GridEditor";
import { Stage, withinReach } from "./Stage";

interface Props {
  puzzle: Puzzle;
  /** The part of the link that could not be read. */
  damaged: Part | undefined;
  onEdit: (puzzle: Puzzle) => void;
}

export function Explore({ puzzle, damaged, onEdit }: Props) {
  const { solver, words } = usePage();
  const { placements, nearest } = useMemo(() => solver.solve(puzzle), [puzzle]);
  // Until the user takes hold of the key, it goes to its best place after each edit.
  const [held, setHeld] = useState<Placement>();
  const placement = held ? withinReach(puzzle, held) : nearest;

  const compare = ({ turns, row, col }: Placement) =>
    turns - placement.turns || row - placement.row || col - placement.col;
  const index = placements.findIndex((other) => compare(other) === 0);
  const previous = placements.findLast((other) => compare(other) < 0) ?? placements.at(-1);
  const next = placements.find((other) => compare(other) > 0) ?? placements[0];
  const opens = placements.length > 0;

  const takeRandom = () => {
    onEdit(solver.random(sizeOf(puzzle.key), sizeOf(puzzle.lock)));
    setHeld(undefined);
  };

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
          <div class="answer">
            <p role="status">
              <strong class={opens ? "good" : "bad"}>
                {opens ? words.explore.opens : words.explore.staysShut}
              </strong>{" "}
              <code>{String(opens)}</code>{" "}
              <span>
                {hasHoles(puzzle) ? words.explore.ways(placements.length) : words.explore.noHoles}
              </span>
            </p>
            {opens ? (
              <div class="stepper">
                <button aria-label={words.explore.previous} onClick={() => setHeld(previous)}>
                  ‹
                </button>
                <span>
                  {index < 0 ? "–" : index + 1} / {placements.length}
                </span>
                <button aria-label={words.explore.next} onClick={() => setHeld(next)}>
                  ›
                </button>
              </div>
            ) : (
              <button onClick={() => setHeld(undefined)}>{words.nearestFit}</button>
            )}
          </div>
          <Stage puzzle={puzzle} placement={placement} onMove={setHeld} />
        </section>
        <section class="card drawing" aria-label={words.explore.draw}>
          <div class="editors">
            {(["key", "lock"] as const).map((part) => (
              <GridEditor
                key={part}
                part={part}
                grid={puzzle[part]}
                onEdit={(grid) => onEdit({ ...puzzle, [part]: grid })}
              />
            ))}
          </div>
          <p class="hint">{words.explore.drawHint}</p>
          <div class="buttons">
            <button onClick={takeRandom}>{words.explore.random}</button>
            <Copy
              text={new URL(addressOf(puzzle), location.href).href}
              label={words.explore.share}
            />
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
