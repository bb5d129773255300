// Where a script has finished setting up what its function may need.

import { parser } from "@lezer/javascript";

const IS_TRIAL_OR_EXPORT = /^(console\.\w+\(|solution\(|(module\.)?exports\b)/;
/** With no call but a trial. If it is never reached, a use of its name throws, and says so. */
const IS_PLAIN_BINDING = /^(const|let)\b([^(]|(?<=\bsolution)\()*$/;

/** The offset after which the top level only declares functions, tries them and exports them. */
export function endOfSetup(code: string): number {
  let end = code.length;
  try {
    const { topNode } = parser.configure({ strict: true }).parse(code);
    for (let node = topNode.lastChild; node; node = node.prevSibling) {
      const text = code.slice(node.from, node.to);
      const isInert = node.type.isSkipped || node.name === "FunctionDeclaration" || text === ";";
      if (!isInert && !IS_TRIAL_OR_EXPORT.test(text) && !IS_PLAIN_BINDING.test(text)) break;
      end = node.from;
    }
  } catch {
    // Where the parser knows less than the browser, all of it counts.
  }
  return end;
}
