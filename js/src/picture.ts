// The command's pictures.

import { using } from "./cache.js";
import * as check from "./check.js";
import type { Native } from "./engine.js";
import { LeewaveError } from "./errors.js";
import { Field } from "./field.js";
import { full } from "./full.js";
import { Grid } from "./grid.js";
import { type Forage, Lee, readSizes } from "./lessons.js";
import { Path } from "./path.js";
import type { GridState } from "./state.js";
import type { Cell } from "./types.js";

export interface PictureOptions {
  /** `png` by default. A `gif` is a film. */
  format?: "png" | "svg" | "gif";
  /** The pixels of a cell's side. */
  scale?: number;
  /** Show only the rectangle round what was reached. */
  crop?: boolean;
  /** Leave out the coordinates, the colour scale and the captions. */
  bare?: boolean;
  /** For Lee's wave and the shark: the question without its answer. */
  worksheet?: boolean;
  /** Cells to shade, such as those of `allCheapest`. */
  shade?: readonly Cell[];
  /** A path to draw over a grid or a field. */
  path?: Path;
}

const KEYS = ["format", "scale", "crop", "bare", "worksheet", "shade", "path"] as const;

/** Draws a grid or an answer, and gives the bytes of the file. */
export function picture(
  subject: Grid | Path | Field | Lee | Forage,
  options: PictureOptions = {},
): Uint8Array<ArrayBuffer> {
  const {
    format = "png",
    crop = false,
    bare = false,
    worksheet = false,
  } = check.options(options, KEYS);
  const canvas = new (full().Picture)(
    check.word("format", format),
    check.optional("scale", options.scale, check.whole),
    check.boolean("crop", crop),
    check.boolean("bare", bare),
    check.boolean("worksheet", worksheet),
  );
  return using(canvas, () => draw(canvas, subject, options)) as Uint8Array<ArrayBuffer>;
}

function draw(canvas: Native.Picture, subject: unknown, options: PictureOptions): Uint8Array {
  if (typeof subject === "object" && subject !== null && "meals" in subject) {
    if (options.path || options.shade) throw new TypeError("a hunt takes no path and no shade");
    const { board, startSize } = subject as Forage;
    const [{ rows, cols }, sizes] = readSizes(board);
    return canvas.of_hunt(rows, cols, sizes, check.whole("startSize", startSize));
  }
  const state = stateOf(subject);
  if (options.worksheet && !(subject instanceof Lee)) {
    throw new LeewaveError("invalid", "worksheet is for lee and forage only", "worksheet");
  }
  const path = options.path ?? (subject instanceof Path ? subject : undefined);
  if (path !== undefined) {
    if (!(path instanceof Path)) throw check.wrongType("path", "a Path", path);
    if (path.state !== state) throw new LeewaveError("invalid", "path is of another grid", "path");
    canvas.add_path(path.askAgain());
  }
  canvas.add_shade(state.native, state.shape.indices("shade", options.shade ?? []));
  if (subject instanceof Field) return canvas.of_field(state.native, subject.native);
  if (!(subject instanceof Lee)) return canvas.of_grid(state.native);
  canvas.add_ends(state.native, ...subject.ends);
  return using(subject.spreadAgain(), (lee) => canvas.of_lee(state.native, lee));
}

function stateOf(subject: unknown): GridState {
  if (subject instanceof Grid) return Grid.stateOf(subject);
  if (subject instanceof Path || subject instanceof Field || subject instanceof Lee) {
    return subject.state;
  }
  throw check.wrongType("the subject", "a grid, a path, a field, or from lee or forage", subject);
}
