/** @file Place the frame, the box that a program holds, as `frame.py` and `placement.py` do. */

import { boxAt, sizeOf } from "./box.js";
import { data } from "./data.js";
import { liveBox } from "./grid.js";

/** @import {Box} from "./box.js" */
/** @import {Grid} from "./grid.js" */

/**
 * Return where the next generation lies on the endless plane. A side moves out if live cells are
 * too near it, and the opposite side follows as far as there is room.
 * @type {(grid: Grid) => Box}
 */
export function nextFrame(grid) {
  const [frame, live] = [grid.box, liveBox(grid)];
  if (!live) return frame;
  const [left, right] = movedSides(live.left - frame.left, frame.right - live.right);
  const [top, bottom] = movedSides(live.top - frame.top, frame.bottom - live.bottom);
  return {
    left: frame.left - left,
    top: frame.top - top,
    right: frame.right + right,
    bottom: frame.bottom + bottom,
  };
}

/**
 * Return how far each of two opposite sides moves out, given the dead rows next to each.
 * @type {(clearBefore: number, clearAfter: number) => [number, number]}
 */
function movedSides(clearBefore, clearAfter) {
  const [neededBefore, neededAfter] = [data.radius - clearBefore, data.radius - clearAfter];
  return [
    Math.max(neededBefore, -Math.max(neededAfter, 0)),
    Math.max(neededAfter, -Math.max(neededBefore, 0)),
  ];
}

/**
 * Return a frame of this size, centred on the grid. In a direction in which the grid does not fit,
 * it is centred on the live cells. Return nothing if those do not fit either.
 * @type {(grid: Grid, size: [number, number]) => Box | undefined}
 */
export function centredFrame(grid, [width, height]) {
  const live = liveBox(grid) ?? boxAt(grid.box.left, grid.box.top, 0, 0);
  if (sizeOf(live).width > width || sizeOf(live).height > height) return undefined;
  const across = sizeOf(grid.box).width <= width ? grid.box : live;
  const down = sizeOf(grid.box).height <= height ? grid.box : live;
  const left = across.left - Math.floor((width - sizeOf(across).width) / 2);
  const top = down.top - Math.floor((height - sizeOf(down).height) / 2);
  return boxAt(left, top, width, height);
}
