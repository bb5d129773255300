// A solution in Python, on Pyodide. adapter.py is the Python side.

import driverSource from "../../../src/cli/runner/drivers/driver.py?raw";
import type { Grid } from "../solver";
import adapterSource from "./adapter.py?raw";
import { Blocked, type Call, type Job } from "./protocol";
import type { Obstacle, Solution } from "./protocol";
import { startPyodide } from "./pyodide";

/** Each method gives JSON, which may be `{"obstacle": ...}`. */
interface Adapter {
  load(code: string): string;
  /** Calls `listen` once the top level has run, if what is printed is wanted. */
  call(request: string, listen?: () => void): string;
}

const SIGINT = 2;
let adapter: Adapter | undefined;
/** When to interrupt Python next, by `Date.now`. */
let alarm = Infinity;
let interrupted = false;
/** Where the solution's output goes just now. */
let output: ((text: string) => void) | undefined;

/**
 * Python polls this for signals. It is meant to be memory that another thread writes, but only a
 * server that sends special headers allows that. So it looks at the clock instead.
 */
const signals = {
  get 0() {
    if (Date.now() < alarm) return 0;
    // Again soon, since a bare `except` may swallow this one.
    [alarm, interrupted] = [Date.now() + 50, true];
    return SIGINT;
  },
  set 0(_) {
    // Python acknowledges each signal by writing a zero.
  },
};

async function start(indexURL: string, onDownload: (share: number) => void): Promise<Adapter> {
  const pyodide = await startPyodide(indexURL, onDownload);
  const decoder = new TextDecoder();
  const write = (bytes: Uint8Array) => {
    output?.(decoder.decode(bytes, { stream: true }));
    return bytes.length;
  };
  pyodide.setStdin({ stdin: () => null });
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
  pyodide.setInterruptBuffer(signals as never);
  pyodide.FS.writeFile("driver.py", driverSource);
  return pyodide.runPython(`${adapterSource}\nAdapter()`) as Adapter;
}

const rows = (grid: Grid) => grid.map((row) => row.join("")).join();

function parse<Result extends object>(json: string): Result {
  const result = JSON.parse(json) as Result | { obstacle: Obstacle };
  if ("obstacle" in result) throw new Blocked(result.obstacle);
  return result;
}

/** Gives the function that runs the code's top level. */
export async function loadPython(job: Job, onDownload: (share: number) => void) {
  const python = (adapter ??= await start(job.pyodideUrl, onDownload));

  const call: Solution["call"] = (puzzle, limit, print) => {
    [alarm, interrupted] = [Date.now() + limit * 1000, false];
    const request = `${rows(puzzle.key)} ${rows(puzzle.lock)}`;
    const timeout = { outcome: { timeout: limit }, took: 0 };
    try {
      const result = parse<Call>(python.call(request, print && (() => void (output = print))));
      return interrupted ? { ...result, outcome: timeout.outcome } : result;
    } catch (error) {
      // A late interrupt lands in the adapter.
      if (interrupted && (error as Error).name === "PythonError") return timeout;
      throw error;
    } finally {
      [alarm, output] = [Infinity, undefined];
    }
  };

  return (): Solution => {
    const { callee, passedOver } = parse<{ callee: string; passedOver?: string }>(
      python.load(job.code),
    );
    return { passedOver, call, statement: (literals) => `print(${callee}(${literals}))` };
  };
}
