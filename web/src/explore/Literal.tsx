import { useId, useLayoutEffect, useState } from "preact/hooks";
import { usePage } from "../context";
import type { Grid, Part, Refusal } from "../solver";
import { type Drawing, puzzleOf, withPuzzle } from "./drawing";
import { undoStep } from "./keys";
import { readPasted } from "./pasted";

interface Props {
  part: Part;
  grid: Grid;
  drawing: Drawing;
  onChange: (drawing: Drawing) => void;
}

interface Typed {
  text: string;
  refusal?: Refusal;
  /** The drawing before this run of typing, and what the text has made of it. */
  before: Drawing;
  after: Drawing;
}

/** A grid as text. A run of typing is one step, and none while its text is refused. */
export function Literal({ part, grid, drawing, onChange }: Props) {
  const { solver, words } = usePage();
  const id = useId();
  const [last, setTyped] = useState<Typed>();
  const typed = last?.after === drawing ? last : undefined;
  useLayoutEffect(() => setTyped(typed), [drawing]);

  const read = (text: string, isPaste: boolean) => {
    const before = (!isPaste && typed?.before) || drawing;
    const outcome = readPasted(text, part, solver);
    const isGrid = "grids" in outcome;
    const after = isGrid
      ? withPuzzle(before, { ...puzzleOf(before, solver), ...outcome.grids }, "new")
      : before;
    setTyped(isGrid && isPaste ? undefined : { text, before, after, ...outcome });
    onChange(after);
  };

  return (
    <>
      <textarea
        aria-label={words.explore.literal(part)}
        aria-invalid={Boolean(typed?.refusal)}
        aria-describedby={id}
        rows={3}
        spellcheck={false}
        autocapitalize="off"
        value={typed?.text ?? JSON.stringify(grid).replaceAll("],", "],\n ")}
        onInput={(event) => read(event.currentTarget.value, event.inputType === "insertFromPaste")}
        onBlur={() => typed?.refusal ?? setTyped(undefined)}
        onKeyDown={(event) => {
          // Refused text is no step of the drawing, so it is undone here.
          if (!typed?.refusal || undoStep(event) !== -1) return;
          event.preventDefault();
          setTyped(undefined);
        }}
      />
      <p id={id} class="refusal" aria-live="polite">
        {typed?.refusal && words.explore.refusal(typed.refusal)}
      </p>
    </>
  );
}
