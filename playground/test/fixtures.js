// Files for the tests to drop on the page, each as its name and content.

import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** An empty room of 5 by 7 cells, with the start at 2,0 and the goal at 2,6. */
export const ROOM = { "room.txt": ".......\n.......\nS.....E\n.......\n.......\n" };

/** Files of the repository's maps/. */
export function maps(...names) {
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(join(ROOT, "maps", name))]));
}

export function table(rows, cols, cellAt) {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => cellAt(row, col)),
  );
}

export function textMap(rows, cols, letterAt) {
  return `${table(rows, cols, letterAt)
    .map((row) => row.join(""))
    .join("\n")}\n`;
}

/** An empty square with its ends in opposite corners. */
export function yard(side) {
  const letterAt = (row, col) => (row + col === 0 ? "S" : row + col === 2 * side - 2 ? "E" : ".");
  return { "yard.txt": textMap(side, side, letterAt) };
}

const COLOURS = { "#": [0, 0, 0], r: [255, 40, 40], g: [40, 255, 40], p: [120, 20, 140] };

/** A PPM picture of `lines`, with a square of `scale` pixels for each letter. */
export function picture(lines, scale) {
  const [height, width] = [lines.length * scale, lines[0].length * scale];
  const pixels = table(height, width, (y, x) => {
    return COLOURS[lines[Math.floor(y / scale)][Math.floor(x / scale)]] ?? [255, 255, 255];
  });
  return Buffer.concat([Buffer.from(`P6 ${width} ${height} 255\n`), Buffer.from(pixels.flat(2))]);
}
