// A grid as plain data, in both directions.

import * as check from "./check.js";
import { fromJson, toJson } from "./json.js";
import { checkRoom, type Memory } from "./native.js";
import { Shape } from "./shape.js";
import { checkedSpacing, spacingOf } from "./spacing.js";
import { flags, kindsOf, numbers, shapeOf } from "./tables.js";
import { DIRECTIONS, type GridData, type GridInit, type Hex, type Wrap } from "./types.js";
import type { Grid } from "./wasm/files.js";

const KEYS = [
  "walls",
  "cost",
  "closedByCost",
  "rows",
  "cols",
  "layers",
  "heights",
  "kinds",
  "zero",
  "hex",
  "wrap",
  "spacing",
  "edges",
  "edgeCost",
] as const;

/** Any of the modules. The engine's grid has all the methods of the others'. */
interface Module<G extends Grid> extends Memory {
  Grid: { prototype: G } & Pick<typeof Grid, "from_costs" | "from_walls">;
}

export function build<G extends Grid>(module: Module<G>, init: GridInit): G {
  if (check.isList(init)) throw new TypeError("name what the array holds: { walls } or { cost }");
  const { walls, cost, heights, zero, edges = [], edgeCost = {} } = check.options(init, KEYS);
  const shape = shapeOf(init, [walls, cost, heights, init.kinds]);
  if (zero !== undefined && zero !== "free") throw check.wrongType("zero", '"free"', zero);

  // All is checked first, so that no half-built grid is left behind.
  const table = (name: string, value: unknown): Float64Array => numbers(name, value, shape);
  const blocked = walls === undefined ? new Uint8Array() : flags("walls", walls, shape);
  const costs =
    check.optional("cost", cost, table) ?? (zero && new Float64Array(shape.count).fill(1));
  const closed = check.optional("closedByCost", init.closedByCost, (name, value) =>
    flags(name, value, shape),
  );
  const levels = check.optional("heights", heights, table);
  const kinds = check.optional("kinds", init.kinds, (name, value) => kindsOf(name, value, shape));
  const hex = check.optional("hex", init.hex, check.word);
  const wrap = check.optional("wrap", init.wrap, check.word);
  const spacing = check.optional("spacing", init.spacing, checkedSpacing);
  const tables = Object.entries(check.options(edgeCost, DIRECTIONS))
    .filter(([, value]) => value !== undefined)
    .map(([direction, value]) => [direction, table(`edgeCost.${direction}`, value)] as const);
  const links = Array.from(check.list("edges", edges), (edge) => link(edge, shape));
  const others = [kinds, spacing?.[1], spacing?.[2]];
  checkRoom(module, blocked, closed, costs, levels, ...others, ...tables.map(([, it]) => it));

  let grid = costs
    ? module.Grid.from_costs(
        shape.allRows,
        shape.cols,
        costs,
        blocked,
        zero === "free",
        shape.layers,
      )
    : module.Grid.from_walls(shape.allRows, shape.cols, blocked);
  if (closed) grid = grid.with_closed_by_cost(closed);
  if (shape.layers !== null) grid = grid.with_layers(shape.layers);
  if (hex !== undefined) grid = grid.with_hex(hex);
  if (wrap !== undefined) grid = grid.with_wrap(wrap);
  if (spacing) grid = grid.with_spacing(...spacing);
  if (levels) grid = grid.with_heights(levels);
  if (kinds) grid = grid.with_kinds(kinds);
  for (const [direction, values] of tables) grid = grid.with_edge_costs(direction, values);
  try {
    for (const [from, to, cost] of links) grid.set_edge(from, to, cost);
  } catch (error) {
    grid.free();
    throw error;
  }
  return grid as G;
}

function link(edge: unknown, shape: Shape): [from: number, to: number, cost: number] {
  if (!Array.isArray(edge) || edge.length !== 3) {
    throw check.wrongType("each edge", "[from, to, cost]", edge);
  }
  const end = (cell: unknown): number => shape.index("an edge's end", cell);
  return [end(edge[0]), end(edge[1]), check.number("an edge's cost", fromJson(edge[2]))];
}

export function shapeOfGrid(grid: Grid): Shape {
  const layers = grid.layers();
  return new Shape(grid.rows() / (layers ?? 1), grid.cols(), layers);
}

export function dataOf(grid: Grid): GridData {
  const shape = shapeOfGrid(grid);
  const data: GridData = { rows: shape.rows, cols: shape.cols, walls: grid.walls(), edges: [] };
  const edgeCost = DIRECTIONS.map((direction) => [direction, grid.edge_costs(direction)]).filter(
    ([, costs]) => costs,
  );
  const optional = {
    layers: grid.layers(),
    cost: grid.costs(),
    closedByCost: grid.closed_by_cost(),
    heights: grid.heights(),
    kinds: grid.kinds(),
    zero: grid.zero_is_free() ? "free" : undefined,
    hex: grid.hex() as Hex | undefined,
    wrap: grid.wrap() as Wrap | undefined,
    spacing: spacingOf(grid),
    edgeCost: edgeCost.length > 0 ? Object.fromEntries(edgeCost) : undefined,
  };
  const edges = grid.edges();
  for (let at = 0; at < edges.length; at += 3) {
    data.edges.push([shape.cell(edges[at]), shape.cell(edges[at + 1]), edges[at + 2]]);
  }
  const present = Object.entries(optional).filter(([, value]) => value !== undefined);
  Object.assign(data, Object.fromEntries(present));
  // It is hidden, so that `postMessage` and `new Grid` still take the data.
  return Object.defineProperty(data, "toJSON", { value: () => toJson(data) });
}
