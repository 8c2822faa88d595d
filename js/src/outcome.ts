// A path, or why there is none, as the engine hands it over.

import type { Reason, Vector } from "./types.js";

/** Up to this length, a plain array is made sooner than a typed one. */
const SHORT = 128;

export interface Outcome {
  reason: Reason | null;
  cost: number;
  steps: number;
  turns: number;
  /** The indexes of the cells, and then of the waypoints. There are none without a path. */
  places: number[] | Uint32Array;
  points: Vector[] | null;
  approximate: boolean;
  /** What the engine needs to cut the path short. */
  accounts: number[] | Float64Array;
  order: number[] | null;
  optimal: boolean | null;
}

/** The compiled half calls this. The arrays are views of its memory. */
export function outcome(
  reason: Reason | undefined,
  cost: number,
  steps: number,
  turns: number,
  places: Uint32Array,
  points: Float64Array | undefined,
  approximate: boolean,
  accounts: Float64Array | undefined,
  order: Uint32Array | undefined,
  optimal: boolean | undefined,
): Outcome {
  return {
    reason: reason ?? null,
    cost,
    steps,
    turns,
    places: kept(places),
    points: points ? vectors(points) : null,
    approximate,
    accounts: accounts ? kept(accounts) : [],
    order: order ? Array.from(order) : null,
    optimal: optimal ?? null,
  };
}

export function vectors(parts: Float64Array): Vector[] {
  const all: Vector[] = [];
  for (let at = 0; at < parts.length; at += 2) all.push([parts[at], parts[at + 1]]);
  return all;
}

function kept<T extends Uint32Array | Float64Array>(view: T): number[] | T {
  if (view.length > SHORT) return view.slice() as T;
  const copy: number[] = new Array(view.length);
  for (let at = 0; at < copy.length; at++) copy[at] = view[at];
  return copy;
}
