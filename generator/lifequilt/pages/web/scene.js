/**
 * @file A scene is a grid with its tiles and edges: everything that Back restores. It is never
 * changed. The `with...` functions return a copy, or nothing if the grid would not fit.
 */

import { boxAt, contains, grown, sizeOf, union } from "./box.js";
import { data, edgesOf, isEndless } from "./data.js";
import { centredFrame } from "./frame.js";
import { liveBox, reframed, stateAt, withCells } from "./grid.js";
import { isTooLarge } from "./program.js";
import { gridOfPattern } from "./rle.js";

/** @import {Box, Point} from "./box.js" */
/** @import {TileSet} from "./data.js" */
/** @import {Grid} from "./grid.js" */

/**
 * @typedef {object} Scene
 * @property {Grid} grid
 * @property {TileSet} set
 * @property {string} edges those that the user chose; tiles of a fixed size have walls regardless
 * @property {string} pattern the value of its entry in the menu
 * @property {Grid} loaded the pattern before any drawing or running
 * @property {Grid} start its first generation, with whatever was drawn on that
 * @property {boolean} [wasDrawnOn] since it was loaded
 * @property {boolean} [wasRun] whether it is the output of the previous scene's program
 */

/** @type {(grid: Grid, pattern: string, set: TileSet, edges: string) => Scene} */
export const newScene = (grid, pattern, set, edges) => ({
  grid,
  set,
  edges,
  pattern,
  loaded: grid,
  start: grid,
});

export const openingScene = () =>
  newScene(gridOfPattern(data.patterns[0]), "0", data.sets[data.openingSet], data.openingEdges);

/**
 * Return a set's tiles for these edges. A fixed-size set runs the endless plane with walls.
 * @type {(name: string, edges: string) => TileSet | undefined}
 */
export function findSet(name, edges) {
  const named = data.sets.filter((set) => set.name === name);
  const walled = named.find((set) => set.size && set.edges === "dead");
  return named.find((set) => set.edges === edges) ?? (edges === "endless" ? walled : undefined);
}

/**
 * Return the frame that a grid would have in a set, if the set can hold it.
 * @type {(grid: Grid, set: TileSet) => Box | undefined}
 */
export function frameIn(grid, set) {
  const side = Math.max(sizeOf(grid.box).width, sizeOf(grid.box).height);
  const size = set.size ?? (edgesOf(set).needsSquareGrid ? [side, side] : undefined);
  const box = size ? centredFrame(grid, size) : grid.box;
  return box && !isTooLarge(box, set) ? box : undefined;
}

/** @type {(scene: Scene, grid: Grid) => Scene} */
function withGrid(scene, grid) {
  const start = grid.generation === scene.loaded.generation ? grid : scene.start;
  return { ...scene, grid, start, wasRun: false };
}

/** @type {(scene: Scene, set: TileSet | undefined) => Scene | undefined} */
export function withSet(scene, set) {
  const box = set && frameIn(scene.grid, set);
  if (!box) return undefined;
  const keepsRows = set.ragged && box === scene.grid.box;
  return withGrid({ ...scene, set }, keepsRows ? scene.grid : reframed(scene.grid, box));
}

/**
 * Return the scene in its own set, or else in the first for its edges that can hold its grid.
 * @param {Scene} scene
 */
export function withAnySet(scene) {
  const others = data.sets.filter(({ edges }) => edges === scene.edges);
  const set = [scene.set, ...others].find((other) => frameIn(scene.grid, other));
  return withSet(scene, set);
}

/**
 * Return the scene with other edges. On leaving the endless plane, the live cells get a margin.
 * @type {(scene: Scene, edges: string) => Scene | undefined}
 */
export function withEdges(scene, edges) {
  const set = data.sets.find((set) => set.name === scene.set.name && set.edges === edges);
  const live = isEndless(scene.set) && liveBox(scene.grid);
  const padded = live && union(scene.grid.box, grown(live, data.margin));
  const grid =
    padded && set && !isTooLarge(padded, set) ? reframed(scene.grid, padded) : scene.grid;
  return withSet({ ...scene, grid, edges }, set);
}

/**
 * Return whether live cells have reached a wall that is there only because the tiles have one size.
 * @param {Scene} scene
 */
export function meetsForcedWall({ grid, set, edges }) {
  const live = edges === "endless" && !isEndless(set) && liveBox(grid);
  return Boolean(live && !contains(grid.box, grown(live, data.radius)));
}

/**
 * Return the scene at its first generation. If it is already there, drop what was drawn on it.
 * @param {Scene} scene
 */
export function rewound(scene) {
  const { grid, start, loaded } = scene;
  const target = grid.generation === loaded.generation ? loaded : start;
  return grid === target ? scene : withAnySet({ ...scene, grid: target });
}

/**
 * Return the scene with these cells set to a state. On the endless plane the frame grows to hold
 * them, or if it is empty moves to them. Elsewhere those outside the grid are left out.
 * @type {(scene: Scene, cells: Point[], state: number) => Scene | undefined}
 */
export function withDrawing(scene, cells, state) {
  const { grid, set } = scene;
  const changed = cells.filter((cell) => {
    const present = stateAt(grid, cell);
    return Number.isNaN(present) ? isEndless(set) && state > 0 : present !== state;
  });
  if (!changed.length) return scene;
  const stroke = changed.map(({ x, y }) => boxAt(x, y, 1, 1)).reduce(union);
  const keepsFrame = liveBox(grid) || contains(grid.box, stroke);
  const box = keepsFrame ? union(grid.box, stroke) : stroke;
  if (isEndless(set) && isTooLarge(box, set)) return undefined;
  const framed = isEndless(set) ? reframed(grid, box) : grid;
  return withGrid({ ...scene, wasDrawnOn: true }, withCells(framed, changed, state));
}
