/** @file Start the page, and then remove its message that the browser is too old. */

import { syncAddress } from "./address.js";
import { listenToRunControls, showStatus } from "./controls.js";
import { element } from "./data.js";
import { listenToKeys } from "./keys.js";
import { fillMenus } from "./menus.js";
import { showNotices } from "./notices.js";
import { Player } from "./player.js";
import { listenToPointers, listenToZoom } from "./pointers.js";
import { openingScene } from "./scene.js";
import { listenToSharing } from "./sharing.js";
import { Stage } from "./stage.js";

function start() {
  const player = new Player(openingScene());
  fillMenus(player);
  showStatus(player);
  showNotices(player);
  listenToSharing(player);

  const stage = new Stage(player);
  listenToPointers(stage);
  listenToZoom(stage);
  listenToKeys(stage);
  syncAddress(player);
  listenToRunControls(player);

  // An interpreter loads as soon as its tiles are chosen. After a failure, the user must retry.
  player.addEventListener("change", () => {
    if (player.interpreter.state === "idle") player.interpreter.load();
  });

  player.stopWith(player.problem); // this sends the first `change` event
  element("too-old").remove();
}

// These are the newest features that the page needs. A far older browser never gets this far.
const isRecent =
  "OffscreenCanvas" in window &&
  "roundRect" in CanvasRenderingContext2D.prototype &&
  CSS.supports("selector(:has(a))") &&
  CSS.supports("height: 1dvh");
if (isRecent) start();
