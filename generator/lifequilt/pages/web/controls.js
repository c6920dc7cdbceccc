/** @file The buttons that run the grid, the speed, and the status. */

import { sizeOf } from "./box.js";
import { data, element, setText } from "./data.js";
import { population } from "./grid.js";
import { sizeInWords, tileArea } from "./program.js";

/** @import {Player} from "./player.js" */

const SPEEDS = [1, 2, 5, 10, 20, 40, 60, Infinity]; // generations a second
const LONGEST_RULE = 30; // characters; a rule with a longer name is not named in the heading

/** @param {Player} player */
export function listenToRunControls(player) {
  for (const action of /** @type {const} */ (["reset", "back", "redo", "step", "run", "pause"])) {
    element(action).onclick = () => player[action]();
  }
  const slider = element("speed", HTMLInputElement);
  slider.oninput = () => {
    player.speed = SPEEDS[slider.valueAsNumber];
    const words = player.speed < Infinity ? `${player.speed} a second` : "full speed";
    element("pace").textContent = slider.ariaValueText = words;
  };
  // Start at a speed at which a glider crosses the grid in about four seconds.
  const { width, height } = sizeOf(player.scene.grid.box);
  slider.valueAsNumber = SPEEDS.findLastIndex((speed) => speed <= Math.max(width, height, 10));
  slider.dispatchEvent(new Event("input"));
}

/** @param {Player} player */
export function showStatus(player) {
  const rule = data.rule.length > LONGEST_RULE ? "a cellular automaton" : `the rule ${data.rule}`;
  setText("rule", data.isLife ? "the Game of Life" : rule);
  player.addEventListener("change", () => {
    const { scene, isRunning, milliseconds } = player;
    const { grid, set } = scene;
    const lineEnds = set.tiles[0].length;
    const bytes = grid.rows.reduce((sum, row) => sum + row.length * tileArea(set) + lineEnds, 0);
    const time = milliseconds ? `, run in ${Math.ceil(milliseconds)} ms` : "";
    element("status").ariaLive = isRunning ? "off" : "polite";
    setText("generation", `Generation ${grid.generation}`);
    setText("population", `Population ${population(grid)}`);
    setText("cost", `${sizeInWords(bytes)} of ${set.language}${time}`);
    setText("language", set.language);
    element("run").ariaPressed = `${isRunning}`;
    element("pause").ariaPressed = `${!player.stepsLeft}`;
    element("redo").ariaDisabled = `${!player.history.canRedo}`;
  });
}
