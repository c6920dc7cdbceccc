/** @file How a set's tiles are shown, and the reason for the character at each place in one. */

import { data } from "./data.js";
import { tileOf } from "./program.js";

/** @import {TileSet} from "./data.js" */
/** @typedef {{text: string, reason: string}} Fragment */
/** @typedef {{fragment: Fragment, line: number, start: number, end: number}} Span */

export const CHARACTER_WIDTH = 0.48; // in line heights

/**
 * Return the fragment of each character of a state's tile, in reading order.
 * @type {(set: TileSet, state: number) => (Fragment | undefined)[]}
 */
function fragmentsOf(set, state) {
  const runs = set.fragmentRuns.slice(0, state - data.firstState + 1).findLast(Boolean) ?? [];
  const text = tileOf(set, state).join("");
  const reasons = set.reasonNumbers.map((number) => data.reasons[number]);
  const fragments = reasons.map(({ text }) => ({ text: "", reason: text }));
  let end = 0;
  return runs.flatMap(([number, length]) => {
    end += length;
    if (reasons[number]?.quotesCode) fragments[number].text += text.slice(end - length, end);
    return Array(length).fill(fragments[number]);
  });
}

/** A long, thin tile is folded into a block, with a margin. Any other is shown just as it is. */
export class TileLayout {
  /** A cache, by state. @type {Span[][]} */
  #spans = [];

  /** @param {TileSet} set */
  constructor(set) {
    const [tile] = set.tiles;
    this.set = set;
    this.folds = Math.ceil(tile[0].length / set.foldWidth);
    this.margin = this.folds > 1 ? 1 : 0; // a column at each side, and half a line above and below
    this.columns = set.foldWidth + 2 * this.margin;
    this.lines = tile.length * this.folds + this.margin;
    this.aspect = (this.columns * CHARACTER_WIDTH) / this.lines;
    /** The side, in line heights, of a square as large as a tile. */
    this.side = this.lines * Math.sqrt(this.aspect);
  }

  /**
   * Yield each line as it is shown, at `column` and `line`. In the tile it starts at `x` and `y`.
   * @param {number} state
   */
  *shownLines(state) {
    const tile = tileOf(this.set, state);
    for (let fold = 0; fold < this.folds; fold++) {
      const x = fold * this.set.foldWidth;
      for (const [y, whole] of tile.entries()) {
        const line = fold * tile.length + y + this.margin / 2;
        yield { text: whole.slice(x, x + this.set.foldWidth), x, y, column: this.margin, line };
      }
    }
  }

  /**
   * Return the runs of characters that have one reason, as they are shown.
   * @param {number} state
   */
  spans(state) {
    if (this.#spans[state]) return this.#spans[state];
    const fragments = fragmentsOf(this.set, state);
    const width = this.set.tiles[0][0].length;
    /** @type {Span[]} */
    const spans = [];
    for (const { text, x, y, column, line } of this.shownLines(state)) {
      for (let n = 0; n < text.length; n++) {
        const fragment = fragments[y * width + x + n];
        const last = spans.at(-1);
        if (last?.fragment === fragment && last?.line === line) last.end = column + n + 1;
        else if (fragment) spans.push({ fragment, line, start: column + n, end: column + n + 1 });
      }
    }
    this.#spans[state] = spans;
    return spans;
  }

  /**
   * Return the span at a place in a tile, given as fractions of its width and height.
   * @type {(state: number, across: number, down: number) => Span | undefined}
   */
  spanAt(state, across, down) {
    const [column, y] = [across * this.columns, down * this.lines];
    return this.spans(state).find(
      ({ line, start, end }) => line <= y && y < line + 1 && start <= column && column < end,
    );
  }
}
