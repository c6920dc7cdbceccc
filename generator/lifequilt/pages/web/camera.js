/**
 * @file What part of the plane is in view. From far away a cell is a square. As the view zooms in,
 * it stretches to the shape of its tile, and its text appears.
 *
 * A *place* is a point on the plane, in cells, and a *pixel* is a point on the canvas. The *zoom*
 * is the side, in pixels, of a square as large as a cell.
 */

import { between, boxAt, contains, middleOf, sizeOf } from "./box.js";

/** @import {Box, Point} from "./box.js" */
/** @import {TileLayout} from "./tile_layout.js" */

const [SMALLEST_CELL, LARGEST_CELL] = [0.25, 48]; // zooms; past the second, text begins to show
const LINE_HEIGHTS = { allText: 7, legible: 9, small: 14, comfortable: 18, largest: 44 }; // pixels

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

const eased = (/** @type {number} */ share) => share * share * (3 - 2 * share);

export class Camera {
  x = 0; // the place in the middle of the view
  y = 0;
  zoom = 1;
  view = { width: 1, height: 1 }; // in pixels
  overview = boxAt(0, 0, 1, 1); // the box that the Cells button shows
  isEndless = false; // if so, the view may leave the overview
  isFollowing = true; // whether it shows the overview, rather than what the user chose
  #animation = 0;

  /**
   * @param {TileLayout} layout
   * @param {() => void} onMove
   */
  constructor(layout, onMove) {
    this.layout = layout;
    this.onMove = onMove;
  }

  get overviewZoom() {
    return this.zoomToFit(this.overview);
  }

  /** @param {Box} box */
  zoomToFit(box) {
    const { width, height } = this.view;
    const margin = Math.min(width, height) / 16;
    const across = (width - margin) / sizeOf(box).width;
    return clamp(Math.min(across, (height - margin) / sizeOf(box).height), 0.01, LARGEST_CELL);
  }

  /** @param {Box} box */
  overviewShowsAllOf(box) {
    const width = this.view.width / this.overviewZoom;
    const height = this.view.height / this.overviewZoom;
    const { x, y } = middleOf(this.overview);
    return contains(boxAt(x - width / 2, y - height / 2, width, height), box);
  }

  /** The zoom at which a whole tile is in view, unless that would make it hard to read. */
  get readingZoom() {
    const { view, layout } = this;
    const tileHeight = Math.min(view.height - 90, (view.width - 24) / layout.aspect);
    const { small, comfortable } = LINE_HEIGHTS;
    return clamp(tileHeight / layout.lines, small, comfortable) * layout.side;
  }

  get largestZoom() {
    return Math.max(LINE_HEIGHTS.largest * this.layout.side, 4 * LARGEST_CELL);
  }

  /** How far the squares have turned into text, from 0 to 1. */
  get textShare() {
    const end = Math.max(LINE_HEIGHTS.allText * this.layout.side, 2 * LARGEST_CELL);
    return eased(clamp(Math.log(this.zoom / LARGEST_CELL) / Math.log(end / LARGEST_CELL), 0, 1));
  }

  get isLegible() {
    return this.textShare > 0.9 && this.zoom >= LINE_HEIGHTS.legible * this.layout.side;
  }

  /** A cell's width and height in pixels. */
  get cell() {
    const stretch = this.layout.aspect ** (this.textShare / 2);
    return { width: this.zoom * stretch, height: this.zoom / stretch };
  }

  /** The pixel in the middle of the view. */
  get middle() {
    return { x: this.view.width / 2, y: this.view.height / 2 };
  }

  /** @type {(pixel: Point) => Point} */
  placeAt({ x, y }) {
    const { cell, middle } = this;
    return { x: this.x + (x - middle.x) / cell.width, y: this.y + (y - middle.y) / cell.height };
  }

  /** @type {(place: Point) => Point} */
  pixelOf({ x, y }) {
    const { cell, middle } = this;
    return { x: middle.x + (x - this.x) * cell.width, y: middle.y + (y - this.y) * cell.height };
  }

  get cellsInView() {
    const from = this.placeAt({ x: 0, y: 0 });
    const to = this.placeAt({ x: this.view.width, y: this.view.height });
    const [left, top] = [Math.floor(from.x), Math.floor(from.y)];
    return { left, top, right: Math.ceil(to.x), bottom: Math.ceil(to.y) };
  }

  /** @param {Point} place */
  isInView(place) {
    const { x, y } = this.pixelOf(place);
    return x >= 0 && y >= 0 && x <= this.view.width && y <= this.view.height;
  }

  /**
   * Move at once, to put a place at a pixel. A bounded grid is kept in view.
   * @type {(place: Point, pixel: Point, zoom?: number) => void}
   */
  jump(place, pixel, zoom = this.zoom) {
    this.#move(place, pixel, zoom);
    this.isFollowing = !this.isEndless && this.zoom < 1.01 * this.overviewZoom;
  }

  /**
   * Move smoothly to a zoom, with a place in the middle of the view, or `lift` pixels above that.
   * @type {(zoom: number, place?: Point, lift?: number) => void}
   */
  glide(zoom, place = { x: this.x, y: this.y }, lift = 0) {
    const start = { ...this.pixelOf(place), zoom: this.zoom, time: performance.now() };
    const ratio = this.#allowed(zoom) / start.zoom;
    const reducesMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const duration = reducesMotion ? 1 : Math.max(450 * Math.abs(Math.log(ratio)), 250);
    const animate = () => {
      const share = eased(Math.min((performance.now() - start.time + 1) / duration, 1));
      const end = { x: this.middle.x, y: this.middle.y - lift };
      this.#move(place, between(start, end, share), start.zoom * ratio ** share);
      if (share < 1) this.#animation = requestAnimationFrame(animate);
    };
    this.isFollowing = !this.isEndless && zoom <= this.overviewZoom;
    animate();
  }

  /** @type {(overview: Box, smoothly: boolean) => void} */
  showOverview(overview, smoothly) {
    this.overview = overview;
    if (smoothly) this.glide(this.overviewZoom, middleOf(overview));
    else this.#move(middleOf(overview), this.middle, this.overviewZoom);
    this.isFollowing = true;
  }

  /** @param {number} zoom */
  #allowed(zoom) {
    const least = Math.min(this.isEndless ? SMALLEST_CELL : Infinity, this.overviewZoom);
    return clamp(zoom, least, this.largestZoom);
  }

  /** @type {(place: Point, pixel: Point, zoom: number) => void} */
  #move(place, pixel, zoom) {
    cancelAnimationFrame(this.#animation);
    this.zoom = this.#allowed(zoom);
    const { cell, middle } = this;
    const centre = middleOf(this.overview);
    const { width, height } = sizeOf(this.overview);
    // The leeway grows with the zoom, so zooming out ends with a bounded grid in the middle.
    const leeway = this.isEndless ? Infinity : Math.min(1 - this.overviewZoom / this.zoom, 0.5);
    const x = place.x - (pixel.x - middle.x) / cell.width;
    const y = place.y - (pixel.y - middle.y) / cell.height;
    this.x = clamp(x, centre.x - leeway * width, centre.x + leeway * width);
    this.y = clamp(y, centre.y - leeway * height, centre.y + leeway * height);
    this.onMove();
  }
}
