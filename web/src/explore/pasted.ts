// What is typed or pasted into a grid's box: a grid, with or without its name, or both grids.

import type { Part, Puzzle, Refusal, Solver } from "../solver";

const NAME = String.raw`(?:(?:const|let|var|val|int\[\]\[\])\s+)?"?(key|lock)"?\s*[=:]\s*`;
const LITERAL = String.raw`([[{]\s*[[{][^=:;]*?[\]}][\s,]*[\]}])`;
const GRID = `(?:${NAME})?${LITERAL}`;
/** The site's table of examples has the answer after the grids. */
const GRIDS = new RegExp(
  String.raw`^(?:solution\(\s*)?${GRID}(?:[\s,;]*${GRID})?[\s,;)]*(?:true|false)?$`,
  "i",
);
/** Far more than two of the largest grids need. Matching a longer text could take long. */
const LONGEST = 20_000;

export function readPasted(
  text: string,
  box: Part,
  solver: Solver,
): { grids: Partial<Puzzle> } | { refusal: Refusal } {
  const [, firstName, first = text, secondName, second] =
    (text.length <= LONGEST && GRIDS.exec(text.trim())) || [];
  const named = (name: string | undefined, otherwise: Part) =>
    (name?.toLowerCase() ?? otherwise) as Part;
  const literals: [Part, string][] = [[named(firstName, second ? "key" : box), first]];
  if (second) literals.push([named(secondName, "lock"), second]);
  if (literals[0]?.[0] === literals[1]?.[0]) return { refusal: { kind: "unpaired" } };

  const grids: Partial<Puzzle> = {};
  for (const [part, literal] of literals) {
    // With blanks for what stands before it, a refusal has the right line and column.
    const read = solver.read(text.slice(0, text.indexOf(literal)).replace(/\S/g, " ") + literal);
    if ("refusal" in read) return read;
    grids[part] = read.grid;
  }
  return { grids };
}
