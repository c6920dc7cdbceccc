/** @file The keyboard: the shortcuts in `data-keys` attributes, and a cursor on the canvas. */

import { clamp } from "./camera.js";
import { element } from "./data.js";

/** @import {Stage} from "./stage.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Return a key as `data-keys` spells it, such as `s` or `ctrl+shift+z`.
 * @param {KeyboardEvent} event
 */
function shortcutName({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const control = ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}` : "";
  return (altKey ? "alt+" : "") + control + (key === " " ? "space" : key.toLowerCase());
}

/**
 * Move the cursor by a cell, or in legible code by a fragment or a line. The view follows.
 * @type {(stage: Stage, direction: [number, number], byCell: boolean) => void}
 */
function moveCursor(stage, [across, down], byCell) {
  const { camera } = stage;
  const { layout, overview, view } = camera;
  const from = stage.cursor ?? { x: camera.x, y: camera.y };
  const span = stage.spanAt(from);
  const column = (from.x - Math.floor(from.x)) * layout.columns;
  let columns = 1; // to the first character past the span
  if (span) columns = 0.5 + (across > 0 ? span.end - column : column - span.start);
  const step = byCell ? { x: 1, y: 1 } : { x: columns / layout.columns, y: 1 / layout.lines };
  const place = { x: from.x + across * step.x, y: from.y + down * step.y };
  if (!camera.isEndless) {
    place.x = clamp(place.x, overview.left + 0.01, overview.right - 0.01);
    place.y = clamp(place.y, overview.top + 0.01, overview.bottom - 0.01);
  }
  const pixel = camera.pixelOf(place);
  const x = clamp(pixel.x, 0.1 * view.width, 0.9 * view.width);
  const y = clamp(pixel.y, 0.1 * view.height, 0.9 * view.height);
  if (x !== pixel.x || y !== pixel.y) camera.jump(place, { x, y });
  stage.cursor = place;
}

/** @param {Stage} stage */
export function listenToKeys(stage) {
  const { canvas, camera, pencil, player } = stage;
  const controls = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-keys]")]);

  canvas.onfocus = () => {
    if (canvas.matches(":focus-visible")) stage.cursor ??= { x: camera.x, y: camera.y };
  };
  canvas.onblur = () => {
    stage.cursor = undefined;
  };

  // A menu that was clicked gives up the focus, so that the arrows do not then change it.
  for (const menu of document.querySelectorAll("select")) {
    let wasClicked = false;
    menu.onpointerdown = menu.onblur = (/** @type {Event} */ { type }) => {
      wasClicked = type === "pointerdown";
    };
    menu.addEventListener("change", () => wasClicked && menu.blur());
  }

  document.onkeydown = (event) => {
    const { key, target } = event;
    const shortcut = shortcutName(event);
    const control = controls.find(({ dataset }) => dataset.keys?.split(" ").includes(shortcut));
    const hasOwnArrows = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    const isOnStage = target === canvas || target === document.body;
    if (control) control.click();
    else if (shortcut === "space") {
      if (!event.repeat) element(player.stepsLeft ? "pause" : "run").click();
    } else if (key in ARROWS && shortcut === key.toLowerCase() && !hasOwnArrows) {
      canvas.focus();
      moveCursor(stage, ARROWS[key], event.shiftKey || !camera.isLegible);
    } else if (shortcut === "enter" && isOnStage && stage.cursor && pencil.isChosen) {
      pencil.moveTo(stage.cursor);
      pencil.lift();
    } else return;
    event.preventDefault(); // which also keeps the key from the button or menu that has the focus
  };
  document.onkeyup = (event) => {
    if (event.key === " ") event.preventDefault(); // Firefox presses a button as Space comes up
  };
}
