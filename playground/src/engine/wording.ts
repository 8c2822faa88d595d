// The engine names its options as code does. The page's user knows them by their controls.

import { CORNERS, nameOf, RULES, type Rule } from "../model/rules.ts";

/** `moves` and `corners` are also plain words, so only their phrases are replaced. */
const WORDS = Object.keys(RULES).filter((rule) => rule !== "moves" && rule !== "corners");

const CONTROLS: [pattern: string, name: string][] = [
  ['moves:? "?any"?', "Any angle"],
  ['moves:? "?continuous"?|(?<=, or )continuous', "Continuous"],
  ['moves:? "?knight"?|leaps', "Knight"],
  ["(?<=use )8(?= with|$)", "8-way"],
  ["^moves", nameOf("moves")],
  ["^corners", nameOf("corners")],
  ...Object.entries(CORNERS).map(([key, name]): [string, string] => [`corners: "${key}"`, name]),
  ...WORDS.map((rule): [string, string] => [rule, nameOf(rule as Rule)]),
  ["hex", "Hexagons"],
  ["wrap", "The map wraps round"],
];

const ANY = new RegExp(`\\b(?:${CONTROLS.map(([it]) => `(${it})`).join("|")})(?!\\w)`, "g");

/** Only for messages that quote none of the user's own text. */
export function withControlNames(message: string): string {
  return message.replace(ANY, (_, ...groups: unknown[]) => {
    return `“${CONTROLS[groups.findIndex((group) => group !== undefined)][1]}”`;
  });
}

/** Some of the readers' cures are options that the page does not have. */
export function withPageCures(message: string): string {
  return message
    .replace(/raise it with (--max-cells|maxCells)/, "use the command for it")
    .replace(/; give --(from|to|from and --to)$/, ", so drag the ends where you want them")
    .replace(/give the right map with \S+$/, "open the right map first");
}
