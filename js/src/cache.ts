// Objects in the engine's memory, which nobody has to free.
//
// One is freed when its owner is collected. But finalizers run only between tasks, so one long
// loop could still fill the memory. So there is a budget too. Past it, the objects that were used
// longest ago are dropped, and each is made again if it is ever needed.

import { engine, searcher } from "./engine.js";
import type { Freeable } from "./native.js";

/** A quarter of what WebAssembly can address. */
const BUDGET = 2 ** 30;
/** Each object counts this much more, which bounds their number. */
const OVERHEAD = 2 ** 14;
/** One call uses at most this many at once, so the latest are never dropped. */
const IN_USE = 4;

export interface Recipe<T> {
  make(): T;
  /** Saves what `make` will need, before the object is dropped. */
  save?(object: T): void;
}

interface Entry<T extends Freeable = Freeable> {
  recipe: Recipe<T>;
  object: T | undefined;
  lastUse: number;
}

const living = new Set<Entry>();
const finalizer = new FinalizationRegistry<Entry>(drop);
let clock = 0;

export class Cached<T extends Freeable> {
  readonly #entry: Entry<T>;

  /** `recipe` must not refer to the owner of this, which could then never be collected. */
  constructor(recipe: Recipe<T>, object: T = recipe.make()) {
    this.#entry = { recipe, object: undefined, lastUse: 0 };
    this.#admit(object);
    this.get();
  }

  get(): T {
    const object = this.#entry.object ?? this.#admit(this.#entry.recipe.make());
    this.#entry.lastUse = ++clock;
    // Every use counts, because questions add to what a grid holds.
    if (used() > BUDGET) trim();
    return object;
  }

  /** The object, unless it has been dropped. */
  peek(): T | undefined {
    return this.#entry.object;
  }

  drop(): void {
    drop(this.#entry);
  }

  #admit(object: T): T {
    this.#entry.object = object;
    living.add(this.#entry);
    finalizer.register(this, this.#entry, this.#entry);
    return object;
  }
}

function used(): number {
  return engine.allocated() + OVERHEAD * living.size;
}

function trim(): void {
  searcher.release();
  if (used() <= BUDGET) return;
  const spare = [...living].sort((a, b) => b.lastUse - a.lastUse).slice(IN_USE);
  for (let entry = spare.pop(); entry?.object && used() > BUDGET / 2; entry = spare.pop()) {
    entry.recipe.save?.(entry.object);
    drop(entry);
  }
}

/** Afterwards only its owner holds the entry, so what it saved is collected even within a loop. */
function drop(entry: Entry): void {
  living.delete(entry);
  finalizer.unregister(entry);
  entry.object?.free();
  entry.object = undefined;
}
