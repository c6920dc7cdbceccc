/** @file The card that quotes a fragment of code and gives the reason for it. */

import { element, setText } from "./data.js";

/** @import {Point} from "./box.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Fragment} from "./tile_layout.js" */

/**
 * Show the card while the code can be read, on the side of the view away from the cursor.
 * @type {(camera: Camera, cursor?: Point, fragment?: Fragment) => void}
 */
export function showReasonCard(camera, cursor, fragment) {
  const { set, folds } = camera.layout;
  const hints = [
    folds > 1 && `Each tile is ${set.tiles[0][0].length} characters wide, and is shown folded.`,
    set.reasonNumbers.length && "Point at any piece of the code to see what it is for.",
  ];
  const reason = fragment?.reason ?? hints.filter(Boolean).join(" ");
  const isCursorLow = cursor && camera.pixelOf(cursor).y > camera.middle.y;
  element("reason").hidden = !camera.isLegible || !reason;
  element("reason").classList.toggle("above", Boolean(fragment && isCursorLow));
  setText("why", reason);
  setText("fragment", fragment?.text ?? "");
}
