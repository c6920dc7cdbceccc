/** @file The colours of the canvas: the rule's own, and the style sheet's, light or dark. */

import { data } from "./data.js";

/** @import {Colour} from "./data.js" */

/**
 * Return the CSS colour that lies `share` of the way from one colour to another.
 * @type {(from: Colour, to?: Colour, share?: number) => string}
 */
export const mix = (from, to = from, share = 0) =>
  `rgb(${from.map((part, n) => Math.round(part + (to[n] - part) * share))})`;

export function readTheme() {
  const style = getComputedStyle(document.documentElement);
  const named = (/** @type {string} */ name) =>
    /** @type {Colour} */ (style.getPropertyValue(`--${name}`).match(/\d+/g)?.map(Number));
  const states = data.colours.map((colour) => (Array.isArray(colour) ? colour : named(colour)));
  const [background] = states;
  const isLight = background[0] + background[1] + background[2] > 384;
  /** @type {Colour} */
  const contrast = isLight ? [16, 22, 44] : [240, 240, 250];
  return { states, background, contrast, accent: named("accent") };
}
