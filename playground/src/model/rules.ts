// The package's options that the page has controls for.

import type { PathOptions } from "leewave";
import type { Doc } from "./doc.ts";

/** The type of each, and the name of its control. */
export const RULES = {
  moves: ["word", "Moves"],
  corners: ["word", "Diagonals"],
  diagonalCost: ["number", "Diagonal cost"],
  turnCost: ["number", "Turn cost"],
  unit: ["number", "Walker’s width"],
  radius: ["number", "Walker’s radius"],
  inflate: ["number", "Shy of walls within"],
  maxCost: ["number", "Cost limit"],
  fewestTurns: ["boolean", "Fewest turns"],
  smooth: ["boolean", "Smooth"],
  closest: ["boolean", "Get as close as possible"],
} as const;
export type Rule = keyof typeof RULES;
export type Rules = Pick<PathOptions, Rule>;

export const nameOf = (rule: Rule): string => RULES[rule][1];

export const CORNERS = {
  never: "Never cut a corner",
  one: "May pass one wall",
  always: "May pass between two walls",
};

export function hasDiagonals({ moves }: Rules): boolean {
  return moves === "continuous" || Number(moves) >= 8;
}

/** A rule that does not apply has no control in sight, but keeps its value for later. */
export function applies({ map, rules }: Pick<Doc, "map" | "rules">, rule: Rule): boolean {
  if (rule === "moves") return !map.hex;
  if (rule === "smooth") return !map.hex && rules.moves !== "continuous";
  if (rule === "corners") return !map.hex && hasDiagonals(rules);
  return rule !== "diagonalCost" || (!map.hex && Number(rules.moves) >= 8);
}

/** The document as the engine is asked it, with only the rules that apply. */
export function asked(doc: Doc): Doc {
  const rules = Object.entries(doc.rules).filter(([rule]) => applies(doc, rule as Rule));
  return { ...doc, rules: Object.fromEntries(rules) };
}
