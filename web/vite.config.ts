import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { version } from "pyodide";
import { defineConfig, type Plugin } from "vite";
import { notices } from "./notices.ts";

const TARGET = "wasm32-unknown-unknown";
const BUILD = `--locked --no-default-features --features _page --target ${TARGET}`;
const crate = resolve(import.meta.dirname, "..");

/** Compiles the crate with `src/bindings/page.rs`. */
const solver: Plugin = {
  name: "solver",
  buildStart() {
    const run = (program: string, words: string) =>
      execFileSync(program, words.split(" "), { cwd: crate, stdio: "inherit" });
    run("rustup", `--quiet target add ${TARGET}`);
    run(
      "cargo",
      `rustc ${BUILD} --lib --crate-type cdylib --profile page --target-dir target ` +
        `-- -Ctarget-feature=+simd128`,
    );
  },
};

// Pyodide finds its files by name, so their folder has the version that a hash would stand for.
const folder = `pyodide-${version}/`;
const imported = ["pyodide.mjs", "pyodide.asm.mjs"];
const fetched = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
const installed = (name: string) => resolve(import.meta.dirname, "node_modules/pyodide", name);
const bytes = fetched.reduce((sum, name) => sum + statSync(installed(name)).size, 0);

const pyodide: Plugin = {
  name: "pyodide",
  generateBundle() {
    for (const name of [...imported, ...fetched]) {
      const source = readFileSync(installed(name));
      // Many hosts have no type for `.mjs`, and a browser will not import it without one.
      this.emitFile({ type: "asset", fileName: folder + name.replace(".mjs", ".js"), source });
    }
  },
};

const licenses: Plugin = {
  name: "licenses",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "licenses.txt", source: notices(BUILD) });
  },
};

export default defineConfig({
  base: "./",
  appType: "mpa",
  plugins: [solver, pyodide, licenses],
  define: { PYODIDE: { folder, bytes } },
  resolve: { alias: { "@built": resolve(crate, "target", TARGET, "page") } },
  build: {
    rolldownOptions: { checks: { pluginTimings: false } },
    chunkSizeWarningLimit: 700,
  },
});
