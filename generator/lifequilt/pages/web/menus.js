/** @file The menus of patterns, edges and tiles. They always describe the present scene. */

import { boxAt } from "./box.js";
import { data, element, isEndless } from "./data.js";
import { filledGrid } from "./grid.js";
import { tileArea } from "./program.js";
import { gridOfPattern } from "./rle.js";
import { findSet, frameIn, newScene, withAnySet, withEdges, withSet } from "./scene.js";

/** @import {Grid} from "./grid.js" */
/** @import {Player} from "./player.js" */
/** @import {Scene} from "./scene.js" */

const NEW_GRID_SIDE = 6 * data.margin; // of a soup or an empty grid on the endless plane

/**
 * Return the grid for a value of the Pattern menu.
 * @type {(value: string, scene: Scene) => Grid}
 */
function chosenGrid(value, { grid, set }) {
  const { firstState, colours, patterns } = data;
  const box = isEndless(set) ? boxAt(0, 0, NEW_GRID_SIDE, NEW_GRID_SIDE) : grid.box;
  const random = () => firstState + Math.floor(Math.random() * (colours.length - firstState));
  if (value === "soup") return filledGrid(box, random);
  return value === "empty"
    ? filledGrid(box, () => firstState)
    : gridOfPattern(patterns[Number(value)]);
}

/**
 * Set only the properties that differ, so that a run does not disturb an open menu.
 * @template {object} T
 * @param {T} target
 * @param {Partial<T>} properties
 */
function setChanged(target, properties) {
  for (const [key, value] of Object.entries(properties)) {
    if (Reflect.get(target, key) !== value) Reflect.set(target, key, value);
  }
}

/** @param {Player} player */
export function fillMenus(player) {
  const [patternMenu, edgesMenu, setMenu] = ["pattern", "edges", "set"].map((id) =>
    element(id, HTMLSelectElement),
  );
  patternMenu.append(
    ...data.patterns.map(({ name }, n) => new Option(name, `${n}`)),
    new Option("a random soup", "soup"),
    new Option("an empty grid", "empty"),
    Object.assign(new Option("from a link", "link"), { hidden: true, disabled: true }),
  );
  edgesMenu.append(...data.edges.map(({ name, label }) => new Option(label, name)));
  const names = new Set(data.sets.map(({ name }) => name));
  setMenu.append(...[...names].map((name) => new Option(name, name)));

  patternMenu.onchange = () => {
    const { set, edges } = player.scene;
    const grid = chosenGrid(patternMenu.value, player.scene);
    player.pauseAndShow(withAnySet(newScene(grid, patternMenu.value, set, edges)));
  };
  edgesMenu.onchange = () => player.show(withEdges(player.scene, edgesMenu.value));
  setMenu.onchange = () =>
    player.show(withSet(player.scene, findSet(setMenu.value, player.scene.edges)));

  player.addEventListener("change", () => {
    const { scene } = player;
    for (const option of edgesMenu.options) {
      setChanged(option, {
        disabled: findSet(scene.set.name, option.value)?.edges !== option.value,
      });
    }
    for (const option of setMenu.options) {
      const set = findSet(option.value, scene.edges);
      const size = set?.size ? `, ${set.size.join("×")} grid` : "";
      const note = set ? `area ${tileArea(set)}${size}` : "not for these edges";
      const text = `${option.value} · ${note}`;
      setChanged(option, { text, disabled: !set || !frameIn(scene.grid, set) });
    }
    setChanged(patternMenu, { value: scene.pattern });
    setChanged(edgesMenu, { value: scene.set.edges });
    setChanged(setMenu, { value: scene.set.name });
  });
}
