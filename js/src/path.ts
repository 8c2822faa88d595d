import { using } from "./cache.js";
import type { Native } from "./engine.js";
import type { GridState } from "./state.js";
import type { Cell, Reason } from "./types.js";

/** A path as plain data. */
export type PathData = Pick<
  Path,
  "status" | "reason" | "cost" | "steps" | "turns" | "cells" | "waypoints" | "points"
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
  /** The polyline under `moves: "any"` or `smooth`. Corners of cells are halves. */
  readonly points: [row: number, col: number][] | null;
  readonly #grid: GridState;
  readonly #version: number;
  readonly #ask: () => Native.Outcome;
  /** The cells, and then the waypoints. */
  readonly #indices: Uint32Array;
  #cells: Cell[] | undefined;
  #waypoints: Cell[] | undefined;

  private constructor(
    grid: GridState,
    ask: () => Native.Outcome,
    outcome: Native.Outcome,
    cost: number,
  ) {
    this.reason = (outcome.reason() as Reason | undefined) ?? null;
    this.status = this.reason ? "partial" : "found";
    this.cost = cost;
    this.steps = outcome.steps();
    this.turns = outcome.turns();
    const points = outcome.points();
    this.points = points
      ? Array.from({ length: points.length / 2 }, (_, at) => [points[2 * at], points[2 * at + 1]])
      : null;
    this.#grid = grid;
    this.#version = grid.version;
    this.#ask = ask;
    this.#indices = outcome.cells();
  }

  /** @internal `ask` is kept, because a picture needs the engine's own form of the path again. */
  static from(grid: GridState, ask: () => Native.Outcome, first = ask()): Path | null {
    return using(first, (outcome) => {
      const cost = outcome.cost();
      return cost === undefined ? null : new Path(grid, ask, outcome, cost);
    });
  }

  /** Every cell that the walker stands on. */
  get cells(): Cell[] {
    this.#cells ??= this.#grid.shape.cells(this.indices);
    return this.#cells;
  }

  /** The same cells as row-major indexes, which is quicker for long paths. */
  get indices(): Uint32Array {
    return this.#indices.subarray(0, this.steps + 1);
  }

  /** The ends and every turn, with both ends of each leap or portal. */
  get waypoints(): Cell[] {
    this.#waypoints ??= this.#grid.shape.cells(this.#indices.subarray(this.steps + 1));
    return this.#waypoints;
  }

  toJSON(): PathData {
    const { status, reason, cost, steps, turns, cells, waypoints, points } = this;
    return { status, reason, cost, steps, turns, cells, waypoints, points };
  }

  /** @internal So that Node's `console.log` shows the cells. */
  [Symbol.for("nodejs.util.inspect.custom")](): PathData {
    return this.toJSON();
  }

  /** @internal */
  get state(): GridState {
    return this.#grid;
  }

  /** @internal The caller frees it. */
  askAgain(): Native.Outcome {
    this.#grid.checkVersion(this.#version, "ask for the path again");
    return this.#ask();
  }
}
