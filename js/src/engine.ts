// The WebAssembly module in use.
//
// There are three, and each holds all of the one before: core.ts, extended.ts and full.ts. A bundler
// drops those that a program does not need, and the largest that is left serves everything.

import { Cached } from "./cache.js";
import type * as Native from "./wasm/full.js";

export type { Native };
export type Engine = typeof Native;

interface Module {
  /** Its place among the three. */
  rank: number;
  /** Its generated JavaScript half. */
  bindings: { default(source: { module_or_path: URL | BufferSource }): Promise<unknown> };
  url: URL;
}

/** Below this, an array cannot be what exhausts the memory. */
const SMALL_ARRAY = 2 ** 16;

export let engine: Engine;
export let searcher: Native.Searcher;
let wanted: Module | undefined;
let loading: Promise<void> = Promise.resolve();

/** Settles once this module or a larger one is in use. Of several asked for together, one is fetched. */
export function load(module: Module): Promise<void> {
  if (module.rank > (wanted?.rank ?? -1)) wanted = module;
  const turn = loading.then(() => start(wanted ?? module));
  loading = turn.catch(() => {});
  return turn;
}

async function start({ bindings, url }: Module): Promise<void> {
  if (bindings === engine) return;
  await bindings.default({ module_or_path: await source(url) });
  // Modules share no memory. What is dropped here is made again when it is next used.
  Cached.trim(0);
  searcher?.free();
  engine = bindings as Engine;
  searcher = new engine.Searcher();
}

/** Browsers fetch a module, but Node's `fetch` reads no files. */
async function source(url: URL): Promise<URL | BufferSource> {
  if (url.protocol !== "file:") return url;
  const name = "node:fs/promises";
  const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
  return readFile(url);
}

/** Throws unless the arrays can be copied in, where the copying itself would trap. */
export function checkRoom(...arrays: ArrayBufferView[]): void {
  const bytes = arrays.reduce((sum, array) => sum + array.byteLength, 0);
  if (bytes > SMALL_ARRAY) engine.checkRoom(bytes);
}
