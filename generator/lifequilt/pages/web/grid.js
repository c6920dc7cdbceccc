/** @file Grids of cells. Nothing here, or anywhere in the page, can step one. */

import { boxAt, contains, sizeOf } from "./box.js";

/** @import {Box, Point} from "./box.js" */

/**
 * @typedef {object} Grid It is never changed, so the history can keep it.
 * @property {string[]} rows whose character codes are the states; they may differ in length
 * @property {Box} box where it lies on the plane
 * @property {number} generation
 */

export const DEAD = "\0";

/** @type {WeakMap<Grid, Box | undefined>} */
const liveBoxes = new WeakMap();

/** @param {Grid} grid */
export const population = ({ rows }) =>
  rows.reduce((sum, row) => sum + row.replace(/\0+/g, "").length, 0);

/** @param {string} row */
export const withoutDeadEnd = (row) => row.replace(/(?<!\0)\0+$/, "");

/**
 * Return the state at a place, or NaN outside the grid.
 * @type {(grid: Grid, place: Point) => number}
 */
export const stateAt = ({ rows, box }, { x, y }) =>
  rows[Math.floor(y) - box.top]?.charCodeAt(Math.floor(x) - box.left) ?? NaN;

/**
 * Return the smallest box round the cells that are not dead, if there are any.
 * @param {Grid} grid
 */
export function liveBox(grid) {
  if (!liveBoxes.has(grid)) {
    const rows = grid.rows.map(withoutDeadEnd);
    const live = rows.filter(Boolean);
    const left = live.reduce((least, row) => Math.min(least, row.search(/[^\0]/)), Infinity);
    const right = live.reduce((most, row) => Math.max(most, row.length), 0);
    const [top, bottom] = [rows.findIndex(Boolean), rows.findLastIndex(Boolean) + 1];
    const box = boxAt(grid.box.left + left, grid.box.top + top, right - left, bottom - top);
    liveBoxes.set(grid, live.length ? box : undefined);
  }
  return liveBoxes.get(grid);
}

/**
 * Return this part of the plane as a grid with whole rows. What the grid does not cover is dead.
 * @type {(grid: Grid, box: Box) => Grid}
 */
export function reframed(grid, box) {
  const { width, height } = sizeOf(box);
  const isSame = contains(box, grid.box) && contains(grid.box, box);
  if (isSame && grid.rows.every((row) => row.length === width)) return grid;
  const shift = box.left - grid.box.left;
  const rows = Array.from({ length: height }, (_, y) => {
    const row = grid.rows[box.top + y - grid.box.top] ?? "";
    const shifted = shift < 0 ? DEAD.repeat(-shift) + row : row.slice(shift);
    return shifted.slice(0, width).padEnd(width, DEAD);
  });
  return { ...grid, rows, box };
}

/**
 * Return a grid at generation 0.
 * @param {Box} box
 * @param {() => number} state gives each cell's state in turn
 * @returns {Grid}
 */
export function filledGrid(box, state) {
  const { width, height } = sizeOf(box);
  const row = () => Array.from({ length: width }, () => String.fromCharCode(state())).join("");
  return { rows: Array.from({ length: height }, row), box, generation: 0 };
}

/**
 * Return the grid with these cells, which it must have, set to a state.
 * @type {(grid: Grid, cells: Point[], state: number) => Grid}
 */
export function withCells(grid, cells, state) {
  const rows = [...grid.rows];
  for (const cell of cells) {
    const [x, y] = [cell.x - grid.box.left, cell.y - grid.box.top];
    rows[y] = rows[y].slice(0, x) + String.fromCharCode(state) + rows[y].slice(x + 1);
  }
  return { ...grid, rows };
}
