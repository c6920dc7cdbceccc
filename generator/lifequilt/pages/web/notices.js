/** @file The notice over the canvas: Python's loading, failures, slow runs and announcements. */

import { data, element, setText } from "./data.js";
import { interpreters } from "./interpreters.js";
import { findSet, meetsForcedWall, withSet } from "./scene.js";

/** @import {Player} from "./player.js" */
/** @typedef {{text: string, detail?: string, isError?: boolean, controls?: string[]}} Notice */

const DOWNLOADED = 0.98; // the progress that counts as complete, as the total is only roughly known
const [ANNOUNCEMENT_TIME, SLOW_RUN, STALL] = [4000, 2500, 10000]; // milliseconds
const CONTROLS = ["progress", "fallback", "retry", "stop", "dismiss"];

let announcement = { text: "", until: 0 };
let update = () => {};

/**
 * Show a notice for a few seconds.
 * @param {string} text
 */
export function announce(text) {
  announcement = { text, until: performance.now() + ANNOUNCEMENT_TIME };
  update();
}

/**
 * Return the most important notice, with the ids of the controls that go with it.
 * @type {(player: Player) => Notice | undefined}
 */
function currentNotice({ interpreter, problem, busySince }) {
  const { language, state, progress, failure, lastChanged } = interpreter;
  const now = performance.now();
  const remedies = ["fallback", "retry", "dismiss"];
  if (problem) return { ...problem, isError: true, controls: ["dismiss"] };
  if (state === "failed") {
    const text = `${language} could not be loaded, so these tiles cannot run.`;
    return { text, detail: failure, isError: true, controls: remedies };
  }
  const isDownloading = state === "loading" && language === "Python";
  if (isDownloading && now - lastChanged > STALL) {
    const detail = `Nothing has come from ${data.pyodide} for a while.`;
    return { text: "Loading Python has stalled.", detail, isError: true, controls: remedies };
  }
  if (isDownloading) {
    const text = progress < DOWNLOADED ? "Loading Python…" : "Starting Python…";
    return { text, controls: ["progress", "fallback"] };
  }
  if (busySince && now - Math.max(busySince, lastChanged) > SLOW_RUN) {
    return { text: "The program is still working on this generation.", controls: ["stop"] };
  }
}

/** @param {Player} player */
export function showNotices(player) {
  const inJavaScript = () => withSet(player.scene, findSet("javascript", player.scene.edges));
  let dismissed = ""; // a notice that stays hidden until there is something else to say
  update = () => {
    const current = currentNotice(player);
    if (current?.text !== dismissed) dismissed = "";
    let notice = dismissed ? undefined : current;
    if (performance.now() < announcement.until) notice = announcement;
    const { text = "", detail = "", isError = false, controls = [] } = notice ?? {};
    element("notice").hidden = !text;
    element("notice").classList.toggle("error", isError);
    setText("news", text);
    setText("detail", detail.slice(0, 300));
    for (const id of CONTROLS) {
      element(id).hidden = !controls.includes(id) || (id === "fallback" && !inJavaScript());
    }
    const { progress } = player.interpreter;
    if (progress < DOWNLOADED) element("progress", HTMLProgressElement).value = progress;
    else element("progress").removeAttribute("value"); // which makes the bar sweep
  };
  let hasMetWall = false; // since the user last changed the scene
  player.addEventListener("change", () => {
    const { scene } = player;
    if (!scene.wasRun) hasMetWall = false;
    else if (!hasMetWall && meetsForcedWall(scene)) {
      hasMetWall = true;
      announce(`The ${scene.set.name} tiles are for one size, and life has reached their wall.`);
    }
    if (player.problem) announcement.until = 0;
    update();
  });
  for (const interpreter of interpreters.values()) interpreter.addEventListener("change", update);
  setInterval(update, 500);

  element("fallback").onclick = () => player.show(inJavaScript());
  element("retry").onclick = () => player.interpreter.retry();
  element("stop").onclick = () => player.pause();
  element("dismiss").onclick = () => {
    dismissed = currentNotice(player)?.text ?? "";
    update();
  };
}
