// The command's pictures.

import { readSizes } from "../board.js";
import * as check from "../check.js";
import { Field, type Forage, Grid, Lee, LeewaveError, Path } from "../index.js";
import { checkRoom, using } from "../native.js";
import type { Nets, Routing } from "../nets/types.js";
import type { GridState } from "../state.js";
import type { Cell, Cells } from "../types.js";
import { copyOf, files, type Native } from "./module.js";
import { drawBoard } from "./wiring.js";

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
  /** The seed of the random field, which Lee's worksheet then states below its instructions. */
  seed?: number | bigint;
  /** Cells to shade, such as those of `allCheapest`. */
  shade?: readonly Cell[];
  /** A path to draw over a grid or a field. */
  path?: Path;
  /** The ends to mark, such as those that no path joins. By default they are the path's. */
  from?: Cells;
  to?: Cells;
  /** Pins to draw on a grid, and the `layers` on which it is repeated, both as `route` took them. */
  nets?: Nets;
  layers?: number;
  /** The wires of those nets. A `gif` shows its `film`. */
  routing?: Pick<Routing, "nets" | "film">;
}

const KEYS = [
  "format",
  "scale",
  "crop",
  "bare",
  "worksheet",
  "seed",
  "shade",
  "path",
  "from",
  "to",
  "nets",
  "layers",
  "routing",
] as const;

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
  const canvas = new files.Picture(
    check.word("format", format),
    check.optional("scale", options.scale, check.whole),
    check.boolean("crop", crop),
    check.boolean("bare", bare),
    check.boolean("worksheet", worksheet),
  );
  return using(canvas, () => draw(canvas, subject, options)) as Uint8Array<ArrayBuffer>;
}

function draw(canvas: Native.Picture, subject: unknown, options: PictureOptions): Uint8Array {
  const { nets, layers, routing, seed } = options;
  if (seed !== undefined && !(options.worksheet && subject instanceof Lee)) {
    throw new LeewaveError("invalid", "seed is for the worksheet of lee only", "seed");
  }
  if (nets !== undefined || layers !== undefined || routing !== undefined) {
    if (!(subject instanceof Grid)) throw check.wrongType("the board of nets", "a Grid", subject);
    if (options.path || options.shade || options.from || options.to || options.worksheet) {
      throw new TypeError("nets take no path, no shade, no ends and no worksheet");
    }
    return drawBoard(canvas, subject, options);
  }
  if (typeof subject === "object" && subject !== null && "meals" in subject) {
    if (options.path || options.shade || options.from || options.to) {
      throw new TypeError("a hunt takes no path, no shade and no ends");
    }
    const { board, startSize } = subject as Forage;
    const [{ rows, cols }, sizes] = readSizes(files, board);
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
  }
  if (path?.approximate || (subject instanceof Field && subject.approximate)) {
    canvas.mark_approximate();
  }
  return using(copyOf(state), (grid) => {
    const indices = (name: string, cells: unknown = []): Uint32Array =>
      state.shape.indices(name, cells);
    if (path) {
      const points = Float64Array.from(path.points?.flat() ?? []);
      canvas.add_path(grid, path.indices, indices("path", path.waypoints), points, path.cost);
    }
    canvas.add_shade(grid, indices("shade", options.shade));
    const [starts, goals] = subject instanceof Lee ? subject.question : [];
    const ends = (name: "from" | "to", usual: Uint32Array | undefined): Uint32Array =>
      options[name] === undefined && usual ? usual : indices(name, options[name]);
    canvas.add_ends(grid, ends("from", starts), ends("to", goals));
    if (subject instanceof Lee && options.worksheet) {
      const [, , moves, corners] = subject.question;
      return canvas.of_worksheet(
        grid,
        moves,
        corners,
        seed === undefined ? seed : check.seed(seed),
      );
    }
    if (subject instanceof Lee) {
      return using(new files.Lee(grid, ...subject.question), (lee) => canvas.of_lee(grid, lee));
    }
    if (!(subject instanceof Field)) return canvas.of_grid(grid);
    checkRoom(files, subject.values);
    return canvas.of_field(grid, subject.values);
  });
}

function stateOf(subject: unknown): GridState {
  if (subject instanceof Grid) return Grid.stateOf(subject);
  if (subject instanceof Path || subject instanceof Field || subject instanceof Lee) {
    return subject.state;
  }
  throw check.wrongType("the subject", "a grid, a path, a field, or from lee or forage", subject);
}
