// Documents from the user's files.

import { type Cell, type Direction, type Edge, Grid, type GridData } from "leewave";
import { type Advice, type ReadOptions, readBoard, readMap, readQueries } from "leewave/files";
import {
  allRows,
  cellOf,
  checkSize,
  type Doc,
  MOST_AGENTS,
  MOST_CELLS,
  newDoc,
  type Scene,
} from "../model/doc.ts";
import { withMap } from "../model/edits.ts";
import { fromBoard } from "./examples.ts";

export interface Reading {
  doc: Doc;
  notes: string[];
  /** Other likely readings. */
  advice: Advice[];
}

export function mapFile(bytes: Uint8Array, scene: Scene, options: ReadOptions): Reading {
  const file = readMap(bytes, { maxCells: MOST_CELLS, ...options, wantsEnds: true, asFlags: true });
  const { grid, notes } = file;
  const { edgeCost, closedByCost, spacing, ...map } = grid.toData();
  checkSize(allRows(map), map.cols);
  map.edges = map.edges.concat(tableEdges(map, edgeCost));
  if (map.cost?.every((cost, cell) => cost === 1 || map.walls[cell])) map.cost = undefined;
  if (spacing) {
    notes.push(
      "its cells are not square on the ground, but the page counts them as squares; " +
        "the command finds the shortest way on the ground",
    );
  }
  const missing: string[] = [];
  const ends = (name: string, marked: Cell[], otherwise: number): number[] => {
    if (marked.length > 0) return marked.map((cell) => grid.indexOf(cell));
    missing.push(name);
    return [Math.max(0, otherwise)];
  };
  const starts = scene === "crowd" ? [] : ends("start", file.starts, map.walls.indexOf(0));
  const goals = ends("goal", file.goals, map.walls.lastIndexOf(0));
  if (missing.length > 0) {
    notes.push(`the file marks no ${missing.join(" or ")}, so drag the ends where you want them`);
  }
  return { doc: newDoc(scene, map, { starts, goals }), notes, advice: file.likelyEnds };
}

/** Readers give a maze's thin walls as a table for each direction, but the page edits a list. */
function tableEdges(map: GridData, tables: GridData["edgeCost"] = {}): Edge[] {
  const offsets = { up: -map.cols, down: map.cols, left: -1, right: 1 };
  const edges: Edge[] = [];
  for (const [direction, offset] of Object.entries(offsets)) {
    (tables[direction as Direction] as Float64Array | undefined)?.forEach((cost, from) => {
      const to = from + offset;
      const sideways = Math.abs((from % map.cols) - (to % map.cols));
      if (cost < Infinity || to < 0 || to >= map.walls.length || sideways > 1) return;
      edges.push([cellOf(map, from), cellOf(map, to), cost]);
    });
  }
  return edges;
}

export function boardFile(bytes: Uint8Array, { name, encoding }: ReadOptions): Reading {
  const board = readBoard(bytes, { name, encoding, maxCells: MOST_CELLS });
  return { doc: fromBoard(board), notes: board.notes, advice: [] };
}

/** A scenario or a CSV file of starts and goals, as a crowd on the map of `doc`. */
export function queriesFile(bytes: Uint8Array, name: string, { map }: Doc): Reading {
  const queries = readQueries(bytes, { name });
  const grid = new Grid(map);
  if (queries.starts.length > MOST_AGENTS) {
    throw new RangeError(
      `${name} lists ${queries.starts.length} agents, but the page takes ${MOST_AGENTS}; keep fewer rows`,
    );
  }
  const distinct = (cells: Cell[], what: string): number[] => {
    const indices = cells.map((cell) => grid.indexOf(cell));
    const again = indices.findIndex((index, at) => indices.indexOf(index) < at);
    if (again < 0) return indices;
    throw new RangeError(`${name}: two agents have the ${what} ${cells[again]}; give each its own`);
  };
  const ends = {
    starts: distinct(queries.starts, "start"),
    goals: distinct(queries.goals, "goal"),
  };
  return { doc: newDoc("crowd", map, { ...ends, aim: "given" }), notes: [], advice: [] };
}

/** The command's `--edges` file, added to `doc`. It has the form of queries with lengths. */
export function edgesFile(bytes: Uint8Array, name: string, doc: Doc): Reading {
  const text = new TextDecoder().decode(bytes).replace(/\b(cost|weight)\b/i, "length");
  const { starts, goals, lengths } = readQueries(text, { name });
  const added = starts.map((from, at): Edge => [from, goals[at], lengths[at]]);
  const { edges } = new Grid({ ...doc.map, edges: doc.map.edges.concat(added) }).toData();
  return { doc: withMap(doc, { edges }), notes: [], advice: [] };
}
