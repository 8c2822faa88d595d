// The size of a grid's cells, between the user's form and the engine's.

import * as check from "./check.js";
import type { Spacing } from "./types.js";
import type { Grid } from "./wasm/files.js";

/** As the compiled half takes it. That checks the sizes, and how many there are. */
export function checkedSpacing(
  name: string,
  value: unknown,
): [dz: number | undefined, dy: Float64Array, dx: Float64Array] {
  if (!check.isList(value) || value.length < 2 || value.length > 3) {
    throw check.wrongType(name, "[dy, dx], or [dz, dy, dx] on layers", value);
  }
  const size = (each: unknown): number => check.number(`each size in ${name}`, each);
  const [dy, dx] = Array.from(value)
    .slice(-2)
    .map((sizes) => Float64Array.from(check.isList(sizes) ? sizes : [sizes], size));
  return [value.length === 3 ? size(value[0]) : undefined, dy, dx];
}

export function spacingOf(grid: Grid): Spacing | undefined {
  const axes = [0, 1, 2].map((axis) => grid.spacing(axis)).filter((sizes) => sizes.length > 0);
  const spacing: unknown[] = axes.map((sizes) => (sizes.length > 1 ? [...sizes] : sizes[0]));
  return spacing.length > 0 ? (spacing as unknown as Spacing) : undefined;
}
