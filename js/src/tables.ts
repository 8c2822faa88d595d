// One value for each cell, from nested or flat arrays.

import { is, isList, kind, list, wrongType } from "./check.js";
import { LeewaveError } from "./errors.js";
import { fromJson } from "./json.js";
import { Shape } from "./shape.js";

interface Sizes {
  rows?: number | undefined;
  cols?: number | undefined;
  layers?: number | undefined;
}

/** The sizes that are given, and otherwise those of the first nested table. */
export function shapeOf(given: Sizes, tables: readonly unknown[]): Shape {
  const lengths: number[] = [];
  let level = tables.find((table) => isList(table) && isList(table[0]));
  for (; isList(level) && lengths.length < 3; level = level[0]) lengths.unshift(level.length);
  const { cols = lengths[0], rows = lengths[1], layers = lengths[2] } = given;
  if (rows === undefined || cols === undefined) {
    throw new TypeError("give nested arrays, as in { walls: [[0, 1], [0, 0]] }, or rows and cols");
  }
  return new Shape(rows, cols, layers);
}

/** 1 for each value but 0 and `false`. */
export function flags(name: string, table: unknown, shape: Shape): Uint8Array {
  if (is(table, "Uint8Array") && table.length === shape.count) return table;
  const flags = new Uint8Array(shape.count);
  eachRun(name, table, shape, (run, first) => {
    for (let at = 0; at < run.length; at++) {
      const value = run[at];
      if (typeof value !== "boolean" && (typeof value !== "number" || Number.isNaN(value))) {
        throw wrongType(`${name} at ${shape.cell(first + at)}`, "a number or a boolean", value);
      }
      flags[first + at] = value ? 1 : 0;
    }
  });
  return flags;
}

export function kindsOf(name: string, table: unknown, shape: Shape): Uint8Array {
  if (is(table, "Uint8Array") && table.length === shape.count) return table;
  const kinds = new Uint8Array(shape.count);
  eachRun(name, table, shape, (run, first) => {
    for (let at = 0; at < run.length; at++) kinds[first + at] = kind("each of the kinds", run[at]);
  });
  return kinds;
}

export function numbers(name: string, table: unknown, shape: Shape): Float64Array {
  if (is(table, "Float64Array") && table.length === shape.count) return table;
  const numbers = new Float64Array(shape.count);
  eachRun(name, table, shape, (run, first) => {
    for (let at = 0; at < run.length; at++) {
      const value = fromJson(run[at]);
      if (typeof value !== "number") {
        throw wrongType(`${name} at ${shape.cell(first + at)}`, "a number", value);
      }
      numbers[first + at] = value;
    }
  });
  return numbers;
}

/** Visits a flat table whole and a nested one row by row, with the index of the first cell. */
function eachRun(
  name: string,
  table: unknown,
  shape: Shape,
  visit: (run: ArrayLike<unknown>, first: number) => void,
): void {
  if (typeof table === "object" && table !== null && !isList(table) && 0 in table) {
    const cure = "JSON makes that of a typed array, so save a grid with JSON.stringify(grid)";
    throw new TypeError(`${name} must be a list, not an object; ${cure}`);
  }
  const nested = [...(shape.layers === null ? [] : [shape.layers]), shape.rows, shape.cols];
  const lengths = isList(list(name, table)[0]) ? nested : [shape.count];
  const descend = (place: string, part: unknown, depth: number, before: number): void => {
    const items = list(place, part);
    if (items.length !== lengths[depth]) {
      const needed = `the ${shape} grid needs ${lengths[depth]}`;
      throw new LeewaveError("invalid", `${place} has ${items.length} values, but ${needed}`, name);
    }
    if (depth === lengths.length - 1) {
      visit(items, before * items.length);
      return;
    }
    for (let at = 0; at < items.length; at++) {
      descend(`${place}[${at}]`, items[at], depth + 1, before * items.length + at);
    }
  };
  descend(name, table, 0, 0);
}
