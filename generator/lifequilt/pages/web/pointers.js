/** @file The mouse, the wheel and fingers on the canvas, and the zoom's slider and buttons. */

import { between } from "./box.js";
import { element } from "./data.js";

/** @import {Point} from "./box.js" */
/** @import {Stage} from "./stage.js" */

const CARD_HEIGHT = 70; // pixels at the foot of the canvas that the reason card covers
const TAP_TOLERANCE = 8; // pixels that a finger may slip and still have only tapped

/** @param {Stage} stage */
export function listenToPointers(stage) {
  const { canvas, camera, pencil } = stage;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let tolerance = 0;

  const pixelOf = (/** @type {MouseEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });
  /** Return the middle of the pointers, and how far apart they are. */
  const centreOfPointers = () => {
    const [one, other = one] = pointers.values();
    const spread = Math.hypot(one.x - other.x, one.y - other.y) || 1;
    return { ...between(one, other, 0.5), spread };
  };

  canvas.onpointerdown = (event) => {
    const place = camera.placeAt(pixelOf(event));
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    tolerance = event.pointerType === "touch" && pointers.size === 1 ? TAP_TOLERANCE : 0;
    pencil.cancel(); // a second finger shows that the first was the start of a pinch
    const draws = pencil.isChosen && pointers.size === 1 && !event.button && !event.shiftKey;
    if (draws) pencil.moveTo(place);
    stage.cursor = pointers.size > 1 ? undefined : place;
  };

  canvas.onpointermove = (event) => {
    const pixel = pixelOf(event);
    if (pointers.has(event.pointerId)) {
      const before = centreOfPointers();
      if (Math.hypot(pixel.x - before.x, pixel.y - before.y) < tolerance) return;
      tolerance = 0;
      pointers.set(event.pointerId, pixel);
      const after = centreOfPointers();
      if (pencil.isDown) pencil.moveTo(camera.placeAt(after));
      else camera.jump(camera.placeAt(before), after, (camera.zoom * after.spread) / before.spread);
    }
    if (pointers.size < 2) stage.cursor = camera.placeAt(pixel);
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    if (event.type === "pointerup") pencil.lift();
    else pencil.cancel();
    stage.refresh();
  };

  canvas.onpointerleave = (event) => {
    if (event.pointerType !== "touch" || !camera.isLegible) stage.cursor = undefined;
  };
  canvas.oncontextmenu = (event) => event.preventDefault(); // the right button moves the view

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
      const rate = event.deltaMode ? 0.08 : event.ctrlKey ? 0.008 : 0.0022;
      const pixel = pixelOf(event);
      camera.jump(camera.placeAt(pixel), pixel, camera.zoom * Math.exp(-event.deltaY * rate));
      stage.cursor = camera.placeAt(pixel);
    },
    { passive: false },
  );
}

/** @param {Stage} stage */
export function listenToZoom(stage) {
  const { camera } = stage;
  const slider = element("zoom", HTMLInputElement);
  /** @type {{place: Point, pixel: Point} | undefined} */
  let anchor; // what a drag of the slider zooms in on
  slider.oninput = () => {
    const depth = slider.valueAsNumber / 100;
    const place =
      anchor?.place ?? (camera.textShare ? camera.placeAt(camera.middle) : stage.nearestLiveCell);
    anchor ??= { place, pixel: camera.pixelOf(place) };
    const { middle, overviewZoom, largestZoom } = camera;
    const pixel = between(anchor.pixel, middle, Math.min(2 * depth, 1)); // centred by halfway
    camera.jump(place, pixel, overviewZoom * (largestZoom / overviewZoom) ** depth);
  };
  slider.onchange = () => {
    anchor = undefined;
    if (!slider.valueAsNumber) camera.showOverview(stage.overview, true);
  };
  element("in").onclick = () =>
    camera.glide(camera.zoom * 1.7, camera.isFollowing ? stage.nearestLiveCell : undefined);
  element("out").onclick = () => camera.glide(camera.zoom / 1.7);
  element("cells").onclick = () => camera.showOverview(stage.overview, true);
  element("source").onclick = () =>
    camera.glide(camera.readingZoom, stage.nearestLiveCell, CARD_HEIGHT / 2);
}
