/** @file Run programs in workers, where one that never ends can be stopped. */

import { data } from "./data.js";

// Killing a worker means loading Python again, so a cancelled run gets this long to end.
const GRACE_PERIOD = 2000; // milliseconds

/**
 * @typedef {object} Job
 * @property {string} program
 * @property {number} limit the most characters that it may print
 * @property {boolean} [evalsGlobally] whether the code that it passes to eval needs only globals
 *
 * @typedef {object} Reply
 * @property {string} [output]
 * @property {string} [stderr] its last line only
 * @property {string} [error]
 * @property {number} [progress] of the download, from 0 to about 1
 * @property {boolean} [isReusable] whether the worker can run another program
 */

/** The interpreter of one language. It sends `change` events as it loads. */
export class Interpreter extends EventTarget {
  /** @type {"idle" | "loading" | "ready" | "failed"} */
  state = "idle";
  progress = 0;
  failure = "";
  lastChanged = 0; // when its state or progress last changed
  /** @type {Worker | undefined} */
  #worker;
  /** @type {(reply: Reply) => void} */
  #resolveReply = () => {};
  /** Settles when the worker has nothing left to do. @type {Promise<unknown>} */
  #idle = Promise.resolve();

  /** @param {string} language */
  constructor(language) {
    super();
    this.language = language;
    // From file:// only a data: URL starts. On a host, a blob shares the page's origin, and so
    // can load a Pyodide that is served beside it.
    const [script, type] = [data.workers[language], "text/javascript"];
    this.url = location.protocol.startsWith("http")
      ? URL.createObjectURL(new Blob([script], { type }))
      : `data:${type},${encodeURIComponent(script)}`;
  }

  /** Start loading, unless that is under way or done. */
  load() {
    if (this.#worker) return;
    this.#startWorker();
    this.#idle = this.#nextReply().then(({ error }) => {
      this.failure = error ?? "";
      if (error) this.#endWorker();
      this.#setState(error ? "failed" : "ready", 1);
    });
  }

  /** Load again from the start, after a failure or a stall. A waiting run goes on waiting. */
  retry() {
    if (this.state === "loading") this.#startWorker();
    else this.load();
  }

  /**
   * Return what a program prints, and how long it took.
   * @param {Job} job
   * @param {AbortSignal} signal
   */
  async run(job, signal) {
    do {
      this.load();
      await this.#idle;
      signal.throwIfAborted();
      if (this.state === "failed") throw Error(this.failure);
    } while (this.state !== "ready");

    const start = performance.now();
    this.#worker?.postMessage(job);
    const reply = this.#nextReply();
    let timer = 0;
    const stop = () => {
      const left = start + GRACE_PERIOD - performance.now();
      timer = setTimeout(() => this.#resolveReply({ error: "it was stopped" }), left);
    };
    signal.addEventListener("abort", stop);
    this.#idle = reply.then(({ isReusable }) => {
      signal.removeEventListener("abort", stop);
      clearTimeout(timer);
      if (!isReusable) {
        this.#endWorker();
        this.state = "idle";
      }
    });
    const { output = "", stderr, error } = await reply;
    if (error) throw Error(error);
    return { output, stderr, milliseconds: performance.now() - start };
  }

  /** @returns {Promise<Reply>} */
  #nextReply() {
    return new Promise((resolve) => {
      this.#resolveReply = resolve;
    });
  }

  #startWorker() {
    this.#endWorker();
    this.#worker = new Worker(this.url, { type: "module" });
    this.#worker.onerror = (event) =>
      this.#resolveReply({ error: event.message || "it did not start" });
    this.#worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data: reply }) =>
      reply.progress ? this.#setState(this.state, reply.progress) : this.#resolveReply(reply);
    this.#worker.postMessage({ folder: data.pyodide, page: location.href, harness: data.harness });
    this.#setState("loading", 0);
  }

  #endWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** @type {(state: Interpreter["state"], progress: number) => void} */
  #setState(state, progress) {
    Object.assign(this, { state, progress, lastChanged: performance.now() });
    this.dispatchEvent(new Event("change"));
  }
}

export const interpreters = new Map(
  Object.keys(data.workers).map((language) => [language, new Interpreter(language)]),
);
