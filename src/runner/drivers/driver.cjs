// Calls a JavaScript solution. README.md has the protocol.
"use strict";

const fs = require("fs");
const { createRequire } = require("module");
const util = require("util");
const vm = require("vm");

const [path, requestsPath, repliesPath, mode] = process.argv.slice(2);
const replies = fs.openSync(repliesPath, "w");

// What Node adds to the language. A new context has a `console` of its own, which prints nothing.
const NODE_GLOBALS = [
  "Buffer", "TextDecoder", "TextEncoder", "clearInterval", "clearTimeout", "performance",
  "queueMicrotask", "setImmediate", "setInterval", "setTimeout", "structuredClone",
];

function reply(line) {
  fs.writeSync(replies, `${line.replace(/\n/g, " ")}\n`);
}

/** Prints an error without the frames of the driver and of Node. */
function printError(error) {
  const lines = String(error?.stack ?? error).split("\n");
  const own = lines.filter((line) => !/^\s+at /.test(line) || line.includes(path));
  fs.writeSync(2, `${own.join("\n")}\n`);
}

function refuse(error) {
  printError(error);
  reply("unloadable");
  process.exit(1);
}

function newContext() {
  // Where Node offers it, an ordinary global object is many times faster than a contextified one.
  const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? {});
  for (const name of NODE_GLOBALS) context[name] = globalThis[name];
  context.global = vm.runInContext("globalThis", context);
  context.require = createRequire(path);
  context.module = { exports: {} };
  context.exports = context.module.exports;
  const exit = (status) => {
    throw new Error(`process.exit(${status ?? ""}) was called`);
  };
  context.process = Object.create(process, { exit: { value: exit } });
  return context;
}

function load(script) {
  const context = newContext();
  // The arguments must be the context's own arrays, or `instanceof Array` would be false.
  const parse = vm.runInContext("JSON.parse", context);
  let passedOver;
  try {
    script.runInContext(context, { displayErrors: false });
  } catch (error) {
    passedOver = error;
  }
  let solution;
  try {
    // A `const` is no property of the global object, so it is asked for by name.
    solution = vm.runInContext("solution", context);
  } catch {
    solution = context.module.exports?.solution ?? context.module.exports;
  }
  if (typeof solution !== "function") refuse(passedOver ?? "it has no function solution(key, lock)");
  return { solution, parse, passedOver };
}

function answer({ solution, parse, passedOver }, request) {
  const rows = (grid) => grid.split(",").map((row) => Array.from(row, Number));
  const [key, lock] = parse(JSON.stringify(request.split(" ").map(rows)));
  try {
    const start = process.hrtime.bigint();
    const value = solution(key, lock);
    const took = process.hrtime.bigint() - start;
    if ([true, false, 1, 0].includes(value)) return `${Boolean(value)} ${took}`;
    return `returned ${util.inspect(value).slice(0, 200)}`;
  } catch (error) {
    // The name may be one that the top level would have bound, had it run to its end.
    if (passedOver && error?.name === "ReferenceError") {
      printError(passedOver);
      refuse(error);
    }
    printError(error);
    return "crash";
  }
}

/** Blocks, so that no timer or listener of the solution's ever runs. */
function* lines(file) {
  const buffer = Buffer.alloc(1 << 16);
  let rest = "";
  for (let count; (count = fs.readSync(file, buffer)) > 0; ) {
    const parts = (rest + buffer.toString("latin1", 0, count)).split("\n");
    rest = parts.pop();
    yield* parts;
  }
}

function compile() {
  try {
    return new vm.Script(fs.readFileSync(path, "utf8"), { filename: path });
  } catch (error) {
    return refuse(error);
  }
}

const script = compile();
const first = load(script);
reply(`ready ${String(first.passedOver ?? "").slice(0, 200)}`);
for (const request of lines(fs.openSync(requestsPath, "r"))) {
  reply(answer(mode === "shared" ? first : load(script), request));
}
process.exit(0);
