/** @file Paint the grid. As the view closes in, each square fades to leave the text of its tile. */

import { sizeOf } from "./box.js";
import { data } from "./data.js";
import { stateAt } from "./grid.js";
import { mix, readTheme } from "./theme.js";
import { CHARACTER_WIDTH } from "./tile_layout.js";

/** @import {Box, Point} from "./box.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Grid} from "./grid.js" */
/** @import {Fragment} from "./tile_layout.js" */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Pen */
/** @typedef {{cell: Point, fragment?: Fragment}} Mark */

const FONT = '100px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';
const LARGEST_STAMP = 4e5; // pixels; larger tiles are few, and are written in place
const PLANE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

export class Painter {
  theme = readTheme();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.camera = camera;
  }

  /**
   * @param {Grid} grid
   * @param {Mark} [mark] what is pointed at
   */
  paint(grid, mark) {
    const { pen, camera } = this;
    const { cell, view, textShare } = camera;
    const { states, ground, contrast, accent } = this.theme;
    // Everything is in the screen's own pixels, and whole ones, so that it stays sharp.
    const scale = pen.canvas.width / view.width;
    const corner = camera.pixelOf({ x: 0, y: 0 });
    const left = (/** @type {number} */ x) => Math.round((corner.x + x * cell.width) * scale);
    const top = (/** @type {number} */ y) => Math.round((corner.y + y * cell.height) * scale);
    /** @type {(x: number, y: number, wide?: number, high?: number) => [number, number, number, number]} */
    const box = (x, y, wide = 1, high = 1) => [
      left(x),
      top(y),
      Math.max(left(x + wide) - left(x), 1),
      Math.max(top(y + high) - top(y), 1),
    ];
    const from = camera.placeAt({ x: 0, y: 0 });
    const to = camera.placeAt({ x: view.width, y: view.height });
    /** Return the part of a box that is in view, or just outside it. @param {Box} whole */
    const visible = (whole) => ({
      left: Math.max(Math.floor(from.x) - 1, whole.left),
      top: Math.max(Math.floor(from.y) - 1, whole.top),
      right: Math.min(Math.ceil(to.x) + 1, whole.right),
      bottom: Math.min(Math.ceil(to.y) + 1, whole.bottom),
    });
    /** @param {Box} part */
    const pixelsOf = (part) => box(part.left, part.top, sizeOf(part).width, sizeOf(part).height);
    const frame = visible(grid.box);
    /** @param {(state: number, x: number, y: number) => void} visit */
    const eachCell = (visit) => {
      for (let y = frame.top; y < frame.bottom; y++) {
        const row = grid.rows[y - grid.box.top];
        const end = Math.min(frame.right, grid.box.left + row.length);
        for (let x = frame.left; x < end; x++) visit(row.charCodeAt(x - grid.box.left), x, y);
      }
    };

    const seam = camera.zoom < 5 ? 0 : Math.max(Math.floor(scale), 1);
    const board = camera.isEndless ? visible(PLANE) : frame;
    const [boardX, boardY, boardWidth, boardHeight] = pixelsOf(board);
    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    pen.fillStyle = mix(ground);
    pen.fillRect(boardX, boardY, boardWidth + seam, boardHeight + seam);
    pen.fillStyle = mix(ground, contrast, 0.07);
    for (let x = board.left; seam && x <= board.right; x++) {
      pen.fillRect(left(x), boardY, seam, boardHeight);
    }
    for (let y = board.top; seam && y <= board.bottom; y++) {
      pen.fillRect(boardX, top(y), boardWidth, seam);
    }
    if (frame.left < frame.right && frame.top < frame.bottom) this.#outline(pixelsOf(frame), scale);

    const radius = Math.min(camera.zoom * 0.16, 6) * scale;
    const fills = states.map((colour) => mix(colour, ground, 0.86 * textShare));
    eachCell((state, x, y) => {
      if (!state) return;
      const [a, b, wide, high] = box(x, y);
      pen.fillStyle = fills[state];
      if (!seam) return pen.fillRect(a, b, wide, high);
      pen.beginPath();
      pen.roundRect(a + seam, b + seam, wide - seam, high - seam, radius);
      pen.fill();
    });

    if (mark?.fragment) {
      const { layout } = camera;
      const { x, y } = mark.cell;
      pen.fillStyle = mix(ground, accent, 0.4);
      for (const { fragment, line, start, end } of layout.spans(stateAt(grid, mark.cell))) {
        if (fragment !== mark.fragment) continue;
        const [wide, high] = [1 / layout.columns, 1 / layout.lines];
        pen.fillRect(...box(x + start * wide, y + line * high, (end - start) * wide, high));
      }
    }
    if (textShare) {
      const write = this.#writer(cell.width * scale, cell.height * scale);
      pen.globalAlpha = Math.min(1.6 * textShare, 1);
      eachCell((state, x, y) => write(state, left(x), top(y)));
      pen.globalAlpha = 1;
    }
    if (mark && !mark.fragment) {
      const [a, b, wide, high] = box(mark.cell.x, mark.cell.y);
      pen.strokeStyle = mix(accent);
      pen.lineWidth = 2 * scale;
      pen.beginPath();
      pen.roundRect(a + seam / 2, b + seam / 2, wide, high, radius);
      pen.stroke();
    }
  }

  /**
   * Draw the grid's edges: solid for walls, dashed if they are joined, and faint on the plane.
   * @type {(pixels: number[], scale: number) => void}
   */
  #outline([x, y, width, height], scale) {
    const [{ pen, camera }, { ground, contrast }] = [this, this.theme];
    const thickness = Math.round((camera.isEndless ? 1 : 3) * scale);
    pen.strokeStyle = mix(ground, contrast, camera.isEndless ? 0.25 : 0.5);
    pen.lineWidth = thickness;
    pen.setLineDash(camera.layout.set.edges === "dead" ? [] : [6 * scale, 4 * scale]);
    pen.strokeRect(x - thickness / 2, y - thickness / 2, width + thickness, height + thickness);
    pen.setLineDash([]);
  }

  /**
   * Return a function that writes tiles of this size. A small one is written once, and stamped.
   * @type {(width: number, height: number) => (state: number, x: number, y: number) => void}
   */
  #writer(width, height) {
    /** @type {OffscreenCanvas[]} */
    const stamps = [];
    return (state, x, y) => {
      if (width * height > LARGEST_STAMP) return this.#write(this.pen, state, x, y, width, height);
      if (!stamps[state]) {
        stamps[state] = new OffscreenCanvas(Math.ceil(width) + 1, Math.ceil(height) + 1);
        this.#write(
          /** @type {Pen} */ (stamps[state].getContext("2d")),
          state,
          0,
          0,
          width,
          height,
        );
      }
      this.pen.drawImage(stamps[state], x, y);
    };
  }

  /** @type {(pen: Pen, state: number, x: number, y: number, width: number, height: number) => void} */
  #write(pen, state, x, y, width, height) {
    const { layout } = this.camera;
    const { states, contrast } = this.theme;
    pen.save();
    Object.assign(pen, { font: FONT, textBaseline: "middle", textRendering: "geometricPrecision" });
    const isThemed = typeof data.colours[state] === "string";
    pen.fillStyle = mix(states[state], contrast, state ? (isThemed ? 0 : 0.6) : 0.58);
    const across = pen.measureText("0").width;
    const down = across / CHARACTER_WIDTH;
    pen.translate(x, y);
    pen.scale(width / layout.columns / across, height / layout.lines / down);
    for (const { text, column, line } of layout.shownLines(state)) {
      pen.fillText(text, column * across, (line + 0.54) * down);
    }
    pen.restore();
  }
}
