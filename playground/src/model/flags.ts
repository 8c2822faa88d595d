// The command's reading flags, as typed, turned into the package's options.

import type { ReadOptions } from "leewave/files";

const SWITCHES = ["costs", "inside", "outside", "thinWalls", "stack"];
const REPEATABLE = ["wall", "free", "layer", "mask"];
const NUMBERS = ["threshold", "skipCols"];
const MEASURING = ["world", "spacing"];

/** The package checks the names and the values. */
export function parseFlags(line: string): ReadOptions {
  const words = (line.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? []).flatMap((word) => {
    const parts = /^(--[a-z-]+)=(.*)$/.exec(word)?.slice(1) ?? [word];
    return parts.map((part) => part.replace(/'([^']*)'|"([^"]*)"/g, "$1$2"));
  });
  const options: ReadOptions & Record<string, unknown> = {};
  for (let flag = words.shift(); flag !== undefined; flag = words.shift()) {
    if (!flag.startsWith("--")) throw new Error(`'${flag}' is no flag; write them as in --wall 3`);
    const name = flag.slice(2).replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());
    if (MEASURING.includes(name)) {
      throw new Error(`the page counts cells; for ${flag}, use the command`);
    }
    const value = SWITCHES.includes(name) ? true : words.shift();
    if (value === undefined) throw new Error(`${flag} needs a value`);
    if (value === true) options[name] = true;
    else if (REPEATABLE.includes(name)) options[name] = [options[name] ?? [], value].flat();
    else if (name === "cost") options.cost = { ...options.cost, ...costOf(value) };
    else if (name in options) throw new Error(`${flag} is given twice; keep one`);
    else if (NUMBERS.includes(name)) options[name] = Number(value);
    else if (/^(from|to)$/.test(name) && /^\d+(,\d+)+$/.test(value)) {
      options[name] = value.split(",").map(Number);
    } else options[name] = value;
  }
  return options;
}

function costOf(pair: string): Record<string, number> {
  const [, key, cost] = /^(.+)=([^=]+)$/.exec(pair) ?? [];
  if (!key) throw new Error(`--cost takes a value and its cost, as in '~=5', not '${pair}'`);
  return { [key]: cost === "inf" ? Infinity : Number(cost) };
}
