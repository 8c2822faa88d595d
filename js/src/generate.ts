// Random maps. A seed gives the same map here as in the command and in Python.

import * as check from "./check.js";
import { engine } from "./engine.js";
import { Grid } from "./grid.js";
import { checkedRules, endsOrCorners, type WaveOptions } from "./lessons.js";
import { Shape } from "./shape.js";
import type { Board, Cell, Cells, Hex } from "./types.js";

export interface RandomOptions {
  rows: number;
  cols: number;
  /** Without one, each call gives another map. */
  seed?: number | bigint;
}

export interface RandomFieldOptions extends RandomOptions, WaveOptions {
  /** How many walls there are. */
  walls: number;
  /** These stay free. They are the bottom-left and the top-right cell by default. */
  from?: Cells;
  to?: Cells;
  /** A path with these `moves` and `corners` always joins `from` and `to`. */
  solvable?: boolean;
  hex?: Hex;
}

function read<T extends RandomOptions>(
  options: T,
  others: readonly (keyof T & string)[],
): [Shape, bigint] {
  const { rows, cols, seed } = check.options(options, ["rows", "cols", "seed", ...others]);
  return [new Shape(rows, cols), check.seed(seed ?? Math.floor(Math.random() * 2 ** 32))];
}

/** Scattered walls. */
export function field(options: RandomFieldOptions): Grid {
  const [shape, seed] = read(options, [
    "walls",
    "from",
    "to",
    "solvable",
    "hex",
    "moves",
    "corners",
  ]);
  const grid = engine.random_field(
    shape.rows,
    shape.cols,
    check.whole("walls", options.walls),
    seed,
    ...endsOrCorners(shape, options.from, options.to),
    check.boolean("solvable", options.solvable ?? false),
    check.optional("hex", options.hex, check.word),
    ...checkedRules(options),
  );
  return Grid.adopt(grid);
}

/** A maze with one way in at the top, and one way out at the bottom. */
export function maze(options: RandomOptions): { grid: Grid; start: Cell; goal: Cell } {
  const [shape, seed] = read(options, []);
  const ends = new Uint32Array(2);
  const grid = Grid.adopt(engine.random_maze(shape.rows, shape.cols, seed, ends));
  return { grid, start: shape.cell(ends[0]), goal: shape.cell(ends[1]) };
}

/** A board for `forage`. */
export function board(options: RandomOptions & { fish: number }): Board {
  const [{ rows, cols }, seed] = read(options, ["fish"]);
  const fish = check.whole("fish", options.fish);
  return { rows, cols, numbers: engine.random_board(rows, cols, fish, seed) };
}
