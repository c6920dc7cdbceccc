/** @file The pencil and the eraser. A stroke changes the scene only when it ends. */

import { between } from "./box.js";
import { data, element } from "./data.js";
import { stateAt } from "./grid.js";
import { withDrawing } from "./scene.js";

/** @import {Point} from "./box.js" */
/** @import {Player} from "./player.js" */

/** @type {(place: Point) => Point} */
export const cellAt = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });

const isTool = (/** @type {string} */ tool) => element(tool, HTMLInputElement).checked;

export class Pencil {
  menu = element("brush", HTMLSelectElement);
  /** The cells of the stroke so far. @type {Point[]} */
  #cells = [];

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    for (let state = 1; state < data.colours.length; state++) {
      const name = data.stateNames[state];
      const isWire = /\b(wire|conductor)\b/i.test(name ?? "");
      this.menu.add(new Option(name ? `${name} (${state})` : `state ${state}`, `${state}`));
      // A circuit is mostly wire, so the pencil starts with that.
      if (isWire && !this.menu.selectedIndex) this.menu.value = `${state}`;
    }
    this.menu.hidden = this.menu.length < 2;
    this.menu.addEventListener("change", () => element("draw").click());
    element("eraser").hidden = element("erase", HTMLInputElement).disabled = data.firstState > 0;
  }

  /** Whether a drag draws or erases. If not, it moves the view. */
  get isChosen() {
    return !isTool("move");
  }

  get isDown() {
    return this.#cells.length > 0;
  }

  /** The grid as it would be if the stroke went no further. */
  get preview() {
    const { scene } = this.player;
    return (withDrawing(scene, this.#cells, this.#state) ?? scene).grid;
  }

  get #state() {
    return isTool("draw") ? Number(this.menu.value) : 0;
  }

  /**
   * Begin a stroke at a place, or go on to there in a straight line.
   * @param {Point} place
   */
  moveTo(place) {
    const to = cellAt(place);
    const from = this.#cells.at(-1) ?? to;
    if (!this.isDown) this.#cells.push(to);
    const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    for (let step = 1; step <= steps; step++) {
      const { x, y } = between(from, to, step / steps);
      this.#cells.push({ x: Math.round(x), y: Math.round(y) });
    }
  }

  /** End the stroke. A single click on a cell that already has the pencil's state clears it. */
  lift() {
    const { scene } = this.player;
    const cells = this.#cells;
    const clears = cells.length === 1 && stateAt(scene.grid, cells[0]) === this.#state;
    this.cancel();
    this.player.show(withDrawing(scene, cells, clears ? data.firstState : this.#state));
  }

  cancel() {
    this.#cells = [];
  }
}
