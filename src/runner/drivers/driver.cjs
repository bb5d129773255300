// Calls a JavaScript or TypeScript solution. README.md has the protocol.
"use strict";

const fs = require("fs");
const { createRequire } = require("module");
const { basename } = require("path");
const util = require("util");
const vm = require("vm");
const compile = require("./compile.cjs");

// Taken now, since in shared mode the solution's globals are ours too.
const { process, Buffer, Object, String } = globalThis;

const paths = process.argv.slice(2);
const [name, requestsPath, repliesPath, mode] = paths.splice(-4);
const mainPath = paths.find((path) => basename(path).startsWith("submitted"));
const replies = fs.openSync(repliesPath, "w");

// What Node adds to the language. A new context has a `console` of its own, which prints nothing.
const NODE_GLOBALS = [
  "Buffer", "TextDecoder", "TextEncoder", "clearInterval", "clearTimeout", "performance",
  "queueMicrotask", "setImmediate", "setInterval", "setTimeout",
];

// Built-ins that an older Node lacks, with what would have them.
const RECENT = [
  [[], "at findLast findLastIndex toReversed toSorted toSpliced with"],
  [new Set(), "difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union"],
  [new Map(), "getOrInsert getOrInsertComputed"],
  [Object, "groupBy hasOwn"],
  ["", "replaceAll"],
  [globalThis, "Iterator structuredClone"],
];
const LACKING = RECENT.flatMap(([owner, names]) => names.split(" ").filter((one) => !owner[one]));

function reply(line) {
  fs.writeSync(replies, `${line.replace(/\n/g, " ")}\n`);
}

/** Prints an error without the frames of the driver and of Node. */
function printError(error) {
  const isOwn = (line) => !/^\s+at /.test(line) || paths.some((path) => line.includes(path));
  fs.writeSync(2, `${String(error?.stack ?? error).split("\n").filter(isOwn).join("\n")}\n`);
}

function refuse(error, word = "unloadable") {
  if (error) printError(error);
  reply(word);
  process.exit(1);
}

/** Whether `error` comes of a module or a built-in that this Node does not have. */
function isLacking(error) {
  const message = String(error?.message);
  const absent = /(\w+) is not (?:a function|defined)/.exec(message)?.[1];
  const onIterator = /\.(keys|values|entries)\(\.\.\.\)\.\w+ is not a function/.test(message);
  return (
    error?.code === "MODULE_NOT_FOUND" ||
    LACKING.includes(absent) ||
    (onIterator && LACKING.includes("Iterator"))
  );
}

/** Gives a value of ours, and all within it, the prototypes of the context whose global is `own`. */
function adopt(value, own) {
  if (!(value instanceof Object)) return value;
  Object.setPrototypeOf(value, own[value.constructor?.name]?.prototype ?? own.Object.prototype);
  if (!ArrayBuffer.isView(value)) {
    for (const inner of Object.values(value)) adopt(inner, own);
  }
  if (util.types.isMap(value) || util.types.isSet(value)) {
    value.forEach((inner, key) => [inner, key].map((one) => adopt(one, own)));
  }
  return value;
}

/** A new context, which is far cheaper than a new process. */
function newRealm() {
  // Where Node offers it, an ordinary global object is many times faster than a contextified one.
  const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? {});
  const own = vm.runInContext("globalThis", context);
  for (const global of NODE_GLOBALS) own[global] = globalThis[global];
  if (globalThis.structuredClone) {
    // Our clone of an array would lack what the solution has added to `Array.prototype`.
    own.structuredClone = (...values) => adopt(structuredClone(...values), own);
  }
  return { own, run: (script) => script.runInContext(context, { displayErrors: false }) };
}

/** Node's own context, as on the site. A fault is confirmed here, so no quirk of ours is blamed. */
function mainRealm() {
  globalThis.console = vm.runInNewContext("console");
  return { own: globalThis, run: (script) => script.runInThisContext({ displayErrors: false }) };
}

/** The error that `action` throws, if any. */
function errorOf(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
}

function load({ own, run }) {
  const exit = (status) => {
    throw new Error(`process.exit(${status ?? ""}) was called`);
  };
  own.process = Object.create(process, { exit: { value: exit } });
  own.global = own;
  own.require = createRequire(mainPath);
  own.module = { exports: {} };
  own.exports = own.module.exports;
  // The arguments must be the context's own arrays, or `instanceof Array` would be false.
  const { parse } = own.JSON;

  const passedOver = errorOf(() => run(main));
  let solution;
  // A `const` is no property of the global object, so it is asked for by name.
  if (errorOf(() => (solution = run(lookUp)))) {
    solution = own.module.exports?.[name] ?? own.module.exports;
  }
  if (typeof solution !== "function") refuse(passedOver, passedOver ? "unloadable" : "missing");
  if (extras.length > 0) {
    // They run last, and what the main part has defined is then put back.
    const defined = Object.getOwnPropertyDescriptors(own);
    for (const extra of extras) errorOf(() => run(extra));
    Object.defineProperties(own, defined);
  }
  return { solution, parse, passedOver };
}

function answer({ solution, parse, passedOver }, request) {
  const literal = (grid) => `[[${grid.replace(/,/g, "],[").replace(/\d(?=\d)/g, "$&,")}]]`;
  const [keyText, lockText] = request.split(" ");
  const [key, lock] = [parse(literal(keyText)), parse(literal(lockText))];
  try {
    const start = process.hrtime.bigint();
    const value = solution(key, lock);
    const took = process.hrtime.bigint() - start;
    if (value === true || value === 1) return `true ${took}`;
    if (value === false || value === 0) return `false ${took}`;
    return `returned ${util.inspect(value).slice(0, 200)}`;
  } catch (error) {
    if (isLacking(error)) refuse(error);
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

let main;
const extras = [];
const lookUp = new vm.Script(name);
const broken = errorOf(() => (main = compile(mainPath)));
if (broken) refuse(broken);
for (const path of paths) if (path !== mainPath) errorOf(() => extras.push(compile(path)));

const first = load(mode === "shared" ? mainRealm() : newRealm());
reply(`ready ${String(first.passedOver ?? "").slice(0, 200)}`);
for (const request of lines(fs.openSync(requestsPath, "r"))) {
  reply(answer(mode === "shared" ? first : load(newRealm()), request));
}
process.exit(0);
