import * as check from "./check.js";
import { build } from "./data.js";
import { engine, type Native, searcher } from "./engine.js";
import { LeewaveError } from "./errors.js";
import { Field } from "./field.js";
import { toJson } from "./json.js";
import { checkRoom } from "./native.js";
import { Settings } from "./options.js";
import type { Outcome } from "./outcome.js";
import { Path } from "./path.js";
import { isOneCell } from "./shape.js";
import { spacingOf } from "./spacing.js";
import { GridState } from "./state.js";
import type {
  BatchOptions,
  Cell,
  Cells,
  FieldOptions,
  GridData,
  GridInit,
  Hex,
  MoveOptions,
  PathOptions,
  Reason,
  SearchOptions,
  Spacing,
  Wrap,
} from "./types.js";

type Question<T> = (
  this: Native.Searcher,
  grid: Native.Grid,
  from: Uint32Array,
  to: Uint32Array,
  options: Native.Options,
) => T;

/** A map: walls, cell costs, heights, edges and the kind of its cells. Build it once and keep it. */
export class Grid {
  /** The rows of one layer. */
  readonly rows: number;
  readonly cols: number;
  readonly layers: number | null;
  readonly hex: Hex | null;
  readonly wrap: Wrap | null;
  readonly #state: GridState;

  /** The arrays are copied, so later changes to them do not reach the grid. */
  constructor(init: GridInit) {
    const grid = init instanceof engine.Grid ? init : build(engine, init);
    this.#state = new GridState(grid);
    this.rows = this.#state.shape.rows;
    this.cols = this.#state.shape.cols;
    this.layers = this.#state.shape.layers;
    this.hex = (grid.hex() as Hex | undefined) ?? null;
    this.wrap = (grid.wrap() as Wrap | undefined) ?? null;
  }

  /** @internal */
  static adopt(grid: Native.Grid): Grid {
    return new Grid(grid as unknown as GridInit);
  }

  /** @internal */
  static stateOf(grid: unknown): GridState {
    if (!(grid instanceof Grid)) throw check.wrongType("the grid", "a Grid", grid);
    return grid.#state;
  }

  /** The size of a cell, or `null` if that is 1. */
  get spacing(): Spacing | null {
    return spacingOf(this.#state.native) ?? null;
  }

  /** The number of cells that are not walls. */
  get freeCount(): number {
    return this.#state.native.free_count();
  }

  isFree(cell: Cell): boolean {
    return this.costAt(cell) < Infinity;
  }

  /** The cost of entering a cell, or `Infinity` for a wall. */
  costAt(cell: Cell): number {
    return this.#state.native.cost(this.indexOf(cell));
  }

  /** The kind of ground at a cell, or `null` on a grid without `kinds`. */
  kindAt(cell: Cell): number | null {
    return this.#state.native.kind(this.indexOf(cell)) ?? null;
  }

  /** A cell's place in row-major arrays. */
  indexOf(cell: Cell): number {
    return this.#state.shape.index("the cell", cell);
  }

  /** The cell at a place in row-major arrays. */
  cellAt(index: number): Cell {
    const { shape } = this.#state;
    return shape.cell(check.whole("the index", index, 0, shape.count - 1));
  }

  /** Closes or opens cells. An opened one has the last finite cost that it was given, or 1. */
  setWall(cells: Cells, wall = true): void {
    const indices = this.#state.shape.indices("the cell", cells);
    this.#state.edit((grid) => grid.set_wall(indices, check.boolean("wall", wall)));
  }

  /**
   * Sets the cost of entering cells. `Infinity` closes them until they get a finite cost again. A
   * wall stays a wall, and has this cost once `setWall` opens it.
   */
  setCost(cells: Cells, cost: number): void {
    const indices = this.#state.shape.indices("the cell", cells);
    this.#state.edit((grid) => grid.set_cost(indices, check.number("cost", cost)));
  }

  /** For a grid that was given heights. */
  setHeight(cells: Cells, height: number): void {
    const indices = this.#state.shape.indices("the cell", cells);
    this.#state.edit((grid) => grid.set_height(indices, check.number("height", height)));
  }

  /** For a grid that was given kinds. A wall stays a wall. */
  setKind(cells: Cells, kind: number | string): void {
    const indices = this.#state.shape.indices("the cell", cells);
    this.#state.edit((grid) => grid.set_kind(indices, check.kind("the kind", kind)));
  }

  /**
   * Sets the whole cost of the move from one cell to another. Between cells that do not touch, that
   * makes a portal. `Infinity` closes the move, and `null` undoes either.
   */
  setEdge(from: Cell, to: Cell, cost: number | null, options: { bothWays?: boolean } = {}): void {
    const [start, end] = [this.indexOf(from), this.indexOf(to)];
    const value = cost === null ? undefined : check.number("cost", cost);
    const { bothWays = false } = check.options(options, ["bothWays"]);
    check.boolean("bothWays", bothWays);
    this.#state.edit((grid) => {
      grid.set_edge(start, end, value);
      if (bothWays) grid.set_edge(end, start, value);
    });
  }

  toData(): GridData {
    return this.#state.toData();
  }

  /** What `JSON.stringify` writes. `new Grid` takes it back. */
  toJSON(): GridInit {
    return toJson(this.toData()) as GridInit;
  }

  clone(): Grid {
    return Grid.adopt(this.#state.native.copy());
  }

  /** The cheapest path from any start to any goal, or `null` if there is none. */
  path(from: Cells, to: Cells, options: PathOptions = {}): Path | null {
    return Path.from(this.#state, this.#outcome(from, to, options));
  }

  /** Why `path` reaches no goal, or `null` if it does. */
  whyNoPath(from: Cells, to: Cells, options: PathOptions = {}): Reason | null {
    return this.#outcome(from, to, options).reason;
  }

  /** Every cell on some cheapest path to the goal that `path` chooses, sorted. */
  allCheapest(from: Cells, to: Cells, options: PathOptions = {}): Cell[] {
    return this.#state.shape.cells(this.#ask(searcher.all_cheapest, from, to, options));
  }

  /**
   * Row by row, 1 for each cell that would cut the start from the goal if it alone became a wall. A
   * lone start or goal is among them. If there is no path, no cell is.
   */
  bottlenecks(from: Cells, to: Cells, options: MoveOptions & { avoid?: Cells } = {}): Uint8Array {
    return this.#mask([this.#ask(searcher.bottlenecks, from, to, options)]);
  }

  /** The cost of each goal, from one search. It is `Infinity` where there is no path. */
  costsTo(from: Cells, goals: Cells, options: SearchOptions = {}): Float64Array {
    return this.#ask(searcher.costs, from, goals, options);
  }

  /** All goals that tie for nearest. */
  nearestGoals(from: Cells, goals: Cells, options: SearchOptions = {}): Cell[] {
    return this.#state.shape.cells(this.#ask(searcher.nearest_goals, from, goals, options));
  }

  /**
   * The cost from each start to its own goal. Pairs with a common end share a search; for thousands
   * of others, build an `Index`.
   */
  distances(
    starts: readonly Cell[],
    goals: readonly Cell[],
    options: BatchOptions = {},
  ): Float64Array {
    const [from, to] = [starts, goals].map((ends) => this.#state.ends("an end", ends));
    if (from.length !== to.length) {
      const counts = `${from.length} starts but ${to.length} goals`;
      throw new LeewaveError("invalid", `there are ${counts}; give one goal for each start`);
    }
    const [grid, compiled] = this.#state.prepare(new Settings(options, this.#state.shape));
    return searcher.distances(grid, from, to, compiled);
  }

  /** The cost from every start to every goal, with a row for each start. */
  matrix(starts: readonly Cell[], goals = starts, options: BatchOptions = {}): Float64Array[] {
    const [rows, cols] = [starts, goals].map((ends) => this.#state.ends("an end", ends));
    const [from, to] = [0, 1].map(() => new Uint32Array(rows.length * cols.length));
    checkRoom(engine, from, to);
    rows.forEach((start, row) => {
      from.fill(start, row * cols.length, (row + 1) * cols.length);
      to.set(cols, row * cols.length);
    });
    const [grid, compiled] = this.#state.prepare(new Settings(options, this.#state.shape));
    const costs = searcher.distances(grid, from, to, compiled);
    return Array.from(rows, (_, row) => costs.slice(row * cols.length, (row + 1) * cols.length));
  }

  field(options: FieldOptions): Field {
    return Field.from(this.#state, fieldQuestion(this.#state, options));
  }

  /** Where each move from a cell leads and what it costs. */
  movesFrom(cell: Cell, options: MoveOptions = {}): { to: Cell; cost: number }[] {
    const moves = this.#state.native.moves_from(
      this.indexOf(cell),
      new Settings(options).compiled(),
    );
    return Array.from({ length: moves.length / 2 }, (_, at) => ({
      to: this.#state.shape.cell(moves[2 * at]),
      cost: moves[2 * at + 1],
    }));
  }

  /** Whether the straight line between two centres is clear. Only the first may be a wall. */
  sees(from: Cell, to: Cell): boolean {
    return this.#state.native.sees(this.indexOf(from), this.indexOf(to));
  }

  /**
   * Row by row, 1 for each cell in the field of view of any of these: the free ones that it `sees`
   * within `radius`, and the walls beside and behind those.
   */
  visible(from: Cells, options: { radius?: number } = {}): Uint8Array {
    const { radius = Infinity } = check.options(options, ["radius"]);
    check.number("radius", radius);
    const viewers = this.#state.shape.indices("the viewer", from);
    return this.#mask(Array.from(viewers, (viewer) => this.#state.native.visible(viewer, radius)));
  }

  /** The distance from each cell's centre to the nearest wall's, row by row. */
  clearance(): Float64Array {
    return this.#state.native.clearance();
  }

  /** The connected part of each cell, row by row, or -1 where the walker cannot stand. */
  components(options: MoveOptions = {}): Int32Array {
    return this.#state.native.components(new Settings(options).compiled());
  }

  #mask(lists: Uint32Array[]): Uint8Array {
    const mask = new Uint8Array(this.#state.shape.count);
    for (const list of lists) for (let at = 0; at < list.length; at++) mask[list[at]] = 1;
    return mask;
  }

  #outcome(from: Cells, to: Cells, options: PathOptions): Outcome {
    if (!isOneCell(from) || !isOneCell(to)) return this.#ask(searcher.path, from, to, options);
    const state = this.#state;
    const [start, goal] = [state.end("the start", from), state.end("the goal", to)];
    const [grid, compiled] = state.prepare(new Settings(options, state.shape));
    return searcher.path_between(grid, start, goal, compiled);
  }

  #ask<T>(question: Question<T>, from: Cells, to: Cells, options: PathOptions): T {
    const state = this.#state;
    const [starts, goals] = [state.ends("the start", from), state.ends("the goal", to)];
    const [grid, compiled] = state.prepare(new Settings(options, state.shape));
    return question.call(searcher, grid, starts, goals, compiled);
  }
}

function fieldQuestion(state: GridState, options: FieldOptions): () => Native.Field {
  if (check.isList(options))
    throw new TypeError("name the cells: { from: cells } or { to: cells }");
  const settings = new Settings(options, state.shape, ["from", "to", "values"]);
  const { from, to, values } = options as { from?: Cells; to?: Cells; values?: unknown };
  if ((from === undefined) === (to === undefined) || (from && values !== undefined)) {
    throw new TypeError("a field takes either from, or to with optional values");
  }
  const ends = state.ends(from ? "the source" : "the target", from ?? to);
  const starting = Float64Array.from(check.list("values", values ?? []), (value) =>
    check.number("each of the values", value),
  );
  if (values !== undefined && starting.length !== ends.length) {
    const problem = `values has ${starting.length} numbers for ${ends.length} targets`;
    throw new LeewaveError("invalid", problem, "values");
  }
  const isFrom = from !== undefined;
  return () => {
    const [grid, compiled] = state.prepare(settings);
    if (isFrom) return searcher.field_from(grid, ends, compiled);
    return searcher.field_to(grid, ends, starting, compiled);
  };
}
