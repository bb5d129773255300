// Where a script has finished setting up what its function may need.

import { parser } from "@lezer/javascript";

const IS_TRIAL_OR_EXPORT = /^(console\.\w+\(|solution\(|(module\.)?exports\b)/;
/** With no call but a trial. If it is never reached, a use of its name throws, and says so. */
const IS_PLAIN_BINDING = /^(const|let)\b([^(]|(?<=\bsolution)\()*$/;

/** The offset after which the top level only declares functions, tries them and exports them. */
export function endOfSetup(code: string): number {
  for (let node = parser.parse(code).topNode.lastChild; node; node = node.prevSibling) {
    if (node.type.isSkipped || node.name === "FunctionDeclaration") continue;
    const text = code.slice(node.from, node.to);
    if (text !== ";" && !IS_TRIAL_OR_EXPORT.test(text) && !IS_PLAIN_BINDING.test(text))
      return node.to;
  }
  return 0;
}
