/** @file Points and rectangles. */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 *   Its right and bottom are the first column and row outside it.
 */

/** @type {(from: Point, to: Point, share: number) => Point} */
export const between = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** @type {(left: number, top: number, width: number, height: number) => Box} */
export const boxAt = (left, top, width, height) => ({
  left,
  top,
  right: left + width,
  bottom: top + height,
});

/** @param {Box} box */
export const sizeOf = (box) => ({ width: box.right - box.left, height: box.bottom - box.top });

/** @param {Box} box */
export const middleOf = (box) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });

/** @type {(box: Box, margin: number) => Box} */
export const grown = (box, margin) => ({
  left: box.left - margin,
  top: box.top - margin,
  right: box.right + margin,
  bottom: box.bottom + margin,
});

/**
 * Return the smallest box that holds both.
 * @type {(one: Box, other: Box) => Box}
 */
export const union = (one, other) => ({
  left: Math.min(one.left, other.left),
  top: Math.min(one.top, other.top),
  right: Math.max(one.right, other.right),
  bottom: Math.max(one.bottom, other.bottom),
});

/** @type {(one: Box, other: Box) => Box} */
export const overlap = (one, other) => ({
  left: Math.max(one.left, other.left),
  top: Math.max(one.top, other.top),
  right: Math.min(one.right, other.right),
  bottom: Math.min(one.bottom, other.bottom),
});

/** @type {(outer: Box, inner: Box) => boolean} */
export const contains = (outer, inner) =>
  outer.left <= inner.left &&
  outer.top <= inner.top &&
  outer.right >= inner.right &&
  outer.bottom >= inner.bottom;
