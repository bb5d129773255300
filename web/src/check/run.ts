// The page's side of a check. protocol.ts says how it outlives an endless loop.

import type { Solver } from "../solver";
import { BREAKDOWNS, type Job, type Message, type Progress, type Reply } from "./protocol";
import { inPage, inSandbox, type Runner } from "./runner";

declare const PYODIDE: { folder: string };

/** Python stops itself at the limit, and takes seconds to start again. So it gets this long more. */
const PYTHON_GRACE = 2;

/**
 * What a new worker costs of the hunt's time, so that it asks for few. Python must load again, and
 * Chrome lets the old one run on for two seconds.
 */
const RESTART_COST = { python: 5, javascript: 1, typescript: 1 };

/** A worker that has Python loaded, and nothing to do. */
let idlePython: Runner | undefined;

type Request = Pick<Job, "code" | "language" | "seed"> & { solver: Solver };

/** Starts a check, and gives the function that stops it. */
export function run(request: Request, onProgress: (progress: Progress) => void): () => void {
  const isPython = request.language === "python";
  const pyodideUrl = new URL(PYODIDE.folder, document.baseURI).href;
  const job: Job = { ...request, solver: request.solver.bytes, pyodideUrl, replies: [] };
  let progress: Progress = {};
  let worker: Runner | undefined;
  let watchdog: number | undefined;
  let printed = "";

  const dismiss = (keep = false) => {
    clearTimeout(watchdog);
    if (!worker) return;
    worker.port.onmessage = null;
    worker.onFailure = undefined;
    if (keep) idlePython = worker;
    else worker.end();
    worker = undefined;
  };

  const advance = (news: Progress, keep = false) => {
    if (news.ended) dismiss(keep);
    onProgress((progress = { ...progress, ...news }));
  };

  const restartAfter = (reply: Reply) => {
    dismiss();
    job.replies.push({ ...reply, spent: reply.spent + RESTART_COST[job.language] });
    start();
  };

  /** If the code's own trial is what hangs, a puzzle should show that. */
  const restartWithoutTrials = () => {
    const code = request.solver.withoutTrials(job.code);
    if (code === null) return advance({ obstacle: { kind: "endless", text: "" }, ended: "done" });
    dismiss();
    job.code = code;
    advance({ skippedTrials: true });
    start();
  };

  const onOverdue = async (running: "topLevel" | "case", limit: number) => {
    // One that has died of its memory is silent too, and that is no timeout.
    const late = worker;
    if (late) late.port.onmessage = null;
    await late?.alive();
    if (late !== worker) return;
    if (running === "topLevel") restartWithoutTrials();
    else restartAfter({ outcome: { timeout: limit }, took: limit, spent: limit, printed });
  };

  const onMessage = (message: Message) => {
    if ("printed" in message) {
      printed = message.printed;
      return;
    }
    clearTimeout(watchdog);
    if ("running" in message) {
      const { running, limit } = message;
      const wait = limit + (isPython ? PYTHON_GRACE : 0);
      watchdog = window.setTimeout(() => void onOverdue(running, limit), wait * 1000);
      printed = "";
    } else if ("progress" in message) {
      const kind = message.progress.obstacle?.kind;
      advance(message.progress, isPython && !BREAKDOWNS.some((other) => other === kind));
    } else job.replies.push(message.reply);
  };

  const start = () => {
    if (isPython) [worker, idlePython] = [idlePython, undefined];
    worker ??= isPython ? inPage() : inSandbox();
    worker.port.onmessage = ({ data }: MessageEvent<Message>) => onMessage(data);
    worker.onFailure = (obstacle) => advance({ obstacle, ended: "done" });
    worker.port.postMessage(job);
  };

  advance(isPython && !idlePython ? { download: 0 } : {});
  start();
  return () => {
    if (worker) advance({ ended: "stopped" });
  };
}
