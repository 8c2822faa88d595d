// What a grid shares with the paths, fields and indexes that were computed on it.

import { Cached, type Recipe } from "./cache.js";
import { build, dataOf, shapeOfGrid } from "./data.js";
import { engine, type Native } from "./engine.js";
import { LeewaveError } from "./errors.js";
import type { Settings } from "./options.js";
import type { Shape } from "./shape.js";
import type { GridData } from "./types.js";

export class GridState {
  readonly shape: Shape;
  readonly #cached: Cached<Native.Grid>;
  #edits = 0;
  /** Where each run of cells in the closed margin round a pictured maze starts and ends. */
  outside: Uint32Array = new Uint32Array();

  constructor(grid: Native.Grid) {
    this.shape = shapeOfGrid(grid);
    this.#cached = new Cached(gridRecipe(), grid);
  }

  get native(): Native.Grid {
    return this.#cached.get();
  }

  /** How many edits it has had. */
  get version(): number {
    return this.#edits;
  }

  toData(): GridData {
    return dataOf(this.native);
  }

  edit(change: (grid: Native.Grid) => void): void {
    change(this.native);
    this.#edits++;
  }

  /** The index of one end of a question. */
  end(name: string, cell: unknown): number {
    const index = this.shape.index(name, cell);
    if (this.outside.length > 0) this.checkInside(name, [index]);
    return index;
  }

  /** The indices of one end, or of a list. */
  ends(name: string, cells: unknown): Uint32Array {
    const indices = this.shape.indices(name, cells);
    if (this.outside.length > 0) this.checkInside(name, indices);
    return indices;
  }

  /** Throws if an end is closed only because it lies round a pictured maze. */
  checkInside(name: string, ends: Iterable<number>): void {
    for (const end of ends) {
      if (this.native.cost(end) < Infinity) continue;
      if (this.outside.findIndex((bound) => bound > end) % 2 !== 1) continue;
      const place = `${name} ${this.shape.cell(end)} lies in the margin round the maze`;
      throw new LeewaveError("invalid", `${place}, which is closed; read it with outside: true`);
    }
  }

  /** Throws if it has been edited since `version`. */
  checkVersion(version: number, cure: string): void {
    if (version !== this.#edits) throw new LeewaveError("stale", `the grid has changed; ${cure}`);
  }

  /** The arguments of a question. They last until the next is prepared. */
  prepare(settings: Settings, index?: Native.Index): [Native.Grid, Native.Options] {
    return [this.native, settings.compiled(index)];
  }
}

function gridRecipe(): Recipe<Native.Grid> {
  let saved: GridData | undefined;
  return {
    save(grid) {
      saved = dataOf(grid);
    },
    make() {
      const grid = build(engine, saved as GridData);
      saved = undefined;
      return grid;
    },
  };
}
