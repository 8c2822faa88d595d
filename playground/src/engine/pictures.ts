// What a picture of a maze needs beyond the package's reading.

import { type Grid, LeewaveError } from "leewave";
import { type MapFile, ReadError, type ReadOptions, readMap } from "leewave/files";

function tryReading(bytes: Uint8Array, options: ReadOptions): MapFile | undefined {
  try {
    return readMap(bytes, options);
  } catch (error) {
    if (!(error instanceof LeewaveError)) throw error;
  }
}

/** A picture's largest region may be the margin round its maze. */
export function withoutMargin(grid: Grid, bytes: Uint8Array, options: ReadOptions): Grid {
  return tryReading(bytes, { ...options, inside: true })?.grid ?? grid;
}

function costsIn({ grid, starts, goals }: MapFile): string {
  const costs = ([4, 8] as const).map((moves) => grid.path(starts, goals, { moves })?.cost);
  return costs.map((cost) => Math.fround(cost ?? Infinity)).join();
}

/**
 * The package refuses any dark patch of colour, since it does not know the question. Like the
 * command, this lets one pass that cannot change the way between the picture's own ends.
 */
export function readPastPatches(bytes: Uint8Array, options: ReadOptions): MapFile {
  try {
    return readMap(bytes, options);
  } catch (error) {
    const advice = error instanceof ReadError ? error.advice : [];
    const choices = ["--wall colour", "--free colour"].flatMap((flags) =>
      advice.filter((each) => each.flags === flags),
    );
    const [closed, open] = choices.map((each) =>
      tryReading(bytes, { ...options, ...each.options }),
    );
    if (!closed?.starts.length || !closed.goals.length || !open) throw error;
    if (costsIn(closed) !== costsIn({ ...closed, grid: open.grid })) throw error;
    closed.notes.push(
      "a dark patch of colour is read as a wall, which is not in the way of these ends",
    );
    return { ...closed, likelyEnds: [choices[1]] };
  }
}
