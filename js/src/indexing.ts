import { Cached, type Recipe } from "./cache.js";
import * as check from "./check.js";
import { engine, type Native, searcher } from "./engine.js";
import { Grid } from "./grid.js";
import { checkRoom } from "./native.js";
import { Settings } from "./options.js";
import { Path } from "./path.js";
import type { GridState } from "./state.js";
import type { Cell, Cells, MoveOptions, PathOptions } from "./types.js";

export interface IndexOptions extends MoveOptions {
  /** The most that `size` may be. */
  maxBytes?: number;
  /** The work allowed, as a multiple of the default. */
  effort?: number;
}

/** Answers paths on one map much sooner, after a build. An edit of the map makes it stale. */
export class Index {
  /** The length of `toBytes()`, which is also about the memory that it takes. */
  readonly size: number;
  readonly #grid: GridState;
  readonly #cached: Cached<Native.Index>;

  constructor(grid: Grid, options: IndexOptions = {}) {
    this.#grid = Grid.stateOf(grid);
    const index = options instanceof engine.Index ? options : build(this.#grid, options);
    this.size = index.size();
    this.#cached = new Cached(indexRecipe(this.#grid), index);
  }

  /** Reads what `toBytes` or the command `leewave index` wrote for this map. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer, grid: Grid): Index {
    const content = check.bytes("bytes", bytes);
    return new Index(grid, read(content, Grid.stateOf(grid)) as IndexOptions);
  }

  /** As `Grid.path`, with the index's own moves. */
  path(from: Cells, to: Cells, options: PathOptions = {}): Path | null {
    const [starts, goals] = [this.#grid.ends("the start", from), this.#grid.ends("the goal", to)];
    const settings = new Settings(options, this.#grid.shape);
    const index = this.#cached.get();
    const [grid, compiled] = this.#grid.prepare(settings, index);
    return Path.from(this.#grid, searcher.indexed_path(grid, index, starts, goals, compiled));
  }

  /** The cost alone, which is quicker still. It is `Infinity` if there is no path. */
  cost(from: Cell, to: Cell): number {
    const [start, goal] = [this.#grid.end("the start", from), this.#grid.end("the goal", to)];
    return searcher.indexed_cost(this.#grid.native, this.#cached.get(), start, goal);
  }

  toBytes(): Uint8Array {
    return this.#cached.get().to_bytes();
  }
}

function build(grid: GridState, options: IndexOptions): Native.Index {
  const settings = new Settings(options, undefined, ["maxBytes", "effort"]);
  const maxBytes = check.optional("maxBytes", options.maxBytes, check.atLeastZero);
  const effort = check.optional("effort", options.effort, check.number);
  return engine.Index.build(grid.native, settings.compiled(), maxBytes, effort);
}

function read(bytes: Uint8Array, grid: GridState): Native.Index {
  checkRoom(engine, bytes);
  return engine.Index.from_bytes(bytes, grid.native);
}

function indexRecipe(grid: GridState): Recipe<Native.Index> {
  let saved: Uint8Array = new Uint8Array();
  return {
    save(index) {
      saved = index.to_bytes();
    },
    make: () => read(saved, grid),
  };
}
