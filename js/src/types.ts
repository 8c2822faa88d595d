/** `[row, col]`, counted from 0 at the top left, or `[layer, row, col]` on a grid with layers. */
export type Cell =
  readonly [row: number, col: number] | readonly [layer: number, row: number, col: number];

/** One cell, or a list of them. */
export type Cells = Cell | readonly Cell[];

/** A point or a direction on a flat map. The centres of cells are whole numbers. */
export type Vector = [row: number, col: number];

/** Nested rows, three deep for layers, or one row-major array beside `rows` and `cols`. */
export type Table = ArrayLike<number | boolean> | readonly Table[];

export type Moves = 4 | 8 | 6 | 18 | 26 | "knight" | "any" | "continuous";
/** A diagonal needs both cells beside it free (`never` cuts a corner), `one`, or neither. */
export type Corners = "never" | "one" | "always";
/** `odd-r`: odd rows sit half a cell to the right. `odd-q`: odd columns sit half a cell down. */
export type Hex = "odd-r" | "even-r" | "odd-q" | "even-q";
/** `rows`: the last row adjoins the first. */
export type Wrap = "rows" | "cols" | "both";

/** One number, or one for every row. */
export type Size = number | ArrayLike<number>;
/** The size of a cell. It has `dz` on a grid with layers. */
export type Spacing = readonly [dy: Size, dx: Size] | readonly [dz: number, dy: Size, dx: Size];

export const DIRECTIONS = [
  "up",
  "down",
  "left",
  "right",
  "up-left",
  "down-right",
  "up-right",
  "down-left",
] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** Why no goal was reached. */
export type Reason =
  "start_blocked" | "goal_blocked" | "too_narrow" | "disconnected" | "over_limit";

/** The whole cost of the move from one cell to another. `Infinity` closes it. */
export type Edge = readonly [from: Cell, to: Cell, cost: number];

/** The facts about a map. */
export interface GridInit {
  /** The rows of one layer. Nested tables need no sizes. */
  rows?: number;
  cols?: number;
  layers?: number;
  /** `true`, or any number but 0, is a wall. */
  walls?: Table;
  /** The cost of entering each cell: above 0, or `Infinity` to close it. */
  cost?: Table;
  /** Those of the `walls` that an infinite cost closed, so `setCost` opens them. `toData` gives it. */
  closedByCost?: Table;
  /** `NaN` is no data, and a wall. */
  heights?: Table;
  /** The kind of ground of each cell, 0 to 255, for the option `kindCosts`. */
  kinds?: Table;
  /** Allows a cost of 0. */
  zero?: "free";
  hex?: Hex;
  wrap?: Wrap;
  /** Every length, cost and limit is then in its unit. Without it they count cells. */
  spacing?: Spacing;
  /** Thin walls, one-way moves and portals. */
  edges?: readonly Edge[];
  /** The cost of the move in a direction from every cell. */
  edgeCost?: Partial<Record<Direction, Table>>;
}

/** A grid as plain data, which `postMessage` can send and `new Grid` takes. */
export interface GridData extends GridInit {
  rows: number;
  cols: number;
  walls: Uint8Array;
  cost?: Float64Array;
  closedByCost?: Uint8Array;
  heights?: Float64Array;
  kinds?: Uint8Array;
  edges: Edge[];
}

/** The facts about a walker. */
export interface MoveOptions {
  /**
   * 4 by default, or 6 on hexagons and layers. Only `path`, `whyNoPath`, `distances` and
   * `components` of a `Grid` take `"any"`. `"continuous"` gives round fronts and straight ways over
   * costs, as an approximation.
   */
  moves?: Moves;
  /** Leaps that replace the moves. They are not mirrored, and their length is 1 by default. */
  step?: readonly (readonly [dr: number, dc: number, length?: number])[];
  corners?: Corners;
  /** From 1 to 2; √2 by default. */
  diagonalCost?: number;
  /** A move pays for the cell that it enters (the default), or the mean of both. */
  costRule?: "enter" | "mean";
  /** A move may rise at most this much. */
  maxClimb?: number;
  /** A move may fall at most this much. */
  maxDrop?: number;
  /** What each unit of rise costs. */
  climbCost?: number;
  /** What each unit of fall costs. */
  dropCost?: number;
  /**
   * Multiplies a move's length × terrain by a factor for its rise over its length: Tobler's hiking
   * function, or straight lines between rows, with no move beyond their ends. The heights must be
   * in the unit of the grid's `spacing`.
   */
  slopeCost?: "tobler" | readonly (readonly [slope: number, factor: number])[];
  /** The walker covers N×N cells, is placed by its top-left one, and pays for the costliest. */
  unit?: number;
  /** The walker's centre stays more than this from every wall's. Beyond the edge is wall too. */
  radius?: number;
  /** A cell at `d < inflate` from a wall costs `inflateCost × (1 − d / inflate)` more. */
  inflate?: number;
  /** 4 by default. */
  inflateCost?: number;
  /**
   * On a grid with `kinds`, what each multiplies a cell's cost by, as in `{ 2: 3.5, "~": Infinity }`.
   * `Infinity` closes the kind, and a character that is no digit stands for its code.
   */
  kindCosts?: Readonly<Record<number | string, number>>;
  /** The same for all kinds that are not listed, which are otherwise an error. */
  otherCost?: number;
}

export interface SearchOptions extends MoveOptions {
  /** Nothing costlier is reached. */
  maxCost?: number;
  /** A free cell this near a goal counts as one. A `unit` counts from its nearest. */
  within?: number;
  /** No path of this question passes through these cells. It may start or end on one. */
  avoid?: Cells;
}

export interface PathOptions extends SearchOptions {
  /** Stops, which the path visits in turn. They do not combine with counting turns. */
  via?: Cells;
  /** Visit them in the cheapest order, which the path's `order` then tells. */
  bestOrder?: boolean;
  /** If no goal is reached, go as near to one as possible. */
  closest?: boolean;
  /** If no start is usable, begin with the fewest moves to a usable cell. None enters a wall. */
  escape?: boolean;
  /** Among the cheapest paths, take one with the fewest turns. */
  fewestTurns?: boolean;
  /** Each change of direction adds this. */
  turnCost?: number;
  /** With `angle`, a turn costs `turnCost` for each 90°. */
  turnRule?: "each" | "angle";
  /** A first move in any other direction is a turn. */
  heading?: Direction;
  /** Straighten the path wherever a line costs no more, and give its `points`. */
  smooth?: boolean;
}

/** The options of many paths at once. */
export type BatchOptions = Omit<PathOptions, "closest" | "via" | "bestOrder">;

/** The cost `from` the nearest source, or `to` the nearest target with its starting value. */
export type FieldOptions = SearchOptions &
  ({ from: Cells } | { to: Cells; values?: readonly number[] });

/** A board for `forage`, row by row: 0 is empty, 9 the shark, and any other number a fish's size. */
export interface Board {
  rows: number;
  cols: number;
  numbers: ArrayLike<number>;
}
