import type { Outcome } from "./outcome.js";
import type { GridState } from "./state.js";
import type { Cell, Reason, Vector } from "./types.js";

/** A path as plain data. */
export type PathData = Pick<
  Path,
  | "status"
  | "reason"
  | "cost"
  | "steps"
  | "turns"
  | "cells"
  | "waypoints"
  | "points"
  | "approximate"
>;

/** A way from a start to a goal, both included. */
export class Path {
  /** `partial` if it only comes as near as it can, under `closest`. */
  readonly status: "found" | "partial";
  /** Why a partial path reaches no goal. */
  readonly reason: Reason | null;
  readonly cost: number;
  /** The number of moves. A leap or a portal is one. */
  readonly steps: number;
  readonly turns: number;
  /** The polyline under `smooth`, and moves `"any"` or `"continuous"`. Corners of cells are halves. */
  readonly points: Vector[] | null;
  /** Whether the cost is only an approximation, as it is under `moves: "continuous"`. */
  readonly approximate: boolean;
  readonly #grid: GridState;
  readonly #version: number;
  #places: Outcome["places"];
  #cells: Cell[] | undefined;
  #waypoints: Cell[] | undefined;

  private constructor(grid: GridState, outcome: Outcome) {
    this.status = outcome.reason ? "partial" : "found";
    this.reason = outcome.reason;
    this.cost = outcome.cost;
    this.steps = outcome.steps;
    this.turns = outcome.turns;
    this.points = outcome.points;
    this.approximate = outcome.approximate;
    this.#grid = grid;
    this.#version = grid.version;
    this.#places = outcome.places;
  }

  /** @internal */
  static from(grid: GridState, outcome: Outcome): Path | null {
    return outcome.places.length > 0 ? new Path(grid, outcome) : null;
  }

  /** Every cell that the walker stands on. */
  get cells(): Cell[] {
    this.#cells ??= this.#grid.shape.cells(this.#places.slice(0, this.steps + 1));
    return this.#cells;
  }

  /** The same cells as row-major indexes, which is quicker for long paths. */
  get indices(): Uint32Array {
    if (Array.isArray(this.#places)) this.#places = new Uint32Array(this.#places);
    return this.#places.subarray(0, this.steps + 1);
  }

  /** The ends and every turn, with both ends of each leap or portal. */
  get waypoints(): Cell[] {
    this.#waypoints ??= this.#grid.shape.cells(this.#places.slice(this.steps + 1));
    return this.#waypoints;
  }

  toJSON(): PathData {
    const { status, reason, cost, steps, turns, cells, waypoints, points, approximate } = this;
    return { status, reason, cost, steps, turns, cells, waypoints, points, approximate };
  }

  /** @internal So that Node's `console.log` shows the cells. */
  [Symbol.for("nodejs.util.inspect.custom")](): PathData {
    return this.toJSON();
  }

  /** @internal Its grid, which must have had no edit since. */
  get state(): GridState {
    this.#grid.checkVersion(this.#version, "ask for the path again");
    return this.#grid;
  }
}
