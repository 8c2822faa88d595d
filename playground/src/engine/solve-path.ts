import { type Cell, type Field, type Grid, LeewaveError, type Path, type Reason } from "leewave";
import type { Flow, Layers, PathAnswer, Route } from "../model/answer.ts";
import { cellsOf, type Doc, indexOf } from "../model/doc.ts";
import { hasDiagonals, nameOf, type Rules } from "../model/rules.ts";
import { withControlNames } from "./wording.ts";

/** Browsers blur their clocks, so a quick search is repeated for this long and averaged. */
const ROUND_MS = 1;
/** The best round counts, since the first ones also compile the code. */
const ROUNDS = 4;
/** On a larger map, one search takes long enough to time, and more would hold up the answer. */
const MOST_REPEATED_CELLS = 50_000;

export function routeOf(path: Path | null): Route | null {
  if (!path) return null;
  const { cost, steps, turns, points, approximate } = path;
  return { cost, steps, turns, points, approximate, cells: path.indices.slice() };
}

export function costsOf(field: Field): { costs: Float32Array; max: number } {
  // The highest is rounded as the costs are, or it could fall short of its own cell's.
  return { costs: new Float32Array(field.values), max: Math.fround(field.max ?? 0) };
}

function flowOf({ rows, cols }: Grid, field: Field): Flow {
  if (!field.approximate) return { next: field.flow() };
  const angles = new Float32Array(rows * cols);
  // A list of all of a large map's cells would fill the memory.
  for (let row = 0; row < rows; row++) {
    const ways = field.direction(Array.from({ length: cols }, (_, col): Cell => [row, col]));
    ways.forEach(([down, right], col) => {
      angles[row * cols + col] = down || right ? Math.atan2(down, right) : NaN;
    });
  }
  return { angles };
}

/** The rules that a field takes too. */
function fieldRules(rules: Rules): Rules {
  const { turnCost, fewestTurns, smooth, closest, ...shared } = rules;
  // Only paths run at any angle, and eight moves come nearest to that.
  return shared.moves === "any" ? { ...shared, moves: 8 } : shared;
}

function timed<T>(search: () => T, repeats: boolean): [result: T, micros: number] {
  let begun = performance.now();
  const result = search();
  let best = performance.now() - begun || Infinity;
  for (let round = 0; round < ROUNDS && (repeats || best === Infinity); round++) {
    let runs = 0;
    for (begun = performance.now(); runs === 0 || performance.now() - begun < ROUND_MS; runs++)
      search();
    best = Math.min(best, (performance.now() - begun) / runs);
    if (round > 0 && best > 10 * ROUND_MS) break;
  }
  return [result, best * 1000];
}

/** What the command adds to the reason for no path. */
function obstacles(
  grid: Grid,
  ends: [from: Cell[], to: Cell[]],
  rules: Rules,
  reason: Reason | null,
): Pick<PathAnswer, "unfit" | "hasGap"> {
  if (reason === "too_narrow" || reason === "over_limit") {
    const [start, goal] = ends.map((end) => grid.whyNoPath(end, end, rules) !== null);
    return { unfit: [start, goal] };
  }
  if (reason !== "disconnected" || !hasDiagonals(rules)) return {};
  const { moves, unit, radius } = rules;
  return { hasGap: grid.whyNoPath(...ends, { moves, unit, radius, corners: "always" }) === null };
}

export function solvePath(grid: Grid, doc: Doc, layers: Layers): PathAnswer {
  const { map, rules } = doc;
  const [from, to] = [cellsOf(map, doc.starts), cellsOf(map, doc.goals)];
  const [path, micros] = timed(
    () => grid.path(from, to, rules),
    map.walls.length <= MOST_REPEATED_CELLS,
  );
  const reason = path ? path.reason : grid.whyNoPath(from, to, rules);
  const answer: PathAnswer = { scene: "path", route: routeOf(path), reason, micros, notes: [] };
  Object.assign(answer, obstacles(grid, [from, to], rules, reason));
  if (rules.inflate && rules.inflate <= 1) {
    answer.notes.push(
      `“${nameOf("inflate")}” has no effect: no cell is that near a wall’s centre.`,
    );
  }

  // A layer that does not go with the rules is no reason to withhold the path.
  const layer = <T>(name: string, compute: () => T): T | undefined => {
    try {
      return compute();
    } catch (error) {
      if (!(error instanceof LeewaveError)) throw error;
      answer.notes.push(`${name}: ${withControlNames(error.message)}.`);
    }
  };
  const spread = fieldRules(rules);
  if (layers.wave || layers.heat) {
    answer.field = layer("No wave", () => costsOf(grid.field({ from, ...spread })));
  }
  if (layers.flow) {
    // Arrows that left out these rules would point along other paths than the cheapest.
    const strict: Rules = { ...spread, moves: rules.moves, turnCost: rules.turnCost };
    answer.flow = layer("No flow", () => flowOf(grid, grid.field({ to, ...strict })));
  }
  if (layers.all && !reason) {
    const cells = layer("No other paths", () => grid.allCheapest(from, to, rules));
    answer.all = cells && Uint32Array.from(cells, (cell) => indexOf(map, cell));
  }
  return answer;
}
