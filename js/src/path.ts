import * as check from "./check.js";
import { engine } from "./engine.js";
import { LeewaveError } from "./errors.js";
import { checkRoom } from "./native.js";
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
> &
  Partial<Pick<Path, "order" | "optimal">>;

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
  /** Under `bestOrder`, the stops in the order of their visits, by their places in `via`. */
  readonly order: number[] | null;
  /** Whether that order is proved the cheapest, as it is up to 18 stops. */
  readonly optimal: boolean | null;
  readonly #accounts: Outcome["accounts"];
  readonly #grid: GridState;
  readonly #version: number;
  #places: Outcome["places"];
  #cells: Cell[] | undefined;
  #waypoints: Cell[] | undefined;

  private constructor(grid: GridState, outcome: Outcome, version = grid.version) {
    this.status = outcome.reason ? "partial" : "found";
    this.reason = outcome.reason;
    this.cost = outcome.cost;
    this.steps = outcome.steps;
    this.turns = outcome.turns;
    this.points = outcome.points;
    this.approximate = outcome.approximate;
    this.order = outcome.order;
    this.optimal = outcome.optimal;
    this.#accounts = outcome.accounts;
    this.#grid = grid;
    this.#version = version;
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

  /** Its longest first part that costs at most this much: one turn's walk. */
  until(cost: number): Path {
    check.atLeastZero("the cost", cost);
    if (this.points) {
      const problem = "until needs a path of moves, but this one is made of lines; ask for 8 moves";
      throw new LeewaveError("invalid", problem);
    }
    if (cost >= this.cost) return this;
    const [cells, accounts] = [this.indices, Float64Array.from(this.#accounts)];
    const waypoints = Uint32Array.from(this.#places.slice(this.steps + 1));
    checkRoom(engine, cells, waypoints, accounts);
    const part = engine.until(this.#grid.shape.cols, cells, waypoints, accounts, this.cost, cost);
    return new Path(this.#grid, { ...part, reason: this.reason }, this.#version);
  }

  toJSON(): PathData {
    const { status, reason, cost, steps, turns, cells, waypoints, points, approximate } = this;
    const tour = this.order && { order: this.order, optimal: this.optimal };
    return { status, reason, cost, steps, turns, cells, waypoints, points, approximate, ...tour };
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
