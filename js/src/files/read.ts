// Maps, boards, nets and queries from the content of a file.

import * as check from "../check.js";
import { dataOf } from "../data.js";
import { Grid } from "../index.js";
import { checkRoom, using } from "../native.js";
import { netsIn } from "../nets/pins.js";
import { MOST_CELLS } from "../shape.js";
import { checkedSpacing } from "../spacing.js";
import type { Board, Cell } from "../types.js";
import { copyOf, files, type Native } from "./module.js";
import { type Advice, type Content, ReadError, type ReadOptions, toAdvice } from "./read-error.js";

export interface MapFile {
  grid: Grid;
  /** How the file was understood, such as `text`, `image` or `tiled`. */
  format: string;
  /** What its lengths, costs and limits are in. `units` are those of a `spacing` or a rarer frame. */
  unit: "cells" | "metres" | "feet" | "units";
  starts: Cell[];
  goals: Cell[];
  /** Under `letters`, the pins of each. They go through all layers. */
  nets: Map<string, Cell[]>;
  /** What the user should know about the reading. */
  notes: string[];
  /** Why the file gives no start or no goal, if so. */
  whyNoEnds: string | null;
  /** Under `wantsEnds`, likely marks for the ends that are missing. */
  likelyEnds: Advice[];
  /** For a ROS map, an ESRI grid or a GeoTIFF. */
  world: World | null;
}

/** Where a map lies, in the file's own unit. */
export interface World {
  /** The side of a cell. */
  resolution: number;
  cell(x: number, y: number): Cell;
  centre(cell: Cell): [x: number, y: number];
  /** For a map that counts cells. */
  toCells(length: number): number;
}

export interface BoardFile extends Board {
  notes: string[];
}

export interface Queries {
  starts: Cell[];
  goals: Cell[];
  /** Those that the file states, or else `NaN`. */
  lengths: number[];
}

/** Checks an option, and gives each of its values as the command takes it. */
type Read = (name: string, value: unknown) => string[];

const named: Read = (name, value) => [check.word(name, value)];
const repeatable: Read = (name, value) => [value].flat().map((item) => check.word(name, item));
const toggle: Read = (name, value) => (check.boolean(name, value) ? [""] : []);

function whole(least?: number, most?: number): Read {
  return (name, value) => [String(check.whole(name, value, least, most))];
}

function freeOr(other: string): Read {
  return (name, value) => {
    if (value === "free" || value === other) return [value as string];
    throw check.wrongType(name, `"free" or "${other}"`, value);
  };
}

/** A mark that is a number can be given as a string. */
const isCell = (end: unknown): end is ArrayLike<unknown> =>
  check.isList(end) && typeof end[0] !== "string";

const end: Read = (name, value) => (isCell(value) ? [] : repeatable(name, value));

const OWN = ["name", "files", "spacing", "wantsEnds", "asFlags"] as const;

const READERS: Record<Exclude<keyof ReadOptions, (typeof OWN)[number]>, Read> = {
  format: named,
  encoding: named,
  wall: repeatable,
  free: repeatable,
  costs: toggle,
  cost(name, value) {
    const costs = Object.entries(check.record(name, value as object));
    return costs.map(([key, cost]) => `${key}=${check.number(`each ${name}`, cost)}`);
  },
  kinds: toggle,
  letters: toggle,
  zero: freeOr("error"),
  threshold: whole(0, 255),
  inside: toggle,
  outside: toggle,
  mask: repeatable,
  from: end,
  to: end,
  lines(name, value) {
    const match = /^([1-9]\d{0,8})?\.\.([1-9]\d{0,8})?$/.exec(check.word(name, value));
    const [first, last] = [Number(match?.[1] ?? 1), Number(match?.[2] ?? 2 ** 32 - 1)];
    if (!match || first > last) throw check.wrongType(name, 'a range such as "3..12"', value);
    return [`${first}..${last}`];
  },
  separator: named,
  skipCols: whole(),
  thinWalls: toggle,
  stack: toggle,
  world: toggle,
  frameUnit: named,
  unknown: freeOr("wall"),
  level: named,
  layer: repeatable,
  wallProperty: named,
  costProperty: named,
  wholeObjects: toggle,
  maxCells: whole(1, MOST_CELLS),
};

const KEYS = [...OWN, ...Object.keys(READERS)] as (keyof ReadOptions)[];

function readerFor(options: ReadOptions): Native.Reader {
  // Everything is checked first, so that a refusal leaves no reader to free.
  const { from, to, files: beside = {}, wantsEnds = false, asFlags = false } = options;
  const settings = Object.entries(READERS).flatMap(([name, read]) => {
    const value = options[name as keyof ReadOptions];
    const flag = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    return value === undefined ? [] : read(name, value).map((text) => [flag, text]);
  });
  const cells = ([from, to] as unknown[]).filter(isCell).filter((cell) => cell.length === 2);
  const marks = cells.map((cell) => Array.from(cell, (part) => check.whole("an end", part)));
  const contents = Object.entries(check.record("files", beside)).map(
    ([name, content]) => [name, bytesOf(content)] as const,
  );
  const spacing = check.optional("spacing", options.spacing, checkedSpacing);
  if (spacing) checkRoom(files, spacing[1], spacing[2]);
  const wants = check.boolean("wantsEnds", wantsEnds);
  const ends = [wants && from === undefined, wants && to === undefined] as const;

  let reader = new files.Reader(check.boolean("asFlags", asFlags), ...ends);
  reader = reader.with("max_cells", String(MOST_CELLS));
  for (const [flag, text] of settings) reader = reader.with(flag, text);
  if (spacing) reader = reader.with_spacing(...spacing);
  for (const [row, col] of marks) reader = reader.with_mark(row, col);
  for (const [name, bytes] of contents) reader = reader.with_file(name, bytes);
  return reader;
}

function bytesOf(content: unknown): Uint8Array {
  const given = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const bytes = check.bytes("a file's content", given, "a Uint8Array, an ArrayBuffer or a string");
  checkRoom(files, bytes, bytes);
  return bytes;
}

/** Reads a map in any format that the command reads, which it tells from the content. */
export function readMap(content: Content, options: ReadOptions = {}): MapFile {
  const bytes = bytesOf(content);
  const name = check.optional("name", check.options(options, KEYS).name, check.word);
  try {
    return using(readerFor(options).map(bytes), (file) => describe(file, options));
  } catch (error) {
    if (error instanceof ReadError) {
      const message = error.message.replace("read the map from its file", "give that file too");
      error.message = name === undefined ? message : `${name}: ${message}`;
      for (const advice of error.advice) addTo(advice.options, options);
    }
    throw error;
  }
}

/** A repeatable flag adds to those before it, but an option would replace them. */
function addTo(advised: ReadOptions, given: ReadOptions): void {
  for (const name of ["wall", "free", "layer", "mask"] as const) {
    const [before, more] = [given[name], advised[name]];
    if (before !== undefined && more !== undefined) advised[name] = [before, more].flat();
  }
  if (advised.cost) advised.cost = { ...given.cost, ...advised.cost };
}

function describe(file: Native.MapFile, { from, to }: ReadOptions): MapFile {
  const grid = new Grid(using(file.grid(), dataOf));
  Grid.stateOf(grid).outside = file.outside();
  const { shape } = Grid.stateOf(grid);
  const ends = (name: string, given: unknown, marked: Uint32Array): Cell[] =>
    shape.cells(isCell(given) ? shape.indices(name, given) : marked);
  const world = file.world();
  return {
    grid,
    format: file.format(),
    unit: file.unit() as MapFile["unit"],
    starts: ends("from", from, file.starts()),
    goals: ends("to", to, file.goals()),
    nets: using(file.nets(), netsIn),
    notes: file.notes(),
    whyNoEnds: file.why_no_ends() ?? null,
    likelyEnds: file.likely_ends().map(toAdvice),
    world: world ? worldOf(world, grid) : null,
  };
}

function worldOf(world: Native.World, grid: Grid): World {
  return {
    resolution: world.resolution(),
    cell(x, y) {
      const [row, col] = world.cell(check.number("x", x), check.number("y", y));
      return [row, col];
    },
    centre(cell) {
      const [row, col] = grid.cellAt(grid.indexOf(cell));
      const [x, y] = world.centre(row, col);
      return [x, y];
    },
    toCells: (length) => world.to_cells(check.number("the length", length)),
  };
}

/** Reads a board for `forage`. */
export function readBoard(
  content: Content,
  options: Pick<ReadOptions, "name" | "encoding" | "maxCells"> = {},
): BoardFile {
  const bytes = bytesOf(content);
  const name = check.word(
    "name",
    check.options(options, ["name", "encoding", "maxCells"]).name ?? "board",
  );
  return using(readerFor(options).board(bytes, name), (file) => {
    return { rows: file.rows(), cols: file.cols(), numbers: file.numbers(), notes: file.notes() };
  });
}

/** Reads a CSV file of `net,row,col,layer`. A pin without a layer goes through all. */
export function readNets(
  content: Content,
  options: Pick<ReadOptions, "name" | "encoding"> = {},
): Map<string, Cell[]> {
  const name = check.word("name", check.options(options, ["name", "encoding"]).name ?? "nets");
  return using(readerFor({ ...options, files: { [name]: content } }).nets(name), netsIn);
}

/** Reads a MovingAI scenario or a CSV file of starts and goals. With a `grid`, it must fit that. */
export function readQueries(
  content: Content,
  options: { name?: string; grid?: Grid } = {},
): Queries {
  const name = check.word("name", check.options(options, ["name", "grid"]).name ?? "queries");
  const grid = check.optional("grid", options.grid, (_, grid) => Grid.stateOf(grid));
  const list = files.read_queries(bytesOf(content), name, grid && copyOf(grid));
  const cell = (at: number): Cell =>
    Number.isNaN(list[at]) ? [list[at + 1], list[at + 2]] : [list[at], list[at + 1], list[at + 2]];
  const queries: Queries = { starts: [], goals: [], lengths: [] };
  for (let at = 0; at < list.length; at += 7) {
    queries.starts.push(cell(at));
    queries.goals.push(cell(at + 3));
    queries.lengths.push(list[at + 6]);
  }
  return queries;
}
