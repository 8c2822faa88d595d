// A crowd's walk, from its first places or from where it stood when the map changed.

import { advance, agents, type Field, type Grid } from "leewave";
import type { CrowdAnswer, Standing } from "../model/answer.ts";
import { cellOf, cellsOf, type Doc, indexOf } from "../model/doc.ts";
import { hash } from "../model/random.ts";
import { indicesWhere, largestRegion } from "./regions.ts";
import { costsOf } from "./solve-path.ts";

/** A walk is held whole, so it is cut at this many steps, or places of all agents together. */
const MOST_STEPS = 50_000;
const MOST_PLACES = 2 ** 23;
const PLAN_SECONDS = { time: 0.15, timeout: 10 };

/** Each cell keeps its lot, so a slightly different map has nearly the same crowd. */
function scatter(cells: number[], count: number, seed: number): number[] {
  const odds = (2 * count + 50) / cells.length;
  return cells
    .filter((cell) => hash(cell, 0, seed) < odds)
    .sort((a, b) => hash(a, 0, seed) - hash(b, 0, seed))
    .slice(0, count);
}

/** Those who stand on an exit leave, and the others take a step. */
function stepToExits({ map }: Doc, field: Field, now: Int32Array): Int32Array {
  const { values } = field;
  const inside = indicesWhere(now.length, (agent) => values[now[agent]] > 0);
  const cells = inside.map((agent) => cellOf(map, now[agent]));
  const next = new Int32Array(now.length).fill(-1);
  for (const [at, cell] of advance(field, cells).entries()) next[inside[at]] = indexOf(map, cell);
  return next;
}

function evacuate(grid: Grid, doc: Doc, standing?: Standing): CrowdAnswer {
  const { map, rules } = doc;
  const field = grid.field({ to: cellsOf(map, doc.goals), ...rules });
  const { values } = field;
  const isRoom = (cell: number): boolean => !map.walls[cell] && values[cell] > 0;
  let now =
    standing?.cells ?? Int32Array.from(scatter(indicesWhere(values.length, isRoom), doc.agents, 1));
  const mostSteps = Math.min(MOST_STEPS, Math.floor(MOST_PLACES / now.length));
  const moments: Int32Array[] = [];
  const begun = performance.now();
  let isMoving = true;
  while (isMoving && moments.length <= mostSteps) {
    moments.push(now);
    const next = stepToExits(doc, field, now);
    isMoving = next.some((cell, agent) => cell !== now[agent]);
    now = next;
  }
  const micros = ((performance.now() - begun) * 1000) / moments.length;
  const stranded = indicesWhere(now.length, (agent) => values[now[agent]] === Infinity);
  const walk = { standing, moments, stranded, isCut: isMoving };
  return { scene: "crowd", ...walk, goals: [], field: costsOf(field), micros };
}

/** The cells after one step in which only those who stand in a new wall move. */
function stepOffWalls(grid: Grid, { map, rules }: Doc, cells: number[], goals: number[]): number[] {
  const next = [...cells];
  for (const agent of indicesWhere(cells.length, (agent) => map.walls[cells[agent]] > 0)) {
    const field = grid.field({ to: cellOf(map, goals[agent]), ...rules });
    const blocked = cellsOf(map, next.toSpliced(agent, 1));
    next[agent] = indexOf(map, advance(field, [cellOf(map, cells[agent])], { blocked })[0]);
  }
  return next;
}

/**
 * Whoever cannot reach its goal is planned to stay, and so still makes way for the others. If it
 * stands on another's goal, it waits on the nearest cell that is nobody's.
 */
function withWaitingPlaces(
  grid: Grid,
  { map, rules }: Doc,
  cells: number[],
  goals: number[],
  stranded: number[],
): number[] {
  const targets = goals.map((goal, agent) => (stranded.includes(agent) ? cells[agent] : goal));
  for (const agent of stranded) {
    if (targets.indexOf(cells[agent]) === targets.lastIndexOf(cells[agent])) continue;
    const far = grid.field({ from: cellOf(map, cells[agent]), ...rules }).values.slice();
    for (const taken of targets) far[taken] = Infinity;
    targets[agent] = far.indexOf(far.reduce((least, each) => Math.min(least, each)));
  }
  return targets;
}

function firstEnds(parts: Int32Array, doc: Doc): [starts: number[], goals: number[]] {
  if (doc.aim === "given") return [doc.starts, doc.goals];
  const room = largestRegion(parts);
  return [scatter(room, doc.agents, 1), scatter(room, doc.agents, 2)];
}

function plan(grid: Grid, doc: Doc, standing?: Standing): CrowdAnswer {
  const { map, rules } = doc;
  const begun = performance.now();
  const parts = grid.components(rules);
  const [first, goals] = standing ? [[...standing.cells], standing.goals] : firstEnds(parts, doc);
  const cells = stepOffWalls(grid, doc, first, goals);
  const isStranded = (agent: number): boolean =>
    parts[cells[agent]] < 0 || parts[cells[agent]] !== parts[goals[agent]];
  const stranded = indicesWhere(cells.length, isStranded);
  const targets = withWaitingPlaces(grid, doc, cells, goals, stranded);
  const walkers = indicesWhere(cells.length, (agent) => !map.walls[cells[agent]]);
  const [from, to] = [cells, targets].map((ends) => walkers.map((it) => cellOf(map, ends[it])));
  const { paths, ...plan } = agents(grid, from, to, { ...rules, ...PLAN_SECONDS });
  const micros = (performance.now() - begun) * 1000;

  const moments = Array.from({ length: (plan.makespan ?? 0) + 1 }, (_, time) => {
    const now = Int32Array.from(cells);
    for (const [at, path] of paths.entries()) {
      now[walkers[at]] = indexOf(map, path[Math.min(time, path.length - 1)]);
    }
    return now;
  });
  if (cells.some((cell, agent) => cell !== first[agent])) moments.unshift(Int32Array.from(first));
  return { scene: "crowd", standing, moments, stranded, isCut: false, goals, plan, micros };
}

export function solveCrowd(grid: Grid, doc: Doc, standing?: Standing): CrowdAnswer {
  return (doc.aim === "exits" ? evacuate : plan)(grid, doc, standing);
}
