// The licence notices of all that the page ships. Vite's own list misses the worker's packages.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { version } from "pyodide";
import pyodideLock from "pyodide/pyodide-lock.json" with { type: "json" };
import npmLock from "./package-lock.json" with { type: "json" };

const here = import.meta.dirname;

const output = (program: string, words: string) =>
  execFileSync(program, words.split(" "), { cwd: here, encoding: "utf8", maxBuffer: Infinity });

/** Throws if `folder` has no licence, so that nothing ships without one. */
function notice(title: string, folder: string, files = /^(licen[cs]e|copying|notice)/i): string {
  const names = readdirSync(folder).filter((name) => files.test(name));
  if (names.length === 0) throw new Error(`${title} has no licence file in ${folder}`);
  const texts = names.map((name) => readFileSync(join(folder, name), "utf8").trim());
  return [`${"=".repeat(80)}\n${title}`, ...texts].join("\n\n");
}

function crates(build: string): string[] {
  const linked = output("cargo", `tree ${build} --edges normal,no-proc-macro --prefix none`);
  const { packages } = JSON.parse(
    output(
      "cargo",
      `metadata --format-version 1 ${build.replace("--target", "--filter-platform")}`,
    ),
  ) as { packages: Record<"name" | "version" | "license" | "manifest_path", string>[] };
  return packages
    .filter(({ name, version }) => `\n${linked}`.includes(`\n${name} v${version}`))
    .map((it) => notice(`${it.name} ${it.version} (${it.license})`, dirname(it.manifest_path)));
}

function npmPackages(): string[] {
  const packages: Record<
    string,
    { name?: string; version?: string; license?: string; dev?: boolean }
  > = npmLock.packages;
  return Object.entries(packages)
    .filter(([path, { dev }]) => path && !dev && path !== "node_modules/pyodide")
    .map(([path, { version, license }]) =>
      notice(`${path.replace(/.*node_modules\//, "")} ${version} (${license})`, join(here, path)),
    );
}

/** `build` is the options of cargo that choose what the WebAssembly holds. */
export function notices(build: string): string {
  // Pyodide's package has no licence files, so copies are kept here.
  const kept = join(here, "licenses");
  const { python } = pyodideLock.info;
  const all = [
    ...crates(build),
    notice("The Rust standard library (MIT OR Apache-2.0)", dirname(here), /^LICENSE-APACHE/),
    notice(
      `Pyodide ${version} (MPL-2.0)\nSource: https://github.com/pyodide/pyodide`,
      kept,
      /^pyodide/,
    ),
    notice(`CPython ${python}, and the software that it incorporates`, kept, /^cpython/),
    notice("Emscripten and musl, which Pyodide is built with", kept, /^emscripten/),
    ...npmPackages(),
  ];
  // The byte order mark stands in for the charset that a host may not send.
  return `\ufeff${all.join("\n\n")}\n`;
}
