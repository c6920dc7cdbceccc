/**
 * @file A scene as the part of a link after its `#`, and back. A link holds only cells and names,
 * so whatever it says, the text that runs is made of this page's tiles.
 */

import { boxAt, sizeOf } from "./box.js";
import { data } from "./data.js";
import { isTooLarge } from "./program.js";
import { gridOfPattern, rleRuns } from "./rle.js";
import { findSet, newScene, withSet } from "./scene.js";

/** @import {Scene} from "./scene.js" */

const OLD_FIELDS = ["set", "cells", "size"]; // a link from version 1.0 has these, and no checksum
const DAMAGED = "It has been cut short or changed.";

/**
 * Return the 32-bit FNV-1a hash of every field but the checksum itself.
 * @param {URLSearchParams} fields
 */
function checksum(fields) {
  const text = JSON.stringify([...fields].filter(([name]) => name !== "check"));
  let hash = 0x811c9dc5;
  for (let n = 0; n < text.length; n++) hash = Math.imul(hash ^ text.charCodeAt(n), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** @param {Scene} scene */
export function linkTo({ grid, set }) {
  const { width, height } = sizeOf(grid.box);
  const isRagged = grid.rows.some((row) => row.length < width);
  // The checksum comes first, so that a link that was cut short cannot pass for an old one.
  const fields = new URLSearchParams({
    check: "",
    rule: data.rule,
    edges: set.edges,
    set: set.name,
    gen: `${grid.generation}`,
    x: `${grid.box.left}`,
    y: `${grid.box.top}`,
    ...(isRagged && { lengths: grid.rows.map((row) => row.length).join("_") }),
    cells: rleRuns(grid).join("").replaceAll("$", "_"), // chat programs end a link at `$`
    size: `${width}x${height}`,
  });
  fields.set("check", checksum(fields));
  return `${fields}`;
}

/**
 * Return the scene in a link. If it has none that this page can show, throw an error that says why.
 * @param {string} link
 * @returns {Scene}
 */
export function sceneInLink(link) {
  const fields = new URLSearchParams(link);
  // The size comes last, so it gets any punctuation from the sentence round the link.
  const size = fields.get("size")?.match(/^(([1-9]\d*)x([1-9]\d*))[^\p{L}\p{N}]*$/u);
  const runs = fields.get("cells")?.replaceAll("_", "$");
  if (!size || runs === undefined) throw Error(DAMAGED);
  fields.set("size", size[1]);
  const isOld = [...fields.keys()].every((name) => OLD_FIELDS.includes(name));
  if (!isOld && fields.get("check") !== checksum(fields)) throw Error(DAMAGED);

  const rule = fields.get("rule") ?? data.rule;
  if (rule !== data.rule)
    throw Error(`It is for the rule ${rule}, but this page has ${data.rule}.`);
  const opening = data.sets[data.openingSet];
  const edges = fields.get("edges") ?? opening.edges.replace("endless", "dead");
  const name = fields.get("set") ?? opening.name;
  const set = findSet(name, edges) ?? findSet(`${name} (as given)`, edges);
  if (!set) throw Error("It names tiles that this page does not have for its edges.");

  const [x, y, generation] = ["x", "y", "gen"].map((name) => Number(fields.get(name)));
  const lengths = fields.get("lengths")?.split("_").map(Number);
  const areIntegers = [x, y, generation].every(Number.isSafeInteger) && generation >= 0;
  if (!areIntegers || lengths?.some((length) => !(length >= 1))) throw Error(DAMAGED);
  const box = boxAt(x, y, Number(size[2]), Number(size[3]));
  const grid = !isTooLarge(box, set) && gridOfPattern({ box, generation, runs, lengths });
  const scene = grid && withSet(newScene(grid, "link", set, edges), set);
  if (!scene) throw Error("Its grid is too large.");
  return scene;
}
