// A question's options: checked, copied, and handed to the compiled half.

import * as check from "./check.js";
import { engine, type Native } from "./engine.js";
import { LeewaveError } from "./errors.js";
import { fromJson } from "./json.js";
import type { Shape } from "./shape.js";

const MOST_ROWS = 4096;

type Value = number | string | Float64Array | Uint32Array;
type Read = (name: string, value: unknown, shape: Shape) => Value;

const READERS: Record<string, Read> = {
  switch: (name, value) => Number(check.boolean(name, value)),
  number: check.number,
  count: (name, value) => check.whole(name, value),
  name: check.word,
  leaps,
  slopes,
  kinds,
  cells: (name, value, shape) => shape.indices(name, value),
};

/** The engine's own table: for each option, its place there and its kind. */
const OPTIONS = new Map(
  engine.option_kinds().map((line, at) => {
    const [name, kind] = line.split(" ");
    return [name, { at, read: READERS[kind], needsShape: kind === "cells" }];
  }),
);

/** The latest compiled options. Most programs ask many questions in a row with the same. */
let latest: { settings: Settings; base: object | undefined; options: Native.Options } | undefined;

export class Settings {
  readonly #places: number[] = [];
  readonly #values: Value[] = [];
  readonly #cols: number;

  /** `others` are the keys that the caller reads itself. Without a `shape`, lists of cells are refused. */
  constructor(options: object, shape?: Shape, others: readonly string[] = []) {
    this.#cols = shape?.cols ?? 0;
    for (const name in check.record("the options", options)) {
      const value: unknown = options[name as keyof object];
      const option = OPTIONS.get(name);
      if (option && (shape || !option.needsShape)) {
        if (value === undefined) continue;
        this.#places.push(option.at);
        this.#values.push(option.read(name, value, shape as Shape));
      } else if (!others.includes(name)) {
        const known = [...OPTIONS].filter(([, { needsShape }]) => shape || !needsShape);
        throw check.unknownOption(name, [...others, ...known.map(([name]) => name)]);
      }
    }
  }

  /** On top of an index's own, if one is given. They last until the next call. */
  compiled(index?: Native.Index): Native.Options {
    if (latest && latest.base === index && this.#equals(latest.settings)) return latest.options;
    latest?.options.free();
    latest = undefined;
    const options = index?.options() ?? new engine.Options();
    try {
      this.#values.forEach((value, at) => {
        const place = this.#places[at];
        if (typeof value === "number") options.set_number(place, value);
        else if (typeof value === "string") options.set_name(place, value);
        else if (value instanceof Uint32Array) options.set_cells(place, value, this.#cols);
        else options.set_table(place, value);
      });
    } catch (error) {
      options.free();
      throw error;
    }
    latest = { settings: this, base: index, options };
    return options;
  }

  #equals(other: Settings): boolean {
    return (
      this.#places.length === other.#places.length &&
      this.#places.every((place, at) => {
        return place === other.#places[at] && this.#values[at] === other.#values[at];
      })
    );
  }
}

function table(name: string, value: unknown, rows: string): unknown[] {
  const given = check.list(name, value);
  if (given.length > MOST_ROWS) {
    throw new LeewaveError("invalid", `${name} takes at most ${MOST_ROWS} ${rows}`, name);
  }
  return Array.from(given);
}

function slopes(name: string, value: unknown): string | Float64Array {
  if (typeof value === "string") return value;
  if (!check.isList(value)) {
    throw check.wrongType(name, '"tobler" or a list of [slope, factor]', value);
  }
  const rows = table(name, value, "rows").map((row) => {
    if (!check.isList(row) || row.length !== 2) {
      throw check.wrongType(`each row of ${name}`, "[slope, factor]", row);
    }
    return Array.from(row, (each) => check.number(`each slope and factor of ${name}`, each));
  });
  return new Float64Array(rows.flat());
}

function kinds(name: string, value: unknown): Float64Array {
  const rows = Object.entries(check.record(name, value as object));
  const table = new Float64Array(2 * rows.length);
  rows.forEach(([kind, cost], at) => {
    table[2 * at] = check.kind("a kind of ground", kind);
    table[2 * at + 1] = check.number("the cost of a kind", fromJson(cost));
  });
  return table;
}

function leaps(name: string, value: unknown): Float64Array {
  const leaps = table(name, value, "leaps").map((leap) => {
    if (!Array.isArray(leap) || leap.length < 2 || leap.length > 3) {
      throw check.wrongType(`each ${name}`, "[dr, dc] or [dr, dc, length]", leap);
    }
    const [down, right, length = 1] = leap;
    const offset = (by: unknown): number => check.whole(`a ${name}`, by, -(2 ** 30), 2 ** 30);
    return [offset(down), offset(right), check.number(`a ${name}'s length`, length)];
  });
  return new Float64Array(leaps.flat());
}
