/** @file Read and write RLE, as `patterns/formats/` does. */

import { sizeOf } from "./box.js";
import { data, edgesOf, isEndless } from "./data.js";
import { DEAD, withoutDeadEnd } from "./grid.js";

/** @import {Pattern, Problem, TileSet} from "./data.js" */
/** @import {Grid} from "./grid.js" */

const COLUMNS = 70;
const ROW_END = "\u0100"; // a character that is no state
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX";
const PREFIXES = ["", ..."pqrstuvwxy"];
const MANY_STATES = [".", ...PREFIXES.flatMap((prefix) => [...LETTERS].map((l) => prefix + l))];
const TWO_STATES = ["b", "o"];
const STATES = new Map([TWO_STATES, MANY_STATES].flatMap((all) => all.map((text, n) => [text, n])));

/**
 * Return the grid of a pattern. It may come from a link, so throw an error if it is invalid.
 * @param {Omit<Pattern, "name">} pattern
 * @returns {Grid}
 */
export function gridOfPattern({ box, generation, runs, lengths }) {
  const { width, height } = sizeOf(box);
  const rows = Array.from({ length: height }, () => "");
  let y = 0;
  for (const [, digits, symbol] of runs.replace(/!$/, "").matchAll(/(\d*)([p-y]?.)/gs)) {
    const count = Number(digits || 1);
    const state = STATES.get(symbol) ?? Infinity;
    if (symbol === "$") y += count;
    else if (state >= data.colours.length) throw Error("It has an unknown state.");
    else if (y >= height || rows[y].length + count > width) throw Error("It overflows its grid.");
    else rows[y] += String.fromCharCode(state).repeat(count);
  }
  const padded = rows.map((row, y) => row.padEnd(width, DEAD).slice(0, lengths?.[y]));
  if (data.firstState && padded.join("").includes(DEAD)) throw Error("It has a dead cell.");
  return { rows: padded, box, generation };
}

/**
 * Return the runs of a grid, without the closing `!`.
 * @param {Grid} grid
 */
export function rleRuns({ rows }) {
  const hasManyStates = rows.some((row) => [...row].some((cell) => cell.charCodeAt(0) > 1));
  const symbols = hasManyStates ? MANY_STATES : TWO_STATES;
  const cells = rows.map(withoutDeadEnd).join(ROW_END);
  const runs = [...cells.matchAll(/(.)\1*/gs)].map(([run, cell]) => {
    const symbol = cell === ROW_END ? "$" : symbols[cell.charCodeAt(0)];
    return (run.length > 1 ? run.length : "") + symbol;
  });
  if (cells.endsWith(ROW_END)) runs.pop();
  return runs;
}

/**
 * Return the text of an RLE file, for a grid with this set's edges.
 * @type {(grid: Grid, set: TileSet) => string}
 */
export function rleFile(grid, set) {
  const { box, generation, rows } = grid;
  const { width, height } = sizeOf(box);
  const { rule, comment, ruleFile, statesImplyingRule } = data.rle;
  const lines = [];
  const position = box.left || box.top ? ` Pos=${box.left},${box.top}` : "";
  const fields = position + (generation ? ` Gen=${generation}` : "");
  if (isEndless(set) && fields) lines.push(`#CXRLE${fields}`);
  if (comment) lines.push(comment);
  const bounds = edgesOf(set)
    .suffix.replace("{width}", `${width}`)
    .replace("{height}", `${height}`);
  lines.push(`x = ${width}, y = ${height}, rule = ${rule}${bounds}`, "");
  for (const run of [...rleRuns(grid), "!"]) {
    if (`${lines.at(-1)}${run}`.length > COLUMNS) lines.push(run);
    else lines[lines.length - 1] += run;
  }
  const cells = rows.join("");
  const isRuleImplied = statesImplyingRule.some((n) => cells.includes(String.fromCharCode(n)));
  if (ruleFile && !isRuleImplied) lines.push("", ruleFile);
  return `${lines.join("\n")}\n`;
}

/**
 * Return a warning if Golly would refuse the grid's RLE file, or would run it differently.
 * @type {(grid: Grid, set: TileSet) => Problem | null}
 */
export function gollyWarning(grid, set) {
  const { width, height } = sizeOf(grid.box);
  const isWidened = data.radius > 1 && !isEndless(set) && Math.min(width, height) < 2 * data.radius;
  const detail = "it widens a grid that is narrower than twice the rule's range.";
  const widening = isWidened ? { text: "Golly may run this RLE differently:", detail } : null;
  return edgesOf(set).gollyWarning ?? widening;
}
