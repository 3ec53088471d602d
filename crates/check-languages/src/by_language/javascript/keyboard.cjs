// Tells the checker when the program waits for a line. `words.rs` gives the rule.
"use strict";

const fs = require("fs");

const MESSAGES = fs.openSync(String(process.env.PENCIL_CHECK_MESSAGES), "a");
const [NEWLINE, END] = [10, 4];
/** A longer timer, in milliseconds, is no pause in the game. */
const SHORT = 3000;
const { openSync, readFileSync, readSync } = fs;
/** What Node keeps to itself. @type {any} */
const inside = process;
const openStream = inside.__lookupGetter__("stdin");

let isAnnounced = false;
/** `process.stdin`, once the program has asked for it. @type {any} */
let stream;

function announce() {
  if (!isAnnounced) fs.writeSync(MESSAGES, "waits\n");
  isAnnounced = true;
}

/** Notes the last byte that was read, and returns whether the input has ended. @param {number} last */
function hasEnded(last = END) {
  isAnnounced = last !== NEWLINE && last !== END;
  return last === END;
}

/** The numbers of the files that are the input. */
const keyboards = new Set([0]);

Object.assign(fs, {
  /** @param {any} path @param {[any, any]} rest */
  openSync(path, ...rest) {
    if (path === "/dev/stdin" && !fs.existsSync(path)) return 0;
    const file = openSync(path, ...rest);
    keyboards[path === "/dev/stdin" || path === "/dev/tty" ? "add" : "delete"](file);
    return file;
  },
  /** @param {number} file @param {any} buffer @param {[any, any, any]} rest */
  readSync(file, buffer, ...rest) {
    // With the stream open, a read of the terminal does not wait.
    const isHasty = file === 0 && stream && stream.isTTY;
    if (!keyboards.has(file) || isHasty) return readSync(file, buffer, ...rest);
    announce();
    const count = readSync(file, buffer, ...rest);
    const start = Number(rest[0] && rest[0].offset) || Number(rest[0]) || 0;
    return hasEnded(count > 0 ? buffer[start + count - 1] : END) ? 0 : count;
  },
  /** @param {any} path @param {any} options */
  readFileSync(path, options) {
    if (path !== 0 && path !== "/dev/stdin") return readFileSync(path, options);
    const file = path === 0 ? 0 : fs.openSync(path, "r");
    const pieces = [];
    const piece = Buffer.alloc(1 << 13);
    for (let count; (count = fs.readSync(file, piece, 0, piece.length, null));)
      pieces.push(Buffer.from(piece.subarray(0, count)));
    const [all, encoding] = [Buffer.concat(pieces), (options && options.encoding) || options];
    return typeof encoding === "string" ? all.toString(/** @type {any} */ (encoding)) : all;
  },
});

/** Those that may be yet to run. @type {Set<any>} */
const timers = new Set();
require("async_hooks")
  .createHook({
    init(_id, kind, _cause, timer) {
      if (kind === "Timeout" || kind === "Immediate") timers.add(timer);
    },
  })
  .enable();

function hasOtherWork() {
  timers.forEach((timer) => timer._destroyed && timers.delete(timer));
  const isChild = (/** @type {object} */ handle) => handle.constructor.name === "ChildProcess";
  return (
    [...timers].some((timer) => timer.hasRef() && !(timer._idleTimeout > SHORT)) ||
    inside._getActiveRequests().length > 0 ||
    inside._getActiveHandles().some(isChild)
  );
}

/** The stream reads all the time, so the program waits only when it has nothing else to do. */
function watch() {
  stream = openStream();
  let isLooking = false;
  const look = () => {
    isLooking = false;
    if (isAnnounced || stream.destroyed) return;
    const isWanted = stream.readableFlowing || stream.listenerCount("readable") > 0;
    if (isWanted && !hasOtherWork()) announce();
    else setTimeout(lookSoon, 4).unref();
  };
  const lookSoon = () => {
    if (!isLooking) timers.delete(setImmediate(look));
    isLooking = true;
  };
  const { push } = stream;
  stream.push = (/** @type {Buffer | null} */ piece) => {
    // A terminal that passes Ctrl-D on has been asked to.
    const isEnd = hasEnded(piece ? piece[piece.length - 1] : END) && !stream.isTTY;
    if (isEnd && stream.unref) stream.unref();
    else if (piece) lookSoon();
    return push.call(stream, isEnd ? null : piece);
  };
  lookSoon();
  return stream;
}

Object.defineProperty(process, "stdin", { get: () => stream || watch() });
