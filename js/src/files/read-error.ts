// A file that cannot be read, and the options that would cure that.

import { type ErrorKind, LeewaveError } from "../errors.js";
import type { Cell, Spacing } from "../types.js";

/** A file. A string stands for its UTF-8 bytes. */
export type Content = Uint8Array | ArrayBuffer | string;

type Values = string | number | readonly (string | number)[];

/** The command's reading flags in camel case. */
export interface ReadOptions {
  /** What messages call the file. */
  name?: string;
  /** The files that it refers to, by name: a ROS map's image, a tileset, a level, a mask. */
  files?: Record<string, Content>;
  format?: string;
  encoding?: string;
  /** Characters, numbers, tile ids or ranges such as `"3..9"`. All others are then floor. */
  wall?: Values;
  /** Likewise, and all others are walls. */
  free?: Values;
  /** Numbers are the costs of cells. */
  costs?: boolean;
  /** The cost of each value, as in `{ "~": 5 }`. `"*"` stands for all other numbers. */
  cost?: Record<string, number>;
  /** Each value is also its cell's kind of ground: a number itself, and a character its code. */
  kinds?: boolean;
  /** In text, each letter that no other option names is floor, and a pin of one of the `nets`. */
  letters?: boolean;
  zero?: "free";
  threshold?: number;
  inside?: boolean;
  /** The margin round a pictured maze stays open, so that a path may go round it. */
  outside?: boolean;
  /** Names in `files`, whose walls are added. */
  mask?: Values;
  /** A mark, such as `"A"`, `"green"` or `"top-left"`, a list of marks, or a cell. */
  from?: string | readonly string[] | Cell;
  to?: string | readonly string[] | Cell;
  /** Such as `"3..12"`, counted from 1. */
  lines?: string;
  separator?: string;
  skipCols?: number;
  thinWalls?: boolean;
  stack?: boolean;
  /** Measure a ROS map or a raster on the ground, as is done anyway if its cells are not square. */
  world?: boolean;
  /** The unit of a frame whose file names no coordinate system. */
  frameUnit?: "degrees" | "metres";
  /** The size of a cell, whatever the frame says. `[1, 1]` counts cells. */
  spacing?: Spacing;
  unknown?: "free" | "wall";
  level?: string;
  layer?: Values;
  wallProperty?: string;
  costProperty?: string;
  /** An object that `from` or `to` names marks all its cells, not just the one under its centre. */
  wholeObjects?: boolean;
  maxCells?: number;
  /**
   * The file is to supply the ends that `from` and `to` do not, so advice names those too. If it
   * supplies both, a picture is not refused for a patch of colour that is out of their way.
   */
  wantsEnds?: boolean;
  /** Errors and notes name options as the command's flags. */
  asFlags?: boolean;
}

/** One likely reading of a file. */
export interface Advice {
  /** As the command's flags. */
  flags: string;
  /** Read again with `{ ...options, ...advice.options }`. */
  options: ReadOptions;
}

export class ReadError extends LeewaveError {
  override name = "ReadError";
  /** Each likely reading, the likeliest first. */
  advice: Advice[] = [];
  /** The place of the fault, counted from 1. */
  line: number | undefined;
  column: number | undefined;
}

/** @internal The compiled half makes its exceptions with this. */
export function readError(
  kind: ErrorKind,
  message: string,
  options: string[],
  line: number | undefined,
  column: number | undefined,
  advice: string[][],
): ReadError {
  return Object.assign(new ReadError(kind, message, ...options), {
    line,
    column,
    advice: advice.map(toAdvice),
  });
}

/** @internal From the line as it is typed, and then each flag's name and value. */
export function toAdvice([flags, ...words]: string[]): Advice {
  const options: ReadOptions & Record<string, unknown> = {};
  for (let at = 0; at < words.length; at += 2) {
    const [name, value] = [words[at], words[at + 1]];
    const isEnd = name === "from" || name === "to";
    if (["wall", "free", "layer", "mask"].includes(name) || (isEnd && name in options)) {
      options[name] = [options[name] ?? [], value].flat();
    } else if (name === "cost") {
      const split = value.lastIndexOf("=");
      const cost = Number(value.slice(split + 1).replace("inf", "Infinity"));
      options.cost = { ...options.cost, [value.slice(0, split)]: cost };
    } else if (["threshold", "skipCols", "maxCells"].includes(name)) {
      options[name] = Number(value);
    } else {
      options[name] = value === "" ? true : value;
    }
  }
  return { flags, options };
}
