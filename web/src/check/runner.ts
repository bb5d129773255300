// Where the worker runs.

import type { Obstacle } from "./protocol";
import script from "./worker?worker&url";

export interface Runner {
  /** The line to the worker. */
  port: MessagePort;
  onFailure?: (obstacle: Obstacle) => void;
  /** Resolves once it has shown that it still runs. */
  alive(): Promise<void>;
  end(): void;
}

const scriptUrl = new URL(script, document.baseURI);

// A worker from a blob is bound by the page's content security policy; one from a URL is not.
const starter = `import ${JSON.stringify(scriptUrl)}`;
const starterUrl = URL.createObjectURL(new Blob([starter], { type: "text/javascript" }));

/** For Python, whose memory has a limit of its own, and whose files only the page's origin may fetch. */
export function inPage(): Runner {
  const { port1, port2 } = new MessageChannel();
  const worker = new Worker(starterUrl, { type: "module" });
  const runner: Runner = {
    port: port1,
    alive: () => Promise.resolve(),
    end: () => worker.terminate(),
  };
  // A script that did not arrive has no message.
  worker.onerror = ({ message }) =>
    runner.onFailure?.({ kind: message ? "internal" : "download", text: message ?? "" });
  worker.postMessage(null, [port2]);
  return runner;
}

/** Starts the worker, passes on its errors, and echoes pings. index.html allows it by its hash. */
const RELAY = `onmessage = ({ data, ports: [work, control] }) => {
  const worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
  worker.onerror = ({ message }) => control.postMessage(String(message));
  worker.postMessage(null, [work]);
  control.onmessage = () => control.postMessage(null);
};`;

const PING_MILLISECONDS = 500;
const MOST_UNANSWERED = 16;

let source: string | undefined;

async function fetchSource(): Promise<string> {
  const response = await fetch(scriptUrl);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.text();
}

/**
 * For JavaScript. When a worker runs out of memory, Chrome ends its whole process. On a desktop a
 * sandboxed frame has a process of its own, so the page lives on, and only hears no more from it.
 */
export function inSandbox(): Runner {
  const [work, control] = [new MessageChannel(), new MessageChannel()];
  const frame = document.createElement("iframe");
  let pings: number | undefined;
  let unanswered = 0;
  let onEcho: (() => void) | undefined;
  const runner: Runner = {
    port: work.port1,
    alive: () =>
      new Promise((resolve) => {
        onEcho = resolve;
        control.port1.postMessage(null);
      }),
    end() {
      clearInterval(pings);
      control.port1.close();
      frame.remove();
    },
  };

  control.port1.onmessage = ({ data }: MessageEvent<string | null>) => {
    if (data !== null) return runner.onFailure?.({ kind: "internal", text: data });
    unanswered = 0;
    onEcho?.();
  };
  const ping = () => {
    if (++unanswered > MOST_UNANSWERED) runner.onFailure?.({ kind: "memory", text: "" });
    else control.port1.postMessage(null);
  };
  const begin = async () => {
    source ??= await fetchSource();
    if (!frame.contentWindow) return;
    frame.contentWindow.postMessage(source, "*", [work.port2, control.port2]);
    pings = window.setInterval(ping, PING_MILLISECONDS);
  };

  frame.onload = () =>
    begin().catch((error) => runner.onFailure?.({ kind: "download", text: String(error) }));
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `<script>${RELAY}</script>`;
  // Not `hidden`, for which a browser may slow its process down.
  frame.className = "unseen";
  frame.inert = true;
  document.body.prepend(frame);
  return runner;
}
