/** @file The scenes that came before the present one, and those that were undone. */

import { sizeOf } from "./box.js";

/** @import {Scene} from "./scene.js" */

const REMEMBERED_CELLS = 2e7;
const SMALLEST_COST = 2000; // cells that even the smallest scene counts as

/** @param {Scene} scene */
function costOf({ grid }) {
  const { width, height } = sizeOf(grid.box);
  return Math.max(width * height, SMALLEST_COST);
}

/** Keeps every change by the user. A long run loses its oldest generations, which it can remake. */
export class History {
  /** @type {Scene[]} */
  #past = [];
  /** @type {Scene[]} */
  #undone = [];
  #cost = 0; // the cells in #past

  /** @param {Scene} present */
  constructor(present) {
    this.present = present;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** @param {Scene} scene */
  add(scene) {
    this.#undone = [];
    this.#advanceTo(scene);
    while (this.#cost > REMEMBERED_CELLS) {
      const oldest = this.#past.findIndex((scene, n, past) => scene.wasRun && past[n + 1]?.wasRun);
      if (oldest < 0) break;
      this.#cost -= costOf(this.#past.splice(oldest, 1)[0]);
    }
  }

  undo() {
    const scene = this.#past.pop();
    if (!scene) return;
    this.#cost -= costOf(scene);
    this.#undone.push(this.present);
    this.present = scene;
  }

  redo() {
    const scene = this.#undone.pop();
    if (scene) this.#advanceTo(scene);
  }

  /** @param {Scene} scene */
  #advanceTo(scene) {
    this.#cost += costOf(this.present);
    this.#past.push(this.present);
    this.present = scene;
  }
}
