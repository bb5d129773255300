// Calls a JavaScript or TypeScript solution. README.md has the protocol.
"use strict";

const { Console } = require("console");
const fs = require("fs");
const { createRequire } = require("module");
const { basename, dirname } = require("path");
const { Writable } = require("stream");
const util = require("util");
const vm = require("vm");
const { attempt, compile } = require("./load.cjs");

// Taken now, since in shared mode the solution's globals are ours too.
const { process, Buffer, Object, String } = globalThis;

const [OUTPUT, ERRORS, REQUESTS] = [1, 2, 3];
const paths = process.argv.slice(2);
const [name, mode] = paths.splice(-2);
const mainPath = paths.find((path) => basename(path).startsWith("submitted"));

// The globals that are not Node's. A new context has a `console` of its own, which prints nothing.
const IN_LANGUAGE = new Set(vm.runInNewContext("Object.getOwnPropertyNames(globalThis)"));
const NODE_GLOBALS = Object.entries(Object.getOwnPropertyDescriptors(globalThis));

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

function reply(line, to = ERRORS) {
  fs.writeSync(to, `\n\x1elockfit ${line.replace(/\n/g, " ")}\n`);
}

/** Prints an error without the frames of the driver and of Node. */
function printError(error) {
  const isOwn = (line) => !/^\s+at /.test(line) || paths.some((path) => line.includes(path));
  fs.writeSync(ERRORS, `${String(error?.stack ?? error).split("\n").filter(isOwn).join("\n")}\n`);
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

/** Gives `own` Node's globals. Many load on first use, and a solution may take any name for itself. */
function lendGlobals(own) {
  for (const [global, { value, get }] of NODE_GLOBALS.filter(([one]) => !IN_LANGUAGE.has(one))) {
    const define = (how) => Object.defineProperty(own, global, { ...how, configurable: true });
    const set = (value) => define({ value, writable: true });
    define({ get: get?.bind(globalThis) ?? (() => value), set });
  }
}

/** A new context, which is far cheaper than a new process. */
function newRealm() {
  // Where Node offers it, an ordinary global object is many times faster than a contextified one.
  const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? {});
  const own = vm.runInContext("globalThis", context);
  lendGlobals(own);
  if (globalThis.structuredClone) {
    // Our clone of an array would lack what the solution has added to `Array.prototype`.
    own.structuredClone = (...values) => adopt(structuredClone(...values), own);
  }
  return { own, context, run: (script) => script.runInContext(context, { displayErrors: false }) };
}

/** Node's own context, as on the site. A fault is confirmed here, so no quirk of ours is blamed. */
function mainRealm() {
  const [stdout, stderr] = [process.stdout, process.stderr];
  lendGlobals(globalThis);
  globalThis.console =
    mode === "watched" ? new Console({ stdout, stderr }) : vm.runInNewContext("console");
  return { own: globalThis, run: (script) => script.runInThisContext({ displayErrors: false }) };
}

/** Node's own streams would queue what a pipe does not take at once, and replies would overtake it. */
function writeDirectly(stream, file) {
  const write = (chunk, _encoding, done) => {
    fs.writeSync(file, chunk);
    done();
  };
  const value = new Writable({ write });
  Object.defineProperty(process, stream, { value: Object.assign(value, { fd: file }) });
}

async function load(realm, main, extras) {
  const { own } = realm;
  const exit = (status) => {
    throw new Error(`process.exit(${status ?? ""}) was called`);
  };
  own.process = Object.create(process, { exit: { value: exit } });
  own.global = own;
  own.require = createRequire(mainPath);
  own.module = { exports: {} };
  own.exports = own.module.exports;
  [own.__filename, own.__dirname] = [mainPath, dirname(mainPath)];
  // The arguments must be the context's own arrays, or `instanceof Array` would be false.
  const { parse } = own.JSON;

  const { error: passedOver, declared, exported } = await main(realm);
  const places = [() => declared, () => exported[name], () => exported.default, () => exported];
  const solution = places.map((place) => attempt(place).value).find((it) => typeof it === "function");
  if (!solution) refuse(passedOver, passedOver ? "unloadable" : "missing");
  if (extras.length > 0) {
    // They run last, and what the main part has defined is then put back.
    const defined = Object.getOwnPropertyDescriptors(own);
    for (const extra of extras) {
      const { exported } = await extra(realm);
      attempt(() => Object.assign(own, exported));
    }
    Object.defineProperties(own, defined);
  }
  return { solution, parse, passedOver };
}

/** Whether `error` is about a name that the top level would have bound, had it run to its end. */
function isUnbound(error, passedOver) {
  if (!passedOver || error?.name !== "ReferenceError" || error.message === passedOver.message) return false;
  const lacked = /^(\S+) is not defined/.exec(error.message)?.[1].replace(/\$/g, "\\$");
  return !lacked || new RegExp(`^(\\w+ )?${lacked}\\s*=`, "m").test(fs.readFileSync(mainPath, "utf8"));
}

function answer({ solution, parse, passedOver }, request) {
  const literal = (grid) => `[[${grid.replace(/,/g, "],[").replace(/\d(?=\d)/g, "$&,")}]]`;
  const [keyText, lockText] = request.split(" ");
  const [key, lock] = [parse(literal(keyText)), parse(literal(lockText))];
  try {
    const [cpu, start] = [process.cpuUsage(), process.hrtime.bigint()];
    const value = solution(key, lock);
    const [wall, { user, system }] = [process.hrtime.bigint() - start, process.cpuUsage(cpu)];
    const times = `${wall} ${(user + system + 1) * 1000}`;
    if (value === true || value === 1) return `true ${times}`;
    if (value === false || value === 0) return `false ${times}`;
    return `returned ${util.inspect(value).slice(0, 200)}`;
  } catch (error) {
    if (isLacking(error)) refuse(error);
    if (isUnbound(error, passedOver)) {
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

async function serve() {
  writeDirectly("stdout", OUTPUT);
  writeDirectly("stderr", ERRORS);
  process.on("unhandledRejection", () => {});
  const { value: main, error } = attempt(() => compile(mainPath, name));
  if (!main) refuse(error);
  const others = paths.filter((path) => path !== mainPath);
  const extras = others.flatMap((path) => attempt(() => compile(path, name)).value ?? []);

  const first = await load(mode === "isolated" ? newRealm() : mainRealm(), main, extras);
  if (first.passedOver) {
    reply(`note passing over a top-level statement that failed: ${String(first.passedOver).slice(0, 200)}`);
  }
  reply("ready", OUTPUT);
  reply("ready");
  for (const request of lines(REQUESTS)) {
    reply(answer(mode === "isolated" ? await load(newRealm(), main, extras) : first, request));
  }
  process.exit(0);
}

/** Node cannot move its standard input out of the solution's reach, except for a child. */
function serveInChild() {
  const flags = [...process.execArgv, "--experimental-vm-modules", "--no-warnings"];
  const options = { stdio: ["ignore", OUTPUT, ERRORS, 0], env: { ...process.env, LOCKFIT_CHILD: "1" } };
  const { spawnSync } = require("child_process");
  const { status, signal } = spawnSync(process.execPath, [...flags, ...process.argv.slice(1)], options);
  if (signal) process.kill(process.pid, signal);
  process.exit(status ?? 1);
}

if (process.env.LOCKFIT_CHILD) serve().catch(refuse);
else serveInChild();
