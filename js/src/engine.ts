// The engine's WebAssembly module, which is ready once this file has run.

import { unpack } from "./unpack.js";
import * as engine from "./wasm/engine.js";
import packed from "./wasm/engine_packed.js";

engine.initSync({ module: unpack(packed) });

export type * as Native from "./wasm/engine.js";
export { engine };
export const searcher = new engine.Searcher();
