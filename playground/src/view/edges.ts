// Thin walls, one-way moves and portals.

import type { GridData } from "leewave";
import { indexOf } from "../model/doc.ts";
import { between, distance, type Geometry, type Point } from "../model/geometry.ts";
import { chevron, DETAIL } from "./cells.ts";
import type { Pen } from "./pen.ts";

/** More pairs of distant cells than this are not joined by lines. */
const MOST_LINES = 64;

type Pair = [from: Point, to: Point];
/** `distant` are those of the bars and gates whose cells share no side. */
type Sorted = Record<"bars" | "gates" | "portals" | "distant", Pair[]>;
const sorted = new WeakMap<GridData, Sorted>();

function sortEdges(geometry: Geometry, map: GridData): Sorted {
  const count = map.walls.length;
  const costs = new Map(
    map.edges.map(([a, b, cost]) => [indexOf(map, a) * count + indexOf(map, b), cost]),
  );
  const edges: Sorted = { bars: [], gates: [], portals: [], distant: [] };
  for (const [key, cost] of costs) {
    const [from, to] = [Math.floor(key / count), key % count];
    const isMutual = costs.get(to * count + from) === cost;
    if (from === to || (isMutual && from > to)) continue;
    const pair: Pair = [geometry.centre(from), geometry.centre(to)];
    edges[cost < Infinity ? "portals" : isMutual ? "bars" : "gates"].push(pair);
    if (cost === Infinity && !geometry.shareSide(from, to)) edges.distant.push(pair);
  }
  sorted.set(map, edges);
  return edges;
}

function drawLines(pen: Pen, pairs: Pair[], colour: string): void {
  if (pairs.length > MOST_LINES) return;
  pen.context.beginPath();
  for (const pair of pairs) pen.trace(...pair);
  pen.stroke(`${colour}90`, 1.5, [1, 5]);
}

export function drawEdges(pen: Pen, map: GridData): void {
  const { context, geometry, colours } = pen;
  if (pen.camera.scale < DETAIL.thinWalls && map.edges.length > 2 * MOST_LINES) return;
  const { bars, gates, portals, distant } = sorted.get(map) ?? sortEdges(geometry, map);
  const { top, bottom } = pen.visible();
  drawLines(pen, distant, colours.wall);
  context.beginPath();
  for (const [from, to] of bars) {
    const [x, y] = between(from, to, 0.5);
    if (y < top * geometry.pitch[1] || y > bottom) continue;
    // A closed move that crosses no side, such as a diagonal, has a short bar across it.
    const far = distance(from, to);
    const half = (map.hex || far > 1.01 ? 0.29 : 0.5) / far;
    const [dx, dy] = [(to[1] - from[1]) * half, (from[0] - to[0]) * half];
    pen.trace([x - dx, y - dy], [x + dx, y + dy]);
  }
  pen.stroke(colours.wall, pen.pixels(0.13, 1));
  context.beginPath();
  for (const [from, to] of gates) chevron(pen, to, from, between(from, to, 0.5), 0.2);
  pen.stroke(colours.portal, pen.pixels(0.07, 1));
  for (const end of portals.flat()) {
    pen.circle(end, pen.pixels(0.4, 4));
    pen.stroke(colours.portal, pen.pixels(0.08, 1.5));
  }
  drawLines(pen, portals, colours.portal);
}
