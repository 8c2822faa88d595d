// Lee's wave and the growing shark.

import { MOST_SIZE, readSizes } from "./board.js";
import * as check from "./check.js";
import { engine } from "./engine.js";
import { Grid } from "./grid.js";
import { using } from "./native.js";
import { Path } from "./path.js";
import type { Shape } from "./shape.js";
import type { GridState } from "./state.js";
import type { Board, Cell, Cells, Corners, Moves, Reason } from "./types.js";

const SHARK = 9;

export interface WaveOptions {
  moves?: Moves;
  corners?: Corners;
}

type Rules = [moves: string | undefined, corners: string];
type LeeQuestion = [starts: Uint32Array, goals: Uint32Array, ...Rules];

/** Lee's wave as it is taught. */
export class Lee {
  /** Row by row: -1 for a wall, 0 where the wave did not reach, and 1 at the start. */
  readonly labels: Int32Array;
  readonly path: Path | null;
  /** Why there is no path. */
  readonly reason: Reason | null;
  /** @internal A picture asks it again. */
  readonly question: LeeQuestion;
  readonly #grid: GridState;
  readonly #version: number;

  private constructor(grid: GridState, question: LeeQuestion) {
    this.question = question;
    this.#grid = grid;
    this.#version = grid.version;
    const [labels, outcome] = using(
      new engine.Lee(grid.native, ...question),
      (wave) => [wave.labels(), wave.outcome(grid.native)] as const,
    );
    this.labels = labels;
    this.reason = outcome.reason;
    this.path = Path.from(grid, outcome);
  }

  /** @internal */
  static from(grid: GridState, question: LeeQuestion): Lee {
    return new Lee(grid, question);
  }

  /** @internal Its grid, which must have had no edit since. */
  get state(): GridState {
    this.#grid.checkVersion(this.#version, "call lee again");
    return this.#grid;
  }
}

/**
 * Spreads Lee's wave, by default from the bottom-left cell to the top-right one. It counts steps, so
 * it refuses a grid on which a cell or a move costs other than 1. Its `moves` are 4, 6, 8 or
 * `"knight"`.
 */
export function lee(grid: Grid, from?: Cells, to?: Cells, options: WaveOptions = {}): Lee {
  const state = Grid.stateOf(grid);
  const [starts, goals] = endsOrCorners(state.shape, from, to);
  state.checkInside("an end", [...starts, ...goals]);
  const rules = checkedRules(check.options(options, ["moves", "corners"]));
  return Lee.from(state, [starts, goals, ...rules]);
}

/** @internal */
export function checkedRules({ moves, corners }: WaveOptions): Rules {
  return [check.optional("moves", moves, check.word), check.word("corners", corners ?? "never")];
}

/** @internal */
export function endsOrCorners(shape: Shape, from?: Cells, to?: Cells): [Uint32Array, Uint32Array] {
  return [
    shape.indices("the start", from ?? shape.cell(shape.count - shape.cols)),
    shape.indices("the goal", to ?? shape.cell(shape.cols - 1)),
  ];
}

export interface Meal {
  cell: Cell;
  /** The moves since the meal before. */
  steps: number;
  /** The shark's size after it. */
  size: number;
  /** The moves since the start. */
  time: number;
  /** With `explain`: every edible fish at this distance, the eaten one first. */
  ties?: Cell[];
  /** With `explain`: the cells from the shark to the fish. */
  way?: Cell[];
}

export interface Forage {
  readonly board: Board;
  /** Where the shark starts. */
  readonly shark: Cell;
  readonly startSize: number;
  /** The moves until it can reach nothing more to eat, which is the puzzle's answer. */
  readonly time: number;
  /** Its size by then. */
  readonly size: number;
  readonly meals: Meal[];
}

/** Runs the growing shark of the "Baby Shark" puzzle. */
export function forage(
  board: Board | readonly (readonly number[])[],
  options: { startSize?: number; explain?: boolean } = {},
): Forage {
  const { startSize = 2, explain = false } = check.options(options, ["startSize", "explain"]);
  const [shape, sizes] = readSizes(engine, board);
  check.whole("startSize", startSize, 1, MOST_SIZE);
  const list = engine.forage(
    shape.rows,
    shape.cols,
    sizes,
    startSize,
    check.boolean("explain", explain),
  );
  const meals: Meal[] = [];
  for (let at = 1; at < list.length; at += 5 + list[at + 4]) {
    const [index, steps, size, time, tied] = list.subarray(at, at + 5);
    const meal: Meal = { cell: shape.cell(index), steps, size, time };
    if (explain) meal.ties = shape.cells(list.subarray(at + 5, at + 5 + tied));
    meals.push(meal);
  }
  const { time = 0, size = startSize } = meals.at(-1) ?? {};
  const { rows, cols } = shape;
  const hunt = { board: { rows, cols, numbers: sizes }, shark: shape.cell(list[0]), startSize };
  if (explain) addWays({ ...hunt, time, size, meals }, sizes);
  return { ...hunt, time, size, meals };
}

/** Each way is a shortest path round the fish that are still too big to pass. */
function addWays({ board, shark, startSize, meals }: Forage, sizes: Uint32Array): void {
  let last = { cell: shark, size: startSize };
  let waters: Grid | undefined;
  for (const meal of meals) {
    const { size } = last;
    waters ??= new Grid({
      rows: board.rows,
      cols: board.cols,
      walls: sizes.map((fish) => Number(fish > size && fish !== SHARK)),
    });
    meal.way = waters.path(last.cell, meal.cell)?.cells ?? [];
    if (meal.size !== size) waters = undefined;
    last = meal;
  }
}
