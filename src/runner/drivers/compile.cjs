// Turns JavaScript or TypeScript, a module or not, into a script that can be run many times.
"use strict";

const fs = require("fs");
const { stripTypeScriptTypes } = require("module");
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

/** From what stands between `import` and `from`, the declarations that `require` serves. */
function requires(clause, specifier) {
  const bindings = clause.match(/\{[^}]*\}|(?<!\*\s*)[^\s,*]+/g);
  const patterns = bindings.map((binding) => binding.replace(/\bas\b/g, ":"));
  return patterns.map((pattern) => `var ${pattern} = require(${specifier});`).join(" ");
}

/** Node loads a module only once, and only in its own context. */
function asScript(source) {
  const imports = /^[ \t]*import\b([^"';()]+?)\bfrom\s*("[^"]*"|'[^']*')/gm;
  return source
    .replace(imports, (_, clause, specifier) => requires(clause, specifier))
    .replace(/^[ \t]*export\s*\{[^}]*\}/gm, (list) => list.replace(/[^\n]/g, " "))
    .replace(/^[ \t]*export\s+default\b(?!\s+(function|class)\s+[^\s({])/gm, "module.exports =")
    .replace(/^[ \t]*export\s+(default\s+)?/gm, "");
}

module.exports = function compile(path) {
  const text = fs.readFileSync(path, "utf8");
  const source = path.endsWith(".ts") ? stripTypes(text, path) : text;
  try {
    return new vm.Script(source, { filename: path });
  } catch {
    return new vm.Script(asScript(source), { filename: path });
  }
};
