// A grid's data in JSON, which has no typed arrays and would write `Infinity` and `NaN` as `null`.

import * as check from "./check.js";

/** With lists for typed arrays, and those numbers as strings. */
export function toJson(value: unknown): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (check.isList(value)) return Array.from(value, toJson);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, toJson(part)]));
}

/** The number that `toJson` wrote as this string, or else the value itself. */
export function fromJson(value: unknown): unknown {
  return value === "Infinity" || value === "NaN" ? Number(value) : value;
}
