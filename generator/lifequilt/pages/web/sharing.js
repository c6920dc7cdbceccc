/** @file The buttons that download the grid, and the one that copies a link to it. */

import { writeAddress } from "./address.js";
import { element } from "./data.js";
import { announce } from "./notices.js";
import { encode } from "./program.js";
import { gollyWarning, rleFile } from "./rle.js";

/** @import {Player} from "./player.js" */

/** @type {(text: string, name: string) => void} */
function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {Player} player */
export function listenToSharing(player) {
  element("program").onclick = () => {
    const { grid, set } = player.scene;
    download(encode(grid.rows, set), `generation-${grid.generation}${set.extension}`);
  };
  element("rle").onclick = () => {
    const { grid, set } = player.scene;
    download(rleFile(grid, set), `generation-${grid.generation}.rle`);
    const warning = gollyWarning(grid, set);
    if (warning) player.stopWith(warning);
  };
  element("link").onclick = async () => {
    const link = writeAddress(player.scene);
    try {
      await navigator.clipboard.writeText(link);
      const isLocal = link.startsWith("file:");
      announce(isLocal ? "Link copied. It points to this file, on this computer." : "Link copied.");
    } catch {
      announce("The link is in the address bar: copy it from there.");
    }
  };
}
