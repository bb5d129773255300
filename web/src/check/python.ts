// A solution in Python, on Pyodide. adapter.py is the Python side.

import type * as Pyodide from "pyodide";
import driverSource from "../../../src/cli/runner/drivers/driver.py?raw";
import type { Grid } from "../solver";
import adapterSource from "./adapter.py?raw";
import { Blocked, type Call, type Job, type Obstacle, type Solution } from "./protocol";

declare const PYODIDE: { bytes: number };

/** Each method gives JSON, which may be `{"obstacle": ...}`. */
interface Adapter {
  load(code: string): string;
  call(request: string, print?: (text: string) => void): string;
}

const SIGINT = 2;
let adapter: Adapter | undefined;
/** When to interrupt Python next, by `Date.now`. */
let alarm = Infinity;
let interrupted = false;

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

function start(indexURL: string, onDownload: (share: number) => void): Promise<Adapter> {
  return new Promise((resolve, reject) => {
    const fail = (error: unknown) => reject(new Blocked({ kind: "download", text: String(error) }));
    // Pyodide reports no progress, and waits for ever if its WebAssembly does not arrive.
    const plainFetch = fetch;
    let bytes = 0;
    const count = async (response: Response) => {
      if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
      const write = ({ length }: Uint8Array) => onDownload((bytes += length) / PYODIDE.bytes);
      await response.clone().body?.pipeTo(new WritableStream({ write }));
    };
    globalThis.fetch = (...request) => {
      const response = plainFetch(...request);
      response.then(count).catch(fail);
      return response;
    };

    onDownload(0);
    import(/* @vite-ignore */ `${indexURL}pyodide.mjs`)
      .then((module: typeof Pyodide) => module.loadPyodide({ indexURL }))
      .then((pyodide) => {
        pyodide.setInterruptBuffer(signals as never);
        pyodide.FS.writeFile("driver.py", driverSource);
        resolve(pyodide.runPython(`${adapterSource}\nAdapter()`) as Adapter);
      })
      .catch(fail);
  });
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
    let result: Call;
    try {
      result = parse(python.call(`${rows(puzzle.key)} ${rows(puzzle.lock)}`, print));
    } catch (error) {
      if (error instanceof Blocked) throw error;
      // A late interrupt lands in the adapter. Anything else, such as a full stack, ends Python.
      const fatal = (error as Error).name !== "PythonError";
      result = { outcome: { crash: String(error) }, took: 0, fatal };
    } finally {
      alarm = Infinity;
    }
    return interrupted ? { ...result, outcome: { timeout: limit } } : result;
  };

  return (): Solution => {
    const { callee, passedOver } = parse<{ callee: string; passedOver?: string }>(
      python.load(job.code),
    );
    return { passedOver, call, statement: (literals) => `print(${callee}(${literals}))` };
  };
}
