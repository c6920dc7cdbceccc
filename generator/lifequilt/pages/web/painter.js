/** @file Paint the grid. As the view zooms in, each square fades to leave the text of its tile. */

import { boxAt, grown, overlap, sizeOf } from "./box.js";
import { data } from "./data.js";
import { stateAt } from "./grid.js";
import { mix, readTheme } from "./theme.js";
import { CHARACTER_WIDTH } from "./tile_layout.js";

/** @import {Box, Point} from "./box.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Grid} from "./grid.js" */
/** @import {Fragment} from "./tile_layout.js" */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Pen */
/** @typedef {[x: number, y: number, width: number, height: number]} Rect in device pixels */

const FONT = '100px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';
const GRID_LINES_ZOOM = 5; // below this there are none, and the cells are painted as one bitmap
const LARGEST_STAMP = 4e5; // pixels; larger tiles are few, so each is written separately

/** @type {(width: number, height: number) => Pen} */
const offscreen = (width, height) =>
  /** @type {Pen} */ (new OffscreenCanvas(width, height).getContext("2d"));

/** @type {(grid: Grid, box: Box, visit: (state: number, x: number, y: number) => void) => void} */
function forEachCell(grid, box, visit) {
  for (let y = box.top; y < box.bottom; y++) {
    const row = grid.rows[y - grid.box.top];
    const end = Math.min(box.right, grid.box.left + row.length);
    for (let x = box.left; x < end; x++) visit(row.charCodeAt(x - grid.box.left), x, y);
  }
}

export class Painter {
  theme = readTheme();
  // These are set for each painting, in device pixels. Rounding to those keeps the picture sharp.
  #scale = 1; // of a CSS pixel
  #line = 0; // the width of a grid line
  #origin = { x: 0, y: 0 };
  #cell = { width: 1, height: 1 };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.pen = /** @type {Pen} */ (canvas.getContext("2d"));
    this.camera = camera;
  }

  /**
   * @param {Grid} grid
   * @param {{cell: Point, fragment?: Fragment}} [pointed] what the cursor is on
   */
  paint(grid, pointed) {
    const { pen, camera } = this;
    const scale = pen.canvas.width / camera.view.width;
    const origin = camera.pixelOf({ x: 0, y: 0 });
    this.#scale = scale;
    this.#line = camera.zoom < GRID_LINES_ZOOM ? 0 : Math.max(Math.floor(scale), 1);
    this.#origin = { x: origin.x * scale, y: origin.y * scale };
    this.#cell = { width: camera.cell.width * scale, height: camera.cell.height * scale };
    const inView = grown(camera.cellsInView, 1);
    const shown = overlap(inView, grid.box);

    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    this.#paintBoard(camera.isEndless ? inView : shown);
    if (shown.left < shown.right && shown.top < shown.bottom) {
      this.#paintEdges(shown);
      if (this.#line) this.#paintSquares(grid, shown);
      else this.#paintBitmap(grid, shown);
    }
    if (pointed?.fragment) this.#highlight(pointed.fragment, grid, pointed.cell);
    if (camera.textShare) this.#paintText(grid, shown);
    if (pointed && !pointed.fragment) this.#paintCursor(pointed.cell);
  }

  /** @type {(box: Box) => Rect} */
  #rect({ left, top, right, bottom }) {
    const across = (/** @type {number} */ x) => Math.round(this.#origin.x + x * this.#cell.width);
    const down = (/** @type {number} */ y) => Math.round(this.#origin.y + y * this.#cell.height);
    const [x, y] = [across(left), down(top)];
    return [x, y, Math.max(across(right) - x, 1), Math.max(down(bottom) - y, 1)];
  }

  get #cornerRadius() {
    return Math.min(this.camera.zoom * 0.16, 6) * this.#scale;
  }

  /** @param {Box} box */
  #paintBoard(box) {
    const { pen, theme } = this;
    const line = this.#line;
    const [left, top, width, height] = this.#rect(box);
    pen.fillStyle = mix(theme.background);
    pen.fillRect(left, top, width + line, height + line);
    pen.fillStyle = mix(theme.background, theme.contrast, 0.07);
    for (let x = box.left; line && x <= box.right; x++) {
      pen.fillRect(this.#rect(boxAt(x, 0, 1, 1))[0], top, line, height);
    }
    for (let y = box.top; line && y <= box.bottom; y++) {
      pen.fillRect(left, this.#rect(boxAt(0, y, 1, 1))[1], width, line);
    }
  }

  /**
   * Outline the grid: solid for walls, dashed for joined edges, and faint on the endless plane.
   * @param {Box} box
   */
  #paintEdges(box) {
    const { pen, camera, theme } = this;
    const [x, y, width, height] = this.#rect(box);
    const thickness = Math.round((camera.isEndless ? 1 : 3) * this.#scale);
    pen.strokeStyle = mix(theme.background, theme.contrast, camera.isEndless ? 0.25 : 0.5);
    pen.lineWidth = thickness;
    pen.setLineDash(camera.layout.set.edges === "dead" ? [] : [6 * this.#scale, 4 * this.#scale]);
    pen.strokeRect(x - thickness / 2, y - thickness / 2, width + thickness, height + thickness);
    pen.setLineDash([]);
  }

  /** @type {(grid: Grid, box: Box) => void} */
  #paintSquares(grid, box) {
    const { pen, camera, theme } = this;
    const line = this.#line;
    const fills = theme.states.map((state) =>
      mix(state, theme.background, 0.86 * camera.textShare),
    );
    forEachCell(grid, box, (state, x, y) => {
      if (!state) return;
      const [left, top, width, height] = this.#rect(boxAt(x, y, 1, 1));
      pen.fillStyle = fills[state];
      pen.beginPath();
      pen.roundRect(left + line, top + line, width - line, height - line, this.#cornerRadius);
      pen.fill();
    });
  }

  /**
   * Paint a pixel for each cell, and stretch that. Where cells share a pixel, a live one wins.
   * @type {(grid: Grid, box: Box) => void}
   */
  #paintBitmap(grid, box) {
    const rect = this.#rect(box);
    const { width, height } = sizeOf(box);
    const image = new ImageData(Math.min(width, rect[2]), Math.min(height, rect[3]));
    const [across, down, stride] = [image.width / width, image.height / height, image.width];
    const pixels = new Uint32Array(image.data.buffer);
    const bytes = Uint8Array.from(this.theme.states.flatMap((colour) => [...colour, 255]));
    const colours = new Uint32Array(bytes.buffer);
    forEachCell(grid, box, (state, x, y) => {
      const at = Math.floor((y - box.top) * down) * stride + Math.floor((x - box.left) * across);
      if (state) pixels[at] = colours[state];
    });
    const bitmap = offscreen(image.width, image.height);
    bitmap.putImageData(image, 0, 0);
    this.pen.imageSmoothingEnabled = false;
    this.pen.drawImage(bitmap.canvas, ...rect);
  }

  /** @type {(fragment: Fragment, grid: Grid, cell: Point) => void} */
  #highlight(fragment, grid, cell) {
    const { layout } = this.camera;
    this.pen.fillStyle = mix(this.theme.background, this.theme.accent, 0.4);
    for (const span of layout.spans(stateAt(grid, cell))) {
      if (span.fragment !== fragment) continue;
      const [x, y] = [cell.x + span.start / layout.columns, cell.y + span.line / layout.lines];
      const width = (span.end - span.start) / layout.columns;
      this.pen.fillRect(...this.#rect(boxAt(x, y, width, 1 / layout.lines)));
    }
  }

  /** @param {Point} cell */
  #paintCursor({ x, y }) {
    const { pen } = this;
    const [left, top, width, height] = this.#rect(boxAt(x, y, 1, 1));
    pen.strokeStyle = mix(this.theme.accent);
    pen.lineWidth = 2 * this.#scale;
    pen.beginPath();
    pen.roundRect(left + this.#line / 2, top + this.#line / 2, width, height, this.#cornerRadius);
    pen.stroke();
  }

  /**
   * Write each tile's text. A small tile is written once for each state, and then copied.
   * @type {(grid: Grid, box: Box) => void}
   */
  #paintText(grid, box) {
    const { width, height } = this.#cell;
    /** @type {Pen[]} */
    const stamps = [];
    this.pen.globalAlpha = Math.min(1.6 * this.camera.textShare, 1);
    forEachCell(grid, box, (state, x, y) => {
      const [left, top] = this.#rect(boxAt(x, y, 1, 1));
      if (width * height > LARGEST_STAMP) return this.#writeTile(this.pen, state, left, top);
      if (!stamps[state]) {
        stamps[state] = offscreen(Math.ceil(width) + 1, Math.ceil(height) + 1);
        this.#writeTile(stamps[state], state, 0, 0);
      }
      this.pen.drawImage(stamps[state].canvas, left, top);
    });
    this.pen.globalAlpha = 1;
  }

  /** @type {(pen: Pen, state: number, left: number, top: number) => void} */
  #writeTile(pen, state, left, top) {
    const { layout } = this.camera;
    const { states, contrast } = this.theme;
    const isInk = data.colours[state] === "ink"; // which needs no more contrast
    pen.save();
    Object.assign(pen, { font: FONT, textBaseline: "middle", textRendering: "geometricPrecision" });
    pen.fillStyle = mix(states[state], contrast, isInk ? 0 : 0.6);
    const across = pen.measureText("0").width;
    const down = across / CHARACTER_WIDTH;
    pen.translate(left, top);
    pen.scale(this.#cell.width / layout.columns / across, this.#cell.height / layout.lines / down);
    for (const { text, column, line } of layout.shownLines(state)) {
      pen.fillText(text, column * across, (line + 0.54) * down);
    }
    pen.restore();
  }
}
