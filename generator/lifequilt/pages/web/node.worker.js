/**
 * @file A worker that stands in for Node. It has the parts of Node that tiles use: printing, timers
 * and exit events. After each program, it undoes any changes to the globals.
 */

/** @typedef {(...values: unknown[]) => unknown} Callback */

// These are kept here because a program may overwrite any global.
const { defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const post = postMessage.bind(self);
const evaluate = self.eval;
const channel = new MessageChannel();
const EXIT = Symbol("exit");

/** Resolves once every promise that can settle has. */
const promisesSettled = () =>
  new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(0);
  });

/**
 * Run a program to its exit, and return what it printed.
 * @param {import("./interpreters.js").Job} job
 */
async function run({ program, limit, evalsGlobally }) {
  let output = "";
  let now = 0; // a simulated clock, so that no timer is really waited for
  /** @type {Map<number, Set<() => unknown>>} */
  const timers = new Map();
  /** @type {Callback[]} */
  const exitListeners = [];

  /** @param {unknown} text */
  const write = (text) => {
    output += text instanceof Uint8Array ? new TextDecoder().decode(text) : text;
    if (output.length > limit) throw "it printed far more than a generation";
    return true;
  };
  /** @type {(callback: Callback, delay: number, values: unknown[]) => () => unknown} */
  const schedule = (callback, delay, values) => {
    const timer = () => callback(...values);
    timers.set(now + delay, (timers.get(now + delay) ?? new Set()).add(timer));
    return Object.assign(timer, { valueOf: () => 1 }); // as a number, a real timer is its id
  };
  /** @type {(event: string, callback: Callback) => unknown} */
  const on = (event, callback) => /^(beforeExit|exit)$/.test(event) && exitListeners.push(callback);
  /** @type {Callback} */
  const log = (...values) => {
    write(`${values.join(" ")}\n`);
  };
  /** @type {Callback} */
  const writeSync = (file, text) => file === 1 && write(text);
  /** @type {Record<string, object>} */
  const modules = { fs: { writeSync, writeFileSync: writeSync }, os: {}, v8: {}, vm: {} };

  /** @type {Record<string, (callback: Callback, ...values: any[]) => unknown>} */
  const timerFunctions = {
    setTimeout: (callback, delay, ...values) =>
      schedule(callback, Math.max(Math.trunc(delay) || 1, 1), values),
    setImmediate: (callback, ...values) => schedule(callback, 1.5, values),
    clearTimeout: (timer) => [...timers.values()].map((due) => due.delete(timer)),
    nextTick: (callback, ...values) => Promise.resolve().then(() => callback(...values)),
  };
  const exit = () => {
    throw EXIT;
  };
  Object.assign(console, { log, info: log });
  Object.assign(self, modules, timerFunctions, {
    global: self,
    module: {},
    exports: {},
    require: (/** @type {string} */ name) => modules[name.replace("node:", "")],
    process: { stdout: { write }, on, once: on, exit, nextTick: timerFunctions.nextTick },
  });
  // The browser compiles a direct eval afresh in every tile, but an indirect one only once.
  if (evalsGlobally) Object.assign(self, { eval: (/** @type {string} */ code) => evaluate(code) });

  try {
    evaluate(program);
    await promisesSettled();
    while (timers.size) {
      now = [...timers.keys()].reduce((one, other) => Math.min(one, other));
      for (const timer of timers.get(now) ?? []) timer();
      timers.delete(now);
      await promisesSettled();
    }
  } catch (error) {
    if (error !== EXIT) throw error;
  }
  for (const callback of exitListeners) callback(0);
  return output;
}

/**
 * Return a function that puts an object back as it is now, or returns false if it cannot.
 * @param {object} object
 */
function restorerOf(object) {
  const keys = ownKeys(object);
  const known = new Set(keys);
  const properties = keys.map((key) => getOwnPropertyDescriptor(object, key) ?? {});
  return () =>
    keys.every((key, n) => defineProperty(object, key, properties[n])) &&
    ownKeys(object).every((key) => known.has(key) || deleteProperty(object, key));
}

/** Return the global scope, each object in it, and their prototypes. */
function allObjects() {
  const globals = Object.values(Object.getOwnPropertyDescriptors(self)).map(({ value }) => value);
  const values = new Set([self, ...globals, ...globals.map((value) => value?.prototype)]);
  return [...values].filter((value) => Object(value) === value);
}

/**
 * Put what a program threw into words.
 * @param {any} error
 */
const describe = (error) =>
  typeof error === "string" || error?.stack ? String(error) : `it threw ${JSON.stringify(error)}`;

const restorers = allObjects().map(restorerOf);

self.addEventListener("message", ({ data: job }) => {
  if (job.program === undefined) return post({}); // there is nothing to set up
  run(job)
    .then((output) => post({ output, isReusable: restorers.every((restore) => restore()) }))
    .catch((error) => post({ error: describe(error) }));
});
