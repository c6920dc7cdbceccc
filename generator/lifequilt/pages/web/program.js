/** @file A grid as a program's text, and back. */

import { sizeOf } from "./box.js";
import { data } from "./data.js";

/** @import {Box} from "./box.js" */
/** @import {TileSet} from "./data.js" */

/** @type {(set: TileSet, state: number) => string[]} */
export const tileOf = (set, state) => set.tiles[state - data.firstState];

/** @param {TileSet} set */
export const tileArea = ({ tiles: [tile] }) => tile.length * tile[0].length;

/**
 * Return the bytes in the program of a grid that fills this box.
 * @type {(box: Box, set: TileSet) => number}
 */
export function programSize(box, set) {
  const { width, height } = sizeOf(box);
  return height * (width * tileArea(set) + set.tiles[0].length) - Number(!set.finalNewline);
}

/** @type {(box: Box, set: TileSet) => boolean} */
export const isTooLarge = (box, set) => programSize(box, set) > data.largestProgram;

/** @param {number} bytes */
export const sizeInWords = (bytes) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${Number((bytes / 1e6).toFixed(1))} MB`;

/** @type {(rows: string[], set: TileSet) => string} */
export function encode(rows, set) {
  const text = rows.map((row) => linesOf(row, set)).join("");
  return set.finalNewline ? text : text.slice(0, -1);
}

/**
 * Return the text of one row of tiles.
 * @type {(row: string, set: TileSet) => string}
 */
function linesOf(row, set) {
  const runs = [...row.matchAll(/(.)\1*/gs)].map(([run]) => ({
    tile: tileOf(set, run.charCodeAt(0)),
    count: run.length,
  }));
  const line = (/** @type {number} */ y) => runs.map((run) => run.tile[y].repeat(run.count));
  return set.tiles[0].map((_, y) => `${line(y).join("")}\n`).join("");
}

/** @type {WeakMap<TileSet, ReturnType<typeof findMarks>>} */
const marksOfSets = new WeakMap();

/**
 * Find a few places that announce a set's tiles apart, and the state that each spelling there means.
 * @param {TileSet} set
 */
function findMarks({ tiles }) {
  const places = [];
  let keys = tiles.map(() => "");
  for (const [y, line] of tiles[0].entries()) {
    const isShared = tiles.every((tile) => tile[y] === line);
    for (let x = 0; !isShared && x < line.length; x++) {
      const longer = keys.map((key, n) => key + tiles[n][y][x]);
      if (new Set(longer).size === new Set(keys).size) continue;
      keys = longer;
      places.push({ x, y });
    }
  }
  return { places, states: new Map(keys.map((key, n) => [key, data.firstState + n])) };
}

/**
 * Return the rows in a program's output. Every character is checked: this throws unless the text
 * is exactly the set's tiles, in rows of these lengths.
 * @type {(output: string, lengths: number[], set: TileSet) => string[]}
 */
export function decode(output, lengths, set) {
  if (!output) throw Error("it printed nothing");
  const text = set.finalNewline ? output : `${output}\n`;
  const marks = marksOfSets.get(set) ?? findMarks(set);
  marksOfSets.set(set, marks);
  const width = set.tiles[0][0].length;
  let start = 0;
  const rows = lengths.map((length, number) => {
    const starts = marks.places.map(({ x, y }) => start + y * (length * width + 1) + x);
    const cells = Array.from({ length }, (_, column) => {
      const key = starts.reduce((key, at) => key + text[at + column * width], "");
      return String.fromCharCode(marks.states.get(key) ?? data.firstState);
    });
    const row = cells.join("");
    const wanted = linesOf(row, set);
    if (text.slice(start, start + wanted.length) !== wanted) {
      throw Error(`row ${number + 1} of its output is not whole tiles`);
    }
    start += wanted.length;
    return row;
  });
  if (start < text.length) throw Error("it printed more than the grid");
  return rows;
}
