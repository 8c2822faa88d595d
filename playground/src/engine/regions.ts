// Picking cells from the package's table of connected parts.

export function indicesWhere(count: number, holds: (index: number) => boolean): number[] {
  const found: number[] = [];
  for (let index = 0; index < count; index++) if (holds(index)) found.push(index);
  return found;
}

export function cellsInPart(parts: Int32Array, part: number): number[] {
  return indicesWhere(parts.length, (cell) => parts[cell] === part);
}

/** The cells of the part that has most. */
export function largestRegion(parts: Int32Array): number[] {
  const sizes: number[] = [];
  for (const part of parts) if (part >= 0) sizes[part] = (sizes[part] ?? 0) + 1;
  const largest = sizes.reduce((best, size, part) => (size > sizes[best] ? part : best), 0);
  return cellsInPart(parts, largest);
}
