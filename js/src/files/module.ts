// The WebAssembly module of readers and pictures. It shares no memory with the engine's.

import { build } from "../data.js";
import type { Grid } from "../index.js";
import { unpack } from "../unpack.js";
import * as files from "../wasm/files.js";
import packed from "../wasm/files_packed.js";

files.initSync({ module: unpack(packed) });

export type * as Native from "../wasm/files.js";
export { files };

/** A copy in this module, which the caller frees. */
export function copyOf(grid: Pick<Grid, "toData">): files.Grid {
  return build(files, grid.toData());
}
