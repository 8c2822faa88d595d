// Objects in WebAssembly's memory, which nobody has to free.
//
// One is freed when its owner is collected. But finalizers run only between tasks, so one long
// loop could still fill the memory. So there is a budget too. Past it, the objects that were used
// longest ago are dropped, and each is made again if it is ever needed.

/** A quarter of what WebAssembly can address. */
const BUDGET = 2 ** 30;
/** Each object counts as at least this, which bounds their number. */
const LEAST_WEIGHT = 2 ** 14;
/** One call uses at most this many at once, so the latest are never dropped. */
const IN_USE = 4;

interface Freeable {
  free(): void;
}

export interface Recipe<T> {
  make(): T;
  /** About how many bytes it takes. */
  weigh(object: T): number;
  /** Saves what `make` will need, before the object is dropped. */
  save?(object: T): void;
}

const living = new Set<Cached<Freeable>>();
const finalizer = new FinalizationRegistry<Cached<Freeable>>((entry) => entry.drop());
let total = 0;
let clock = 0;

export class Cached<T extends Freeable> {
  readonly #recipe: Recipe<T>;
  #object: T | undefined;
  #weight = 0;
  #lastUse = 0;

  /** `recipe` must not refer to `owner`, which could then never be collected. */
  constructor(owner: object, recipe: Recipe<T>, object: T = recipe.make()) {
    this.#recipe = recipe;
    this.#admit(object);
    finalizer.register(owner, this);
  }

  /** Drops objects, least recently used first, until they weigh at most `weight`. */
  static trim(weight: number, spared = 0): void {
    const oldestFirst = [...living].sort((a, b) => a.#lastUse - b.#lastUse);
    for (const entry of oldestFirst.slice(0, Math.max(0, oldestFirst.length - spared))) {
      if (total <= weight) break;
      if (entry.#object) entry.#recipe.save?.(entry.#object);
      entry.drop();
    }
  }

  get(): T {
    this.#lastUse = ++clock;
    return this.#object ?? this.#admit(this.#recipe.make());
  }

  /** The object, unless it has been dropped. */
  peek(): T | undefined {
    return this.#object;
  }

  drop(): void {
    if (!living.delete(this)) return;
    this.#object?.free();
    this.#object = undefined;
    total -= this.#weight;
  }

  /** Follows a change of the object's size. */
  reweigh(): void {
    if (!this.#object) return;
    const weight = Math.max(LEAST_WEIGHT, this.#recipe.weigh(this.#object));
    total += weight - this.#weight;
    this.#weight = weight;
    if (total > BUDGET) Cached.trim(BUDGET / 2, IN_USE);
  }

  #admit(object: T): T {
    this.#object = object;
    this.#weight = 0;
    this.#lastUse = ++clock;
    living.add(this);
    this.reweigh();
    return object;
  }
}

/** What `read` makes of an object that is needed only once. */
export function using<T extends Freeable, R>(object: T, read: (object: T) => R): R {
  try {
    return read(object);
  } finally {
    object.free();
  }
}
