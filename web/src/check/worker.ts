// Runs the hunt, and answers its questions by calling the solution.

import { type Puzzle, Solver } from "../solver";
import { loadJavaScript } from "./javascript";
import { Blocked, type Fault, type Job, limitMet, type Message } from "./protocol";
import type { Obstacle, Reply, Report, Solution } from "./protocol";
import { loadPython } from "./python";

const TOP_LEVEL_LIMIT = 5;
const MOST_PRINTED = 2000;

let post: (message: Message) => void;
const seconds = () => performance.now() / 1000;

type Question =
  | { ask: { puzzle: Puzzle; limit: number; alone: boolean } }
  | { inspect: Puzzle }
  | { watch: Report };

/** The time for a case. A small one gets less, so that an endless loop shows soon. */
function limitFor({ lock }: Puzzle, timeout: number): number {
  return Math.max(1, Math.round(timeout * (lock.length / 20) ** 2));
}

function ask(solution: Solution, puzzle: Puzzle, limit: number, listen: boolean): Reply {
  let printed = "";
  const print = (text: string) => {
    if (printed.length > MOST_PRINTED) return;
    printed += text;
    if (printed.length > MOST_PRINTED) printed = `${printed.slice(0, MOST_PRINTED)}…`;
    post({ printed });
  };
  post({ running: "case", limit });
  const start = seconds();
  const call = solution.call(puzzle, limit, listen ? print : undefined);
  const reply = { ...call, spent: seconds() - start, printed };
  post({ reply });
  return reply;
}

function hunt(solver: Solver, solution: Solution, topLevel: number, job: Job) {
  // Python is about half as fast in a browser.
  const timeout = job.language === "python" ? 20 : 10;
  const confirmed = new Map<string, Reply>();
  const evidence = new Map<string, Fault["evidence"]>();
  const literals = ({ key, lock }: Puzzle) => `${JSON.stringify(key)}, ${JSON.stringify(lock)}`;
  let [asked, shownAt, shownFaults] = [0, 0, ""];
  let obstacle: Obstacle | undefined;

  const withEvidence = (report: Report): Report => {
    for (const fault of report.faults) fault.evidence = evidence.get(literals(fault.puzzle));
    return report;
  };

  const { report, unsteady } = solver.call<{ report?: Report; unsteady?: Puzzle }>(
    { check: { seed: job.seed, timeout } },
    (question: Question) => {
      if ("watch" in question && question.watch.faults.length > 0) obstacle ??= solution.excuse;
      if (obstacle) return;
      if ("ask" in question) {
        const { puzzle, alone } = question.ask;
        const name = literals(puzzle);
        // The top level runs again before each case, and that is not the case's time.
        const limit =
          Math.min(question.ask.limit, limitFor(puzzle, timeout)) + Math.floor(topLevel * 4) / 2;
        try {
          const reply = job.replies[asked++] ?? ask(solution, puzzle, limit, alone);
          if (alone) confirmed.set(name, reply);
          return { outcome: reply.outcome, took: reply.took, spent: reply.spent };
        } catch (error) {
          obstacle = obstacleOf(error);
        }
      } else if ("inspect" in question) {
        const name = literals(question.inspect);
        const { printed = "", line } = confirmed.get(name) ?? {};
        evidence.set(name, { printed, line, statement: solution.statement(name) });
      } else if (asked >= job.replies.length) {
        const report = withEvidence(question.watch);
        const faults = JSON.stringify(report.faults);
        if (faults === shownFaults && seconds() < shownAt + 0.1) return;
        [shownAt, shownFaults] = [seconds(), faults];
        post({ progress: { report } });
      }
    },
  );
  if (unsteady) obstacle = { kind: "unsteady", text: solution.statement(literals(unsteady)) };
  if (report?.faults.length && solution.excuse) return { obstacle: solution.excuse };
  return { report: report && withEvidence(report), obstacle };
}

function obstacleOf(error: unknown): Obstacle {
  if (error instanceof Blocked) return error.obstacle;
  const kind = limitMet(error);
  return kind ? { kind, text: "" } : { kind: "internal", text: String(error) };
}

async function check(job: Job) {
  try {
    const solver = await Solver.start(job.solver);
    const runTopLevel =
      job.language === "python"
        ? await loadPython(job, (download) => post({ progress: { download } }))
        : loadJavaScript(job);
    post({ progress: { download: undefined } });
    post({ running: "topLevel", limit: TOP_LEVEL_LIMIT });
    const start = seconds();
    const solution = runTopLevel();
    const topLevel = seconds() - start;
    post({ progress: { passedOver: solution.passedOver } });
    post({ progress: { ...hunt(solver, solution, topLevel, job), ended: "done" } });
  } catch (error) {
    post({ progress: { obstacle: obstacleOf(error), ended: "done" } });
  }
}

addEventListener("message", ({ ports: [port] }) => {
  if (!port) return;
  post = port.postMessage.bind(port);
  port.onmessage = ({ data }: MessageEvent<Job>) => void check(data);
});
