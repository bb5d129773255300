// Telling a solution's language from its code.

export const LANGUAGES = {
  python: { name: "Python", extension: "py" },
  javascript: { name: "JavaScript", extension: "js" },
  typescript: { name: "TypeScript", extension: "ts" },
  cpp: { name: "C++", extension: "cpp" },
  java: { name: "Java", extension: "java" },
  kotlin: { name: "Kotlin", extension: "kt" },
  swift: { name: "Swift", extension: "swift" },
  notebook: { name: "Jupyter", extension: "ipynb" },
  markdown: { name: "Markdown", extension: "md" },
};

export type Language = keyof typeof LANGUAGES;
export const RUNNABLE = ["python", "javascript", "typescript"] as const;
export type Runnable = (typeof RUNNABLE)[number];

export const isRunnable = (language: Language | undefined): language is Runnable =>
  RUNNABLE.some((other) => other === language);

/** The first that matches wins. Null is for the languages that the command has no driver for. */
const SIGNS: [Language | null, RegExp][] = [
  ["notebook", /^\s*\{\s*"(cells|nbformat|metadata)"/],
  ["python", /^[ \t]*def +solution\b/m],
  ["javascript", /^[\w \t]{0,40}(\bfunction +solution\b|\b(const|let|var) +solution\b)/m],
  [null, /\bfunc +solution *\(\w+(, *\w+)? +\[\]|\bfn +solution\b|\bsolution *\(int *\[,\]/],
  ["kotlin", /\bfun +solution\b/],
  ["swift", /\bfunc +solution\b/],
  ["java", /\b[bB]oolean +solution *\(/],
  ["cpp", /\b(bool|int|auto) +solution *\(|^#include\b/m],
  // With no `solution`, the language's own loader has the better message.
  ["java", /^import +java\.|\bpublic +(class|static)\b/m],
  ["python", /^[ \t]*(def +\S+\(|from +\S+ +import\b|solution *= *lambda\b)/m],
  ["javascript", /\bfunction\b|=>/],
];

const HAS_TYPES =
  /[\w)?] ?: ?(readonly |number\b|boolean\b|any\b|Array<)|<number\b|^(type|interface|enum) /m;
/** A fence around the definition. One inside a docstring or a comment has none after it. */
const IS_FENCED =
  /^```(?:(?!```)[^])*?\b(def|function|fun|func|bool|boolean|const) +solution\b(?:(?!```)[^])*^``` *$/m;

/** Comments and long strings, which may hold a solution in another language. */
const ASIDES = /\/\*[^]*?\*\/|("""|'''|`)[^]*?\1|(\/\/|#(?!include)).*/g;

export function languageOf(text: string): Language | undefined {
  if (IS_FENCED.test(text)) return "markdown";
  const code = text.replace(ASIDES, "");
  const language = SIGNS.find(([, sign]) => sign.test(code))?.[0] ?? undefined;
  return language === "javascript" && HAS_TYPES.test(code) ? "typescript" : language;
}
