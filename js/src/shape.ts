// The size of a grid, and cells as the row-major indexes that the compiled half takes.

import { isList, shown, whole, wrongType } from "./check.js";
import { LeewaveError } from "./errors.js";
import type { Cell } from "./types.js";

/** A field of this many cells takes a quarter of what WebAssembly can address. */
export const MOST_CELLS = 2 ** 27;

export class Shape {
  /** Those of one layer. */
  readonly rows: number;
  readonly cols: number;
  readonly layers: number | null;
  readonly count: number;

  constructor(rows: unknown, cols: unknown, layers: unknown = null) {
    this.rows = whole("rows", rows);
    this.cols = whole("cols", cols);
    this.layers = layers === null ? null : whole("layers", layers);
    this.count = this.rows * this.cols * (this.layers ?? 1);
    if (this.count === 0) {
      throw new LeewaveError("invalid", `a grid of ${this} is empty; it needs at least one cell`);
    }
    if (this.count > MOST_CELLS) {
      const problem = `a grid of ${this} is too large; the most is ${MOST_CELLS} cells`;
      throw new LeewaveError("invalid", problem);
    }
  }

  /** The engine stacks layers as rows. */
  get allRows(): number {
    return this.rows * (this.layers ?? 1);
  }

  toString(): string {
    return `${this.layers === null ? "" : `${this.layers}x`}${this.rows}x${this.cols}`;
  }

  index(name: string, cell: unknown): number {
    const length = this.layers === null ? 2 : 3;
    if (!isList(cell) || cell.length !== length) throw this.#notACell(name, cell);
    const layer = length === 3 ? cell[0] : 0;
    const row = cell[length - 2];
    const col = cell[length - 1];
    if (!isWhole(layer) || !isWhole(row) || !isWhole(col)) throw this.#notACell(name, cell);
    const isInside = row >= 0 && row < this.rows && col >= 0 && col < this.cols;
    if (!isInside || layer < 0 || layer >= (this.layers ?? 1)) {
      const place = `${name} ${shown(Array.from(cell))} is outside the ${this} grid`;
      throw new RangeError(`${place}; cells are ${this.#form}, counted from 0`);
    }
    return (layer * this.rows + row) * this.cols + col;
  }

  /** Of one cell, or of a list. */
  indices(name: string, cells: unknown): Uint32Array {
    if (!isList(cells) || isOneCell(cells)) return Uint32Array.of(this.index(name, cells));
    const indices = new Uint32Array(cells.length);
    for (let at = 0; at < cells.length; at++) indices[at] = this.index(name, cells[at]);
    return indices;
  }

  /** The row and the column of each point, which may lie anywhere in a cell. */
  positions(points: ArrayLike<unknown>): Float64Array {
    const parts = new Float64Array(2 * points.length);
    for (let at = 0; at < points.length; at++) {
      const point = points[at];
      if (!isList(point) || point.length !== 2 || !isFigure(point[0]) || !isFigure(point[1])) {
        throw wrongType("a position", "[row, col] in finite numbers", point);
      }
      const [row, col] = [point[0], point[1]];
      if (Math.min(row, col) < -0.5 || row > this.rows - 0.5 || col > this.cols - 0.5) {
        const place = `the position ${shown([row, col])} is outside the ${this} grid`;
        throw new RangeError(`${place}; positions are [row, col], and [0, 0] is a cell's centre`);
      }
      parts[2 * at] = row;
      parts[2 * at + 1] = col;
    }
    return parts;
  }

  cell(index: number): Cell {
    const row = Math.floor(index / this.cols);
    const col = index - row * this.cols;
    return this.layers === null ? [row, col] : [Math.floor(row / this.rows), row % this.rows, col];
  }

  cells(indices: Iterable<number>): Cell[] {
    const cells: Cell[] = [];
    for (const index of indices) cells.push(this.cell(index));
    return cells;
  }

  get #form(): string {
    return this.layers === null ? "[row, col]" : "[layer, row, col]";
  }

  #notACell(name: string, cell: unknown): TypeError {
    return wrongType(name, `${this.#form} in whole numbers`, cell);
  }
}

function isWhole(value: unknown): value is number {
  return Number.isInteger(value);
}

function isFigure(value: unknown): value is number {
  return Number.isFinite(value);
}

export function isOneCell(cells: unknown): boolean {
  return isList(cells) && typeof cells[0] === "number";
}
