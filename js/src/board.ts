// A board for the shark, from nested or flat arrays.

import * as check from "./check.js";
import { checkRoom, type Memory } from "./native.js";
import type { Shape } from "./shape.js";
import { numbers, shapeOf } from "./tables.js";
import type { Board } from "./types.js";

export const MOST_SIZE = 2 ** 32 - 1;

export function readSizes(memory: Memory, board: unknown): [Shape, Uint32Array] {
  const given = check.isList(board) ? { numbers: board } : check.record("the board", board);
  const { rows, cols, numbers: table } = given as Partial<Board>;
  const shape = shapeOf({ rows, cols }, [table]);
  if (shape.layers !== null) throw new TypeError("a board is rows of numbers, with no layers");
  const sizes = Uint32Array.from(numbers("the board", table, shape), (size, at) =>
    size >>> 0 === size ? size : check.whole(`the board at ${shape.cell(at)}`, size, 0, MOST_SIZE),
  );
  checkRoom(memory, sizes);
  return [shape, sizes];
}
