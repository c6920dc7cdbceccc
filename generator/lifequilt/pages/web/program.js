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
  const text = rows.map((row) => rowText(row, set)).join("");
  return set.finalNewline ? text : text.slice(0, -1);
}

/**
 * Return the text of one row of tiles.
 * @type {(row: string, set: TileSet) => string}
 */
function rowText(row, set) {
  const runs = [...row.matchAll(/(.)\1*/gs)].map(([run]) => ({
    tile: tileOf(set, run.charCodeAt(0)),
    count: run.length,
  }));
  const lines = set.tiles[0].map((_, y) => runs.map(({ tile, count }) => tile[y].repeat(count)));
  return lines.map((pieces) => `${pieces.join("")}\n`).join("");
}

/** @type {WeakMap<TileSet, ReturnType<typeof findSignatures>>} */
const signaturesOfSets = new WeakMap();

/**
 * Find a few positions whose characters, a tile's signature, are enough to identify its state.
 * @param {TileSet} set
 */
function findSignatures({ tiles }) {
  const positions = [];
  let signatures = tiles.map(() => "");
  for (const [y, line] of tiles[0].entries()) {
    const isShared = tiles.every((tile) => tile[y] === line);
    for (let x = 0; !isShared && x < line.length; x++) {
      const longer = signatures.map((signature, n) => signature + tiles[n][y][x]);
      if (new Set(longer).size === new Set(signatures).size) continue;
      signatures = longer;
      positions.push({ x, y });
    }
  }
  return { positions, states: new Map(signatures.map((text, n) => [text, data.firstState + n])) };
}

/**
 * Return the rows in a program's output. Every character is checked: this throws unless the text
 * is exactly the set's tiles, in rows of these lengths.
 * @type {(output: string, lengths: number[], set: TileSet) => string[]}
 */
export function decode(output, lengths, set) {
  if (!output) throw Error("it printed nothing");
  const text = set.finalNewline ? output : `${output}\n`;
  const signatures = signaturesOfSets.get(set) ?? findSignatures(set);
  signaturesOfSets.set(set, signatures);
  const width = set.tiles[0][0].length;
  let start = 0;
  const rows = lengths.map((length, number) => {
    const starts = signatures.positions.map(({ x, y }) => start + y * (length * width + 1) + x);
    const cells = Array.from({ length }, (_, column) => {
      const signature = starts.reduce((found, at) => found + text[at + column * width], "");
      return String.fromCharCode(signatures.states.get(signature) ?? data.firstState);
    });
    const row = cells.join("");
    const wanted = rowText(row, set);
    if (text.slice(start, start + wanted.length) !== wanted) {
      throw Error(`row ${number + 1} of its output is not whole tiles`);
    }
    start += wanted.length;
    return row;
  });
  if (start < text.length) throw Error("it printed more than the grid");
  return rows;
}
