/** @file The present scene, and the loop that runs its program to get the next generation. */

import { sizeOf } from "./box.js";
import { data, isEndless } from "./data.js";
import { nextFrame } from "./frame.js";
import { reframed } from "./grid.js";
import { History } from "./history.js";
import { interpreters } from "./interpreters.js";
import { decode, encode, isTooLarge, programSize, sizeInWords } from "./program.js";
import { rewound } from "./scene.js";

/** @import {Box} from "./box.js" */
/** @import {Problem} from "./data.js" */
/** @import {Interpreter} from "./interpreters.js" */
/** @import {Scene} from "./scene.js" */

const LIMIT = `this page's limit of ${sizeInWords(data.largestProgram)}`;

/** It sends a `change` event whenever anything about it changes. */
export class Player extends EventTarget {
  speed = 10; // generations a second
  stepsLeft = 0; // Infinity while running
  milliseconds = 0; // what the last run took
  busySince = 0; // when the present generation's run began, or 0
  /** What went wrong with the last action. The next one clears it. @type {Problem | undefined} */
  problem;
  #cancellation = new AbortController();

  /** @param {Scene} scene */
  constructor(scene) {
    super();
    this.history = new History(scene);
  }

  get scene() {
    return this.history.present;
  }

  get isRunning() {
    return this.stepsLeft === Infinity;
  }

  get interpreter() {
    return /** @type {Interpreter} */ (interpreters.get(this.scene.set.interpreter));
  }

  step() {
    if (this.stepsLeft && !this.isRunning) this.stepsLeft++;
    else this.#restart(1);
  }

  run() {
    if (!this.isRunning) this.#restart(Infinity);
  }

  pause() {
    this.#restart(0);
  }

  back() {
    this.history.undo();
    this.pause();
  }

  redo() {
    this.history.redo();
    this.pause();
  }

  reset() {
    this.pauseAndShow(rewound(this.scene));
  }

  /**
   * Show another scene, in a way that Back undoes. A run goes on from there.
   * @param {Scene | undefined} scene none if the grid would not fit
   */
  show(scene) {
    if (!scene) {
      const detail = `Its program would pass ${LIMIT}.`;
      this.stopWith({ text: "That grid is too large.", detail });
    } else if (scene !== this.scene) {
      if (scene.set !== this.scene.set) this.milliseconds = 0;
      this.history.add(scene);
      this.#restart(this.stepsLeft);
    }
  }

  /** @param {Scene | undefined} scene */
  pauseAndShow(scene) {
    this.pause();
    this.show(scene);
  }

  /**
   * Pause, and say why.
   * @param {Problem | undefined} problem
   */
  stopWith(problem) {
    this.#cancellation.abort();
    Object.assign(this, { stepsLeft: 0, problem, busySince: 0 });
    this.#notify();
  }

  /**
   * Abandon the run that is under way, and make `stepsLeft` generations from the present scene.
   * @param {number} stepsLeft
   */
  #restart(stepsLeft) {
    this.#cancellation.abort();
    this.#cancellation = new AbortController();
    Object.assign(this, { stepsLeft, problem: undefined, busySince: 0 });
    const { signal } = this.#cancellation;
    this.#notify();
    this.#runSteps(signal).catch((error) => {
      if (signal.aborted) return;
      const text = "The program failed, so the grid stays as it was.";
      const didNotLoad = this.interpreter.state === "failed"; // which has a notice of its own
      this.stopWith(didNotLoad ? undefined : { text, detail: error.message });
    });
  }

  /** @param {AbortSignal} signal */
  async #runSteps(signal) {
    let due = performance.now();
    while (this.stepsLeft && !signal.aborted) {
      const { grid, set } = this.scene;
      const frame = isEndless(set) ? nextFrame(grid) : grid.box;
      if (isEndless(set) && isTooLarge(frame, set)) return this.stopWith(outgrownProblem(frame));
      const framed = isEndless(set) ? reframed(grid, frame) : grid;
      // Some programs move their own frame. The others are given the grid in its next frame.
      const program = encode((set.movesFrame ? grid : framed).rows, set);
      const job = { program, limit: 2 * programSize(frame, set), evalsGlobally: set.isBuiltIn };
      this.busySince = performance.now();
      const run = await this.interpreter.run(job, signal);
      signal.throwIfAborted();
      if (!run.output && run.stderr) throw Error(run.stderr);
      const lengths = framed.rows.map((row) => row.length);
      const rows = decode(run.output, lengths, set);
      const next = { rows, box: frame, generation: grid.generation + 1 };
      this.history.add({ ...this.scene, grid: next, wasRun: true });
      this.stepsLeft--;
      Object.assign(this, { milliseconds: run.milliseconds, busySince: 0 });
      this.#notify();
      due = Math.max(due + 1000 / this.speed, performance.now() - 50);
      const wait = this.isRunning ? due - performance.now() : 0;
      if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  #notify() {
    this.dispatchEvent(new Event("change"));
  }
}

/** @type {(frame: Box) => Problem} */
function outgrownProblem(frame) {
  const { width, height } = sizeOf(frame);
  return {
    text: "The run has stopped, as the pattern has outgrown the page.",
    detail:
      `A program of ${width}×${height} tiles would pass ${LIMIT}. ` +
      "Choose smaller tiles, or download the RLE and go on in Golly.",
  };
}
