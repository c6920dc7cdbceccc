/**
 * @file Open the link in the address bar. Once there is one, or the user has drawn, keep it up to
 * date, so that a reload or the browser's Back button brings back what was on the screen.
 */

import { linkTo, sceneInLink } from "./links.js";
import { openingScene } from "./scene.js";

/** @import {Player} from "./player.js" */
/** @import {Scene} from "./scene.js" */

const UPDATE_INTERVAL = 1000; // milliseconds, during a run; browsers limit the rate of updates

/**
 * Put a link to a scene in the address bar, and return it.
 * @param {Scene} scene
 */
export function writeAddress(scene) {
  const link = `${location.href.split("#")[0]}#${linkTo(scene)}`;
  try {
    history.replaceState(null, "", link);
  } catch {
    // The browser has had too many updates, or the page is in a sandbox. The link is still good.
  }
  return link;
}

/** @param {Player} player */
export function syncAddress(player) {
  let addressScene = player.scene; // the scene that the address stands for
  let lastUpdate = 0;

  function open() {
    addressScene = player.scene; // so that pausing does not write over the new address
    player.pause();
    try {
      addressScene = location.hash ? sceneInLink(location.hash.slice(1)) : openingScene();
      player.show(addressScene);
    } catch (error) {
      const detail = /** @type {Error} */ (error).message;
      player.stopWith({ text: "The link's grid was not opened.", detail });
    }
  }

  player.addEventListener("change", () => {
    const isTooSoon = player.isRunning && performance.now() < lastUpdate + UPDATE_INTERVAL;
    if (player.scene === addressScene || isTooSoon) return;
    addressScene = player.scene;
    lastUpdate = performance.now();
    if (location.hash || addressScene.wasDrawnOn) writeAddress(addressScene);
  });
  window.onhashchange = open;
  if (location.hash) open();
}
