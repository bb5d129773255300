// A solution in JavaScript or TypeScript. It is wrapped in a function, as Node wraps a script,
// and that is run again for each case.

import { transform } from "sucrase";
import { prepareGlobals } from "./globals";
import { Blocked, type Call, type Job, limitMet, type Solution } from "./protocol";
import { endOfSetup } from "./setup";

const FILE = "solution.js";
const IS_STRICT = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*["']use strict["']/;

interface Module {
  exports: Record<string, unknown>;
}
interface Hooks {
  expose(get: () => unknown): void;
  setUp(): void;
}
type Script = (module: Module, exports: object, require: unknown, hooks: Hooks) => void;

/** Where the solution's output goes just now. */
let output: ((text: string) => void) | undefined;

/** Roughly as Node prints a value. */
function show(value: unknown, depth = 0): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return `[Function ${value.name}]`;
  if (typeof value !== "object" || !value || value instanceof Error) return String(value);
  if (value instanceof Promise) return "Promise";
  if (depth > 3) return "…";
  const list = (items: Iterable<unknown>) =>
    Array.from(items, (item) => show(item, depth + 1)).join(", ");
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${list(value as unknown[])}]`;
  if (value instanceof Set || value instanceof Map)
    return `${value.constructor.name} {${list(value)}}`;
  const fields = Object.entries(value).map(([name, field]) => `${name}: ${show(field, depth + 1)}`);
  return `{${fields.join(", ")}}`;
}

/** The little of Node that solutions use. */
function nodeGlobals() {
  const text = (value: unknown) => (typeof value === "string" ? value : show(value));
  const log = (...values: unknown[]) => output?.(`${values.map(text).join(" ")}\n`);
  const stream = { write: (value: unknown) => output?.(text(value)) };
  const exit = () => {
    throw new Error("process.exit() was called");
  };
  const process = { stdout: stream, stderr: stream, argv: [], env: {}, exit };
  return {
    ...Object.fromEntries(["Buffer", "crypto", "setImmediate"].map((name) => [name, absent(name)])),
    global: globalThis,
    console: Object.fromEntries(Object.keys(console).map((name) => [name, log])),
    process: new Proxy(process, {
      get: (own, name) => (Reflect.get(own, name) as unknown) ?? absent("process"),
    }),
  };
}

/** Stands for a module. Only a call into it is an obstacle, so an unused import is none. */
function absent(name: string): unknown {
  const refuse = function () {
    const message = `${name} is not available in a browser`;
    throw new Blocked({ kind: "module", text: name, line: describe(new Error()).line }, message);
  };
  const module: unknown = new Proxy(refuse, { get: () => module });
  return module;
}

/** An error with its first few frames in the solution, and the line of the very first. */
function describe(error: unknown): { text: string; line?: number } {
  if (!(error instanceof Error)) return { text: `Uncaught ${show(error).slice(0, 200)}` };
  // Chrome writes `at name (file:1:2)`, and Firefox `name@file:1:2`.
  const found = String(error.stack).matchAll(/(?:([\p{L}\d_$]+)(?: \(|@))?solution\.js:(\d+)/gu);
  const frames = [...found].slice(0, 8).map(([, name, line]) => ({ name, line: Number(line) }));
  // Safari leaves evaluated code out of the stack, but gives its errors a line and no file.
  if (frames.length === 0 && "line" in error && !("sourceURL" in error))
    frames.push({ name: undefined, line: Number(error.line) });
  const named = (name = "eval") => (name === "eval" ? "" : `${name}, `);
  const lines = new Set(frames.map(({ name, line }) => `\n    at ${named(name)}line ${line}`));
  const message = String(error)
    .slice(0, 2000)
    .replace(/\p{Cs}/gu, "\ufffd");
  return { text: message + [...lines].join(""), line: frames[0]?.line };
}

/** Adds nothing before the code's first line, so that lines keep their numbers. */
function wrap(code: string): Script {
  // Checked alone first, or a stray `}` could close the wrapper.
  // eslint-disable-next-line @typescript-eslint/no-implied-eval
  new Function(code);
  const start = `${IS_STRICT.test(code) ? '"use strict"; ' : ""}$page.expose(() => solution);`;
  const text = `${code}\n`;
  const end = endOfSetup(text);
  const body = `${text.slice(0, end)};$page.setUp();${text.slice(end)}`;
  const wrapped = `(function (module, exports, require, $page) { ${start} ${body}})`;
  return (0, eval)(`${wrapped}\n//# sourceURL=${FILE}`) as Script;
}

function compile({ code, language }: Job): Script {
  const source = code.replace(/^#!.*/, "");
  try {
    if (language === "javascript") return wrap(source);
  } catch {
    // It may be a module. If it is simply broken, Sucrase can name the line.
  }
  try {
    const isModule = /^[ \t]*(import|export)\b/m.test(source);
    const transforms = isModule ? (["typescript", "imports"] as const) : (["typescript"] as const);
    return wrap(transform(source, { transforms: [...transforms], disableESTransforms: true }).code);
  } catch (error) {
    const line = (error as { loc?: { line: number } }).loc?.line;
    throw new Blocked({ kind: "syntax", text: String(error), line });
  }
}

/** The function that `script` defines or exports, and the error that ended its top level. */
function runTopLevel(script: Script) {
  const module: Module = { exports: {} };
  let byName: () => unknown = () => undefined;
  let failure: unknown;
  let isSetUp = false;
  try {
    script.call(module.exports, module, module.exports, absent, {
      expose: (get) => (byName = get),
      setUp: () => (isSetUp = true),
    });
  } catch (error) {
    failure = error;
  }
  let found: unknown;
  try {
    found = byName();
  } catch {
    found = module.exports.solution ?? module.exports.default ?? module.exports;
  }
  return {
    solution: typeof found === "function" ? (found as (...grids: unknown[]) => unknown) : undefined,
    failure,
    isSetUp,
  };
}

const blockedBy = (failure: unknown) =>
  failure instanceof Blocked || limitMet(failure)
    ? failure
    : new Blocked({ kind: "error", ...describe(failure) });

/** Gives the function that runs the code's top level. */
export function loadJavaScript(job: Job) {
  const script = compile(job);
  const restoreGlobals = prepareGlobals(nodeGlobals());

  const call: Solution["call"] = ({ key, lock }, _limit, print): Call => {
    const { solution, failure } = runTopLevel(script);
    try {
      output = print;
      const start = performance.now();
      const value = solution?.(key, lock);
      const took = (performance.now() - start) / 1000;
      const isAnswer = typeof value === "boolean" || value === 0 || value === 1;
      return {
        outcome: isAnswer ? { answer: Boolean(value) } : { wrong: show(value).slice(0, 200) },
        took,
      };
    } catch (error) {
      if (error instanceof Blocked || limitMet(error)) throw error;
      const { text, line } = describe(error);
      // The name may be one that the top level would have bound, had it run to its end.
      const isUnbound = failure && /^ReferenceError.*initializ/.test(text);
      if (isUnbound && describe(failure).line !== line) throw blockedBy(failure);
      return { outcome: { crash: text }, took: 0, line };
    } finally {
      output = undefined;
      restoreGlobals();
    }
  };

  return (): Solution => {
    const { solution, failure, isSetUp } = runTopLevel(script);
    restoreGlobals();
    if (!solution)
      throw failure ? blockedBy(failure) : new Blocked({ kind: "noFunction", text: "" });
    const stop = failure ? describe(failure) : undefined;
    return {
      passedOver: stop?.text.split("\n")[0],
      excuse: stop && !isSetUp ? { kind: "unfinished", ...stop } : undefined,
      call,
      statement: (literals) => `console.log(solution(${literals}));`,
    };
  };
}
