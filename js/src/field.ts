import { Cached } from "./cache.js";
import * as check from "./check.js";
import { engine, type Native, searcher } from "./engine.js";
import { checkRoom, using } from "./native.js";
import { vectors } from "./outcome.js";
import { Path } from "./path.js";
import { isOneCell } from "./shape.js";
import type { GridState } from "./state.js";
import type { Cell, Cells, Vector } from "./types.js";

/**
 * The cost between every cell and the nearest source or target. After an edit of its grid, it
 * throws a `LeewaveError` with the code `stale` until it is repaired.
 */
export class Field {
  readonly #grid: GridState;
  readonly #compute: () => Native.Field;
  readonly #cached: Cached<Native.Field>;
  #version: number;
  /** The object that it was computed on. A grid that is dropped comes back as another. */
  #computedOn: Native.Grid;
  #values: Float64Array | undefined;

  private constructor(grid: GridState, compute: () => Native.Field) {
    this.#grid = grid;
    this.#compute = compute;
    this.#cached = new Cached({ make: compute });
    this.#version = grid.version;
    this.#computedOn = grid.native;
  }

  /** @internal */
  static from(grid: GridState, compute: () => Native.Field): Field {
    return new Field(grid, compute);
  }

  /** Every cell's cost, row by row, and `Infinity` where it is unreachable. */
  get values(): Float64Array {
    this.#checkVersion();
    this.#values ??= this.native.values();
    return this.#values;
  }

  /** The highest cost of a reachable cell. */
  get max(): number | null {
    return this.native.max() ?? null;
  }

  /** The number of reachable cells. */
  get reachable(): number {
    return this.native.reachable();
  }

  /** Whether the costs are only an approximation, as they are under `moves: "continuous"`. */
  get approximate(): boolean {
    return this.native.is_approximate();
  }

  /** Whether the grid has had no edit since the field was computed or repaired. */
  get isCurrent(): boolean {
    return this.#version === this.#grid.version;
  }

  /** `Infinity` if the cell is unreachable. */
  costAt(cell: Cell): number {
    return this.native.cost(this.#grid.native, this.#index(cell));
  }

  /** The source or target that gives a cell its cost. */
  nearest(cell: Cell): Cell | null {
    const index = this.native.nearest(this.#grid.native, this.#index(cell));
    return index < 0 ? null : this.#grid.shape.cell(index);
  }

  /** The row-major index of `nearest` for every cell, or -1. */
  nearestAll(): Int32Array {
    return this.native.nearest_all(this.#grid.native);
  }

  /** For every cell, the row-major index of one best next cell, or -1. */
  flow(): Int32Array {
    return this.native.next_cells(this.#grid.native);
  }

  /** Every best next cell. */
  nextSteps(cell: Cell): Cell[] {
    return this.#grid.shape.cells(this.native.next_steps(this.#grid.native, this.#index(cell)));
  }

  /**
   * The unit vector downhill at a position, or at each of a list. Positions may lie between the
   * centres of cells. It is counted in rows and columns, whatever the spacing, and is `[0, 0]` where
   * there is no next step. It needs one layer of squares, with no leaps and no portals.
   */
  direction(position: Cell): Vector;
  direction(positions: readonly Cell[]): Vector[];
  direction(positions: Cells): Vector | Vector[] {
    const isOne = !check.isList(positions) || isOneCell(positions);
    const places = this.#grid.shape.positions(isOne ? [positions] : positions);
    checkRoom(engine, places);
    const ways = vectors(this.native.direction(this.#grid.native, places));
    return isOne ? ways[0] : ways;
  }

  /** The way between a cell and its `nearest`. */
  path(cell: Cell): Path | null {
    return Path.from(this.#grid, this.native.path(this.#grid.native, this.#index(cell)));
  }

  /** A field that leads away from the targets, past them if need be. A lower factor is bolder. */
  flee(factor = -1.2): Field {
    check.number("factor", factor);
    const compute = fleeing(this.#grid, this.#compute, factor, this.native);
    return new Field(this.#grid, compute);
  }

  /** Follows the grid's edits, in time that depends on how much they change. */
  repair(): void {
    if (this.isCurrent) return;
    const field = this.#survivor();
    if (field) searcher.repair(this.#computedOn, field);
    else this.#cached.get();
    this.#version = this.#grid.version;
    this.#values = undefined;
  }

  /** @internal */
  get state(): GridState {
    return this.#grid;
  }

  /** @internal */
  get native(): Native.Field {
    this.#checkVersion();
    this.#survivor();
    return this.#cached.get();
  }

  /** The engine's field, unless it or its grid has been dropped. */
  #survivor(): Native.Field | undefined {
    const grid = this.#grid.native;
    if (grid !== this.#computedOn) this.#cached.drop();
    this.#computedOn = grid;
    return this.#cached.peek();
  }

  #checkVersion(): void {
    this.#grid.checkVersion(this.#version, "repair the field");
  }

  #index(cell: Cell): number {
    return this.#grid.shape.index("the cell", cell);
  }
}

/**
 * It flees from `first` the first time, and later from a field that it computes itself. The closure
 * is made out here, so that it holds on to no `Field`.
 */
function fleeing(
  grid: GridState,
  compute: () => Native.Field,
  factor: number,
  first: Native.Field | undefined,
): () => Native.Field {
  const flee = (field: Native.Field): Native.Field => searcher.flee(grid.native, field, factor);
  return () => {
    const field = first;
    first = undefined;
    return field ? flee(field) : using(compute(), flee);
  };
}
