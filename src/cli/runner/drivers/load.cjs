// Loads JavaScript or TypeScript into a context, as the script or the module that it is.
"use strict";

const fs = require("fs");
const { stripTypeScriptTypes } = require("module");
const { pathToFileURL } = require("url");
const vm = require("vm");

function stripTypes(source, path) {
  if (!stripTypeScriptTypes) throw "TypeScript needs Node 22.13 or later";
  try {
    return stripTypeScriptTypes(source, { sourceUrl: path });
  } catch (error) {
    // An enum needs more than stripping, at the cost of its line numbers. Node 26 cannot do that.
    try {
      return stripTypeScriptTypes(source, { mode: "transform", sourceUrl: path });
    } catch {
      throw error;
    }
  }
}

/** What `action` gives, or the error that it throws. */
function attempt(action) {
  try {
    return { value: action() };
  } catch (error) {
    return { error };
  }
}

/** The names that `source` imports from `specifier`, if it uses none of them. */
function unusedImports(source, specifier) {
  const words = (text) => text.match(/[\w$]+/g) ?? [];
  const statements = [...source.matchAll(/\bimport\b([\w$\s{},*]+)\bfrom\s*["'](.*?)["']/g)];
  const [statement = "", clause = ""] = statements.find((it) => it[2] === specifier) ?? [];
  const names = words(clause).filter((name) => name !== "as");
  const used = new Set(words(source.replace(statement, "")));
  return names.some((name) => used.has(name)) ? [] : names;
}

// Each of the next three throws if the source is not of its kind, and otherwise gives a loader.
// That runs it in a realm, and gives the top level's `error`, the value `declared` under the name,
// exported or not, and the `exported` object.

/** As on the site. What it has declared outlasts an error. */
function asScript(source, filename, name) {
  const [script, lookUp] = [new vm.Script(source, { filename }), new vm.Script(name)];
  return ({ own, run }) => ({
    error: attempt(() => run(script)).error,
    // A `const` is no property of the global object, so it is asked for by name.
    declared: attempt(() => run(lookUp)).value,
    exported: own.module?.exports,
  });
}

/** The body of a function, which unlike a script may `return`. */
function asCommonJs(source, filename, name) {
  vm.compileFunction(source, [], { filename });
  const body = `${source}\n;return () => ${name};`;
  return ({ own, context }) => {
    const options = { filename, parsingContext: context };
    const { value: lookUp, error } = attempt(vm.compileFunction(body, [], options));
    return { error, declared: attempt(lookUp).value, exported: own.module?.exports };
  };
}

function asModule(source, identifier, name) {
  new vm.SourceTextModule(source, { identifier });
  // A function is exported before the module's first statement runs, and so outlasts an error.
  const text = `${source}\n;export function lockfitLookUp() { return ${name}; }`;
  return async ({ own, context }) => {
    const provide = async (values) => {
      const entries = Object.entries(values);
      const fill = () => entries.forEach(([name, value]) => linked.setExport(name, value));
      const linked = new vm.SyntheticModule(Object.keys(values), fill, { context });
      await linked.link(link);
      await linked.evaluate();
      return linked;
    };
    const link = async (specifier) => {
      const required = own.require(specifier);
      return provide({ ...required, default: required });
    };
    let exported, error;
    // An editor often adds an import that is never used, of a package that is not there.
    const linkIfUsed = (specifier) =>
      link(specifier).catch((missing) => {
        const names = unusedImports(source, specifier);
        if (names.length === 0) throw missing;
        error = missing;
        return provide(Object.fromEntries([...names, "default"].map((name) => [name, undefined])));
      });
    const initializeImportMeta = (meta) =>
      Object.assign(meta, { url: pathToFileURL(identifier).href, filename: identifier, main: false });
    const options = { identifier, context, initializeImportMeta, importModuleDynamically: link };
    const module = new vm.SourceTextModule(text, options);
    try {
      await module.link(linkIfUsed);
      exported = module.namespace;
      await module.evaluate();
    } catch (thrown) {
      error = thrown;
    }
    return { error, declared: attempt(() => exported.lockfitLookUp()).value, exported };
  };
}

/** The loader of the first kind that takes the file. */
function compile(path, name) {
  const text = fs.readFileSync(path, "utf8");
  const source = path.endsWith("ts") ? stripTypes(text, path) : text;
  const errors = [];
  for (const kind of /\.m[jt]s$/.test(path) ? [asModule] : [asScript, asCommonJs, asModule]) {
    const { value, error } = attempt(() => kind(source, path, name));
    if (value) return value;
    errors.push(error);
  }
  // Only Node's own check tells the line of an error in a module.
  const check = ["--input-type=module", "--check"];
  const checked = () => require("child_process").spawnSync(process.execPath, check, { input: source });
  const isScript = errors.length > 1 && !/\b(import|export|await)\b/.test(errors[1].message);
  throw isScript ? errors[1] : `${checked().stderr}`.replace("[stdin]", path).split("\n    at ")[0];
}

module.exports = { attempt, compile };
