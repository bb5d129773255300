// Starts Pyodide, which by itself reports no progress and waits for ever after most failures.

import type * as Pyodide from "pyodide";
import { Blocked } from "./protocol";

declare const PYODIDE: { bytes: number };

/** Python gets a MemoryError here, before a phone would end the tab. */
const MOST_MEMORY = 512 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;

function limitMemory() {
  // eslint-disable-next-line @typescript-eslint/unbound-method
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_MEMORY) throw new RangeError();
    return grow.call(this, pages);
  };
}

export function startPyodide(indexURL: string, onDownload: (share: number) => void) {
  return new Promise<Pyodide.PyodideAPI>((resolve, reject) => {
    const fail = (kind: "download" | "start") => (error: unknown) =>
      reject(new Blocked({ kind, text: String(error) }));
    addEventListener("unhandledrejection", ({ reason }) => fail("start")(reason));

    const plainFetch = fetch;
    let bytes = 0;
    const count = async (response: Response) => {
      const write = ({ length }: Uint8Array) => onDownload((bytes += length) / PYODIDE.bytes);
      await response.clone().body?.pipeTo(new WritableStream({ write }));
    };
    globalThis.fetch = async (...request) => {
      try {
        const response = await plainFetch(...request);
        if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
        await count(response);
        return response;
      } catch (error) {
        fail("download")(error);
        throw error;
      }
    };

    // Unlike the browser's own, this does not need the host to know the type of `.wasm`.
    WebAssembly.instantiateStreaming = async (response, imports) => {
      const started = WebAssembly.instantiate(await (await response).arrayBuffer(), imports);
      started.catch(fail("start"));
      return started;
    };
    limitMemory();

    onDownload(0);
    const load = (name: string) => import(/* @vite-ignore */ indexURL + name);
    Promise.all([load("pyodide.js"), load("pyodide.asm.js")])
      .then(
        ([{ loadPyodide }, core]: [typeof Pyodide, { default: never }]) =>
          loadPyodide({ indexURL, createPyodideModule: core.default }).then(resolve),
        // An import that does not arrive fails with a TypeError.
        (error) => fail(error instanceof TypeError ? "download" : "start")(error),
      )
      .catch(fail("start"));
  });
}
