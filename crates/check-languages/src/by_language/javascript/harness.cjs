// Loads a program's files, which are the arguments, and calls their functions for the checker.
// The checker has taken the main program out of them. `words.rs` describes what the two say.
"use strict";

const fs = require("fs");
const path = require("path");
const url = require("url");

const FILES = process.argv.splice(2);
const MESSAGES = fs.openSync(String(process.env.PENCIL_CHECK_MESSAGES), "a");
const REQUESTS = fs.openSync(String(process.env.PENCIL_CHECK_REQUESTS), "r");
const MAX_SIZE = 1000000;
const MAX_DEPTH = 100;
const { readSync } = fs;

/** What each file defines or exports. @type {any[]} */
const scopes = [];
/** @type {Map<string, any>} */
const variables = new Map();
/** The one object of each class whose methods are called as functions. @type {Map<any, any>} */
const objects = new Map();
/** A call is over once the callbacks of its questions have run. @type {Promise<any>[]} */
const questions = [];

/** Ends a request early, with a message's kind and values. */
class Answer {
  /** @param {[string, ...any[]]} message */
  constructor(...message) {
    this.message = message;
  }
}

/** @param {string[]} words Backwards. @returns {any} */
function readValue(words) {
  const [kind, word] = [words.pop(), words.pop() || ""];
  if (kind === "text") return decodeURIComponent(word);
  if (kind === "variable")
    return variables.has(word)
      ? variables.get(word)
      : find(word, ownNames(), new Answer("no-variable", word));
  if (kind === "whole") return Number.isSafeInteger(Number(word)) ? Number(word) : BigInt(word);
  if (kind === "decimal") return Number(word);
  if (kind === "bool" || kind === "null") return kind === "bool" ? word === "true" : null;
  const items = Array.from({ length: Number(word) }, () => readValue(words));
  if (kind !== "map") return kind === "set" ? new Set(items) : items;
  return Object.fromEntries(items.flatMap((key, at) => (at % 2 ? [] : [[key, items[at + 1]]])));
}

/**
 * Throws "circular" or "huge" for a value that cannot be sent. Returns how much it wrote.
 * @param {any} value @param {string[]} words @param {any[]} around @returns {number}
 */
function writeValue(value, words, around) {
  if (around.includes(value)) throw "circular";
  if (around.length > MAX_DEPTH) throw "huge";
  let [kind, word] = ["object", ""];
  /** @type {any[] | undefined} */
  let items;
  if (value === null || value === undefined) [kind, word] = ["null", "-"];
  else if (typeof value === "boolean") [kind, word] = ["bool", String(value)];
  else if (typeof value === "bigint" || Number.isSafeInteger(value)) [kind, word] = ["whole", String(value)];
  else if (typeof value === "number") [kind, word] = ["decimal", String(value)];
  else if (typeof value === "string") [kind, word] = ["text", value];
  else if (Array.isArray(value) || ArrayBuffer.isView(value))
    [kind, items] = ["list", /** @type {any} */ (value)];
  else if (value instanceof Set) [kind, items] = ["set", [...value]];
  else if (value instanceof Map) [kind, items] = ["map", [...value].flat()];
  else if ([Object.prototype, null].includes(Object.getPrototypeOf(value)))
    [kind, items] = ["map", Object.entries(value).flat()];
  else word = String(value.constructor && value.constructor.name);
  if (word.length > MAX_SIZE) throw "huge";
  words.push(kind, items ? String(items.length) : word.replace(/[% \n\r]/g, encodeURIComponent));
  let size = 1 + word.length;
  for (const item of items || []) {
    size += writeValue(item, words, [...around, value]);
    if (size > MAX_SIZE) throw "huge";
  }
  return size;
}

/** @param {string} kind @param {any[]} values */
function send(kind, ...values) {
  let words = [kind];
  try {
    values.forEach((value) => writeValue(value, words, []));
  } catch (why) {
    words = [kind, why === "circular" ? why : "huge", "-"];
  }
  fs.writeFileSync(MESSAGES, `${words.join(" ")}\n`);
}

/** The checker sends no request before the last one is answered. */
function nextRequest() {
  let bytes = Buffer.alloc(0);
  const piece = Buffer.allocUnsafe(1 << 16);
  while (bytes[bytes.length - 1] !== 10) {
    const count = readSync(REQUESTS, piece, 0, piece.length, null);
    if (count === 0) process.exit();
    bytes = Buffer.concat([bytes, piece.subarray(0, count)]);
  }
  return bytes.toString().slice(0, -1);
}

/** Has a function of Node's say that the program is about to read. @param {any} owner @param {string} name */
function announce(owner, name) {
  const original = owner[name];
  owner[name] = Object.assign(
    /** @this {any} @param {any[]} given */
    function (...given) {
      const calls = String(new Error().stack).matchAll(/^ +at (?:async )?(?:\S+\.)?([\w$]+) /gm);
      send(
        "reading",
        [...calls].map((call) => call[1]),
      );
      const callback = given[given.length - 1];
      if (typeof callback === "function") {
        questions.push(
          new Promise(
            (done) => (given[given.length - 1] = (/** @type {string} */ line) => done(callback(line))),
          ),
        );
      }
      return original.apply(this, given);
    },
    original,
  );
}

/** @returns {Map<string, any>} */
function ownNames() {
  const names = new Map();
  for (const scope of scopes) {
    for (const name of Object.keys(scope).filter((it) => !names.has(it))) names.set(name, scope[name]);
  }
  return names;
}

/** @param {any} value */
function isClass(value) {
  const source = Function.prototype.toString.call(value);
  return source.startsWith("class") || (/^function [A-Z]/.test(source) && /\bthis\b/.test(source));
}

/** Those that the program wrote, of an object or of a class's prototype. @param {any} owner @returns {Map<string, any>} */
function methods(owner) {
  const found = new Map();
  for (; owner !== null && owner !== undefined; owner = Object.getPrototypeOf(owner)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      const isOwn = typeof value === "function" && !String(value).includes("[native code]");
      if (isOwn && name !== "constructor" && !found.has(name)) found.set(name, value);
    }
  }
  return found;
}

/** Each function, class and other method, with a way to get what it is called on. */
function functions() {
  /** @type {Map<string, {run: any, on: () => any}>} */
  const found = new Map();
  /** @param {Map<string, any>} all @param {() => any} on */
  const add = (all, on) => all.forEach((run, name) => found.has(name) || found.set(name, { run, on }));
  const own = new Map([...ownNames()].filter(([, value]) => typeof value === "function"));
  add(own, () => undefined);
  for (const kind of [...own.values()].filter(isClass)) {
    add(methods(kind), () => kind);
    add(methods(kind.prototype), () => {
      if (kind.length > 0) throw new Answer("needs-object", kind.name);
      return objects.get(kind) || objects.set(kind, new kind()).get(kind);
    });
  }
  return found;
}

/** @param {Map<string, {run: any}>} known */
function signatures(known) {
  return [...known].map(([name, { run }]) => {
    const source = String(run);
    const list = source.match(
      source.startsWith("class") ? /constructor\s*\(([^)]*)\)/ : /^(?:async )?([\w$]+)\s*=>|\(([^)]*)\)/,
    );
    const parameters = ((list && (list[1] || list[2])) || "").split(",").map((it) => it.split("=")[0].trim());
    return [name, parameters.filter(Boolean), run.length, null];
  });
}

/** @template T @param {string} name @param {Map<string, T>} known @param {Answer} otherwise @returns {T} */
function find(name, known, otherwise) {
  const fold = (/** @type {string} */ it) => it.replace(/_/g, "").toLowerCase();
  const found = known.has(name) ? name : [...known.keys()].find((it) => fold(it) === fold(name));
  if (found === undefined) throw otherwise;
  return /** @type {T} */ (known.get(found));
}

/** @param {string[]} words Backwards. */
function workOut(words) {
  if (!["call", "method"].includes(words[words.length - 1])) return readValue(words);
  const [kind, name] = [words.pop(), words.pop() || ""];
  const target = kind === "method" ? readValue(words) : undefined;
  const known =
    kind === "call"
      ? functions()
      : new Map([...methods(target)].map(([it, run]) => [it, { run, on: () => target }]));
  const { run, on } = find(name, known, new Answer("missing", signatures(known)));
  return isClass(run) ? new run(...readValue(words)) : run.apply(on(), readValue(words));
}

/** @param {any} error @param {string} asked @returns {[string, ...any[]]} */
function describe(error, asked) {
  const classes = [];
  for (let kind = Object(error); (kind = Object.getPrototypeOf(kind));) classes.push(kind.constructor.name);
  const calls = [...String(error && error.stack).matchAll(/([^/\\]+):(\d+):\d+\)?$/gm)];
  const call = calls.find((it) => FILES.some((file) => path.basename(file) === it[1]));
  const named = ownNames().get(asked) || /** @type {any} */ (globalThis)[asked];
  return [
    "raised",
    classes,
    String(error).slice(0, 1000),
    call ? `line ${call[2]} of ${call[1]}` : "",
    typeof named === "function",
  ];
}

/** @param {string} file */
async function load(file) {
  const exported = (await import(url.pathToFileURL(file).href)).default;
  if (typeof exported === "function") scopes.push({ [exported.name]: exported });
  if (exported) scopes.push(exported);
}

/** With no request, it loads the program. @param {string} request @returns {Promise<[string, ...any[]]>} */
async function serve(request) {
  const [variable, look, exception, ...words] = request.split(" ");
  try {
    if (!request) {
      for (const file of FILES) await load(file);
      return ["loaded", signatures(functions())];
    }
    variables.set(variable, await workOut(words.reverse()));
    while (questions.length > 0) await questions.shift();
    return ["returned", look === "look" ? variables.get(variable) : null];
  } catch (error) {
    return error instanceof Answer ? error.message : describe(error, exception);
  }
}

async function main() {
  process.argv[1] = FILES[0];
  // The main file ends last, and its names come first.
  process.on("pencil-check", (scope) => scopes.unshift(scope));
  announce(fs, "readSync");
  const readline = /** @type {any} */ (require("readline"));
  for (const module of [readline, readline.promises].filter(Boolean))
    announce(module.Interface.prototype, "question");
  for (let request = ""; ; request = nextRequest()) send(...(await serve(request)));
}

main();
