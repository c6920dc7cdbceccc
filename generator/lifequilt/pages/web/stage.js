/** @file The canvas. It keeps the camera, the picture and the reason card up to date. */

import { grown, sizeOf } from "./box.js";
import { Camera } from "./camera.js";
import { data, element, isEndless } from "./data.js";
import { liveBox, stateAt } from "./grid.js";
import { Painter } from "./painter.js";
import { cellAt, Pencil } from "./pencil.js";
import { showReasonCard } from "./reason_card.js";
import { mix, readTheme } from "./theme.js";
import { TileLayout } from "./tile_layout.js";

/** @import {Point} from "./box.js" */
/** @import {Grid} from "./grid.js" */
/** @import {Player} from "./player.js" */

export class Stage {
  canvas = element("quilt", HTMLCanvasElement);
  /** The place that is pointed at, in cells. @type {Point | undefined} */
  #cursor;
  #isPaintDue = false;
  #wasLegible = false;
  #scene; // the one that the camera was last set for

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.#scene = player.scene;
    this.pencil = new Pencil(player);
    this.camera = new Camera(new TileLayout(player.scene.set), () => this.refresh());
    this.painter = new Painter(this.canvas, this.camera);
    player.addEventListener("change", () => this.#onSceneChange());
    element("tools").addEventListener("change", () => this.#updateColours());
    new ResizeObserver(() => this.#fit()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.#updateColours();
    this.#fit();
    this.#updateColours();
  }

  /** The place that is pointed at, unless it has left the view. */
  get cursor() {
    return this.#cursor && this.camera.isInView(this.#cursor) ? this.#cursor : undefined;
  }

  set cursor(place) {
    this.#cursor = place;
    this.refresh();
  }

  /** The box to keep in view: a bounded grid, or else the live cells with room to grow. */
  get overview() {
    const { grid, set } = this.player.scene;
    const live = isEndless(set) && liveBox(grid);
    if (!live) return grid.box;
    const { width, height } = sizeOf(live);
    return grown(live, Math.max(data.margin, Math.min(width, height) / 8));
  }

  /** The middle of the live cell nearest to the middle of the view, for zooming in on. */
  get nearestLiveCell() {
    const { camera } = this;
    const { rows, box } = this.player.scene.grid;
    let [best, least] = [{ x: camera.x, y: camera.y }, Infinity];
    for (const [y, row] of rows.entries()) {
      for (const { index } of row.matchAll(/[^\0]/g)) {
        const place = { x: box.left + index + 0.5, y: box.top + y + 0.5 };
        const distance = Math.hypot(place.x - camera.x, place.y - camera.y);
        if (distance < least) [best, least] = [place, distance];
      }
    }
    return best;
  }

  /**
   * Return the run of text at a place.
   * @param {Point} place
   */
  spanAt(place) {
    const state = stateAt(this.player.scene.grid, place);
    const cell = cellAt(place);
    if (Number.isNaN(state)) return undefined;
    return this.camera.layout.spanAt(state, place.x - cell.x, place.y - cell.y);
  }

  /** Paint at the next frame, however many changes come first. */
  refresh() {
    if (!this.#isPaintDue) requestAnimationFrame(() => this.#paint());
    this.#isPaintDue = true;
  }

  /** Adjust the camera to whatever has changed in the scene. */
  #onSceneChange() {
    const { camera } = this;
    const { scene } = this.player;
    const before = this.#scene;
    this.#scene = scene;
    const isNewPattern = scene.loaded !== before.loaded;
    const hasNewWalls = !isEndless(scene.set) && scene.grid.box !== before.grid.box;
    if (isNewPattern) camera.isFollowing = true;
    if (isNewPattern || hasNewWalls || scene.set !== before.set) this.#fit();
    else if (camera.isFollowing && !this.pencil.isDown) this.#keepLiveCellsInView(before.grid);
    this.refresh();
  }

  /**
   * Move the view if live cells are about to leave it, or if Back has made the pattern far smaller.
   * @param {Grid} before
   */
  #keepLiveCellsInView(before) {
    const { camera, overview } = this;
    const { grid, set } = this.player.scene;
    const live = isEndless(set) && grid.generation !== before.generation && liveBox(grid);
    if (!live) return;
    const wentBack = grid.generation < before.generation;
    const shrank = wentBack && camera.zoomToFit(overview) > 2 * camera.overviewZoom;
    if (shrank || !camera.overviewShowsAllOf(grown(live, 1))) camera.showOverview(overview, true);
  }

  /** Fit the camera to the canvas, the grid and the tiles. Legible text keeps its size. */
  #fit() {
    const { camera, canvas } = this;
    const { set } = this.player.scene;
    const { isLegible, zoom, layout } = camera;
    camera.view = { width: canvas.clientWidth, height: canvas.clientHeight };
    if (layout.set !== set) camera.layout = new TileLayout(set);
    camera.isEndless = isEndless(set);
    camera.overview = this.overview;
    const scale = isLegible ? camera.layout.side / layout.side : 1;
    if (camera.isFollowing) camera.showOverview(camera.overview, false);
    else camera.jump(camera, camera.middle, zoom * scale);
    canvas.width = Math.round(camera.view.width * devicePixelRatio);
    canvas.height = Math.round(camera.view.height * devicePixelRatio);
    this.#paint();
  }

  #updateColours() {
    const { menu } = this.pencil;
    this.painter.theme = readTheme();
    menu.style.setProperty("--swatch", mix(this.painter.theme.states[Number(menu.value)]));
    this.refresh();
  }

  #paint() {
    const { camera, cursor, pencil } = this;
    const { isLegible } = camera;
    this.#isPaintDue = false;
    // Switch to the Move tool as the code becomes legible, so that a reader does not draw on it.
    if (isLegible && !this.#wasLegible) element("move", HTMLInputElement).checked = true;
    this.#wasLegible = isLegible;

    const grid = pencil.preview;
    const fragment = cursor && isLegible ? this.spanAt(cursor)?.fragment : undefined;
    const canDraw = cursor && pencil.isChosen && (camera.isEndless || stateAt(grid, cursor) >= 0);
    const isMarked = cursor && (fragment || canDraw);
    this.painter.paint(grid, isMarked ? { cell: cellAt(cursor), fragment } : undefined);
    showReasonCard(camera, cursor, fragment);
    const { zoom, overviewZoom, largestZoom } = camera;
    const depth = Math.log(zoom / overviewZoom) / Math.log(largestZoom / overviewZoom);
    element("zoom", HTMLInputElement).valueAsNumber = 100 * depth;
    element("cells").ariaPressed = `${camera.isFollowing}`;
  }
}
