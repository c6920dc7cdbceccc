/** @file The data that `page_data.py` and `page.py` wrote into the page, and its elements by id. */

/** @import {Box} from "./box.js" */

/**
 * @typedef {[number, number, number]} Colour
 * @typedef {{text: string, detail: string}} Problem
 *
 * @typedef {object} Pattern
 * @property {string} name
 * @property {Box} box where its grid lies
 * @property {number} generation
 * @property {string} runs the body of an RLE file
 * @property {number[] | null} [lengths] of its rows, if they differ
 *
 * @typedef {object} Edges
 * @property {string} name as `--edges` takes it
 * @property {string} label
 * @property {string} suffix of the rule in an RLE file, with {width} and {height} to be filled in
 * @property {boolean} needsSquareGrid
 * @property {Problem | null} gollyWarning what goes wrong if Golly opens an RLE with these edges
 *
 * @typedef {object} TileSet A set's tiles for one kind of edges, so several may share a name.
 * @property {string} name
 * @property {string} edges
 * @property {boolean} isBuiltIn
 * @property {boolean} movesFrame whether its programs move their own frame on the endless plane
 * @property {string} language as its author calls it
 * @property {string} interpreter the language of the worker that runs it
 * @property {string} extension
 * @property {string[][]} tiles the lines of each state's tile, from the first state
 * @property {number} foldWidth how many characters wide a tile is shown
 * @property {[number, number] | null} size of the grid, if the tiles work at only one size
 * @property {boolean} ragged whether rows may differ in length
 * @property {boolean} finalNewline whether a program ends with a newline
 * @property {number[]} reasonNumbers for each fragment of code, an index into `Data.reasons`
 * @property {([number, number][] | null)[]} fragmentRuns each tile's text in reading order, as
 *   pairs of a fragment's number (or -1) and a length; null if the same as the previous tile's
 *
 * @typedef {object} RleParts What an RLE file says of the rule.
 * @property {string} rule as Golly spells it
 * @property {string | null} comment
 * @property {string | null} ruleFile
 * @property {number[]} statesImplyingRule the file is left out if the grid has one of these states
 *
 * @typedef {object} Data
 * @property {string} rule
 * @property {boolean} isLife
 * @property {number} radius of a cell's neighbourhood
 * @property {number} margin the dead cells that usually go round a pattern
 * @property {RleParts} rle
 * @property {number} firstState
 * @property {(Colour | "paper" | "ink")[]} colours of each state, from 0; words follow the theme
 * @property {Record<number, string>} stateNames
 * @property {Pattern[]} patterns the page's own, and then the classics
 * @property {Edges[]} edges
 * @property {TileSet[]} sets
 * @property {{text: string, quotesCode: boolean}[]} reasons
 * @property {number} openingSet an index into `sets`
 * @property {string} openingEdges
 * @property {number} largestProgram in bytes
 * @property {string} pyodide the URL of its folder
 * @property {string} harness the text of `harness.py`
 * @property {Record<string, string>} workers the script that runs each language
 */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_type]
 */
export const element = (id, _type) => /** @type {T} */ (document.getElementById(id));

/**
 * Set an element's text only if it differs, so that a screen reader does not repeat it.
 * @type {(id: string, text: string) => void}
 */
export function setText(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** @type {Data} */
export const data = JSON.parse(element("data").textContent ?? "");

// A line that a tile shares with the first of its set was left out, to keep the page small.
for (const set of data.sets) {
  set.tiles = set.tiles.map((tile) => tile.map((line, y) => line ?? set.tiles[0][y]));
}

/** @param {TileSet} set */
export const edgesOf = (set) =>
  /** @type {Edges} */ (data.edges.find(({ name }) => name === set.edges));

/** @param {TileSet} set */
export const isEndless = (set) => set.edges === "endless";
