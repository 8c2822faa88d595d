// The command's reading flags, as typed, turned into the package's options.

import type { ReadOptions } from "leewave/files";

const FLAGS = {
  switch: ["--costs", "--inside", "--outside", "--thin-walls", "--stack"],
  list: ["--wall", "--free", "--layer", "--mask"],
  end: ["--from", "--to"],
  cost: ["--cost"],
  number: ["--threshold", "--skip-cols"],
  word: [
    ...["--format", "--encoding", "--zero", "--lines", "--separator", "--frame-unit"],
    ...["--unknown", "--level", "--wall-property", "--cost-property"],
  ],
};
const MEASURING = ["--world", "--spacing"];

function kindOf(flag: string): string {
  const kind = Object.entries(FLAGS).find(([, flags]) => flags.includes(flag))?.[0];
  if (kind) return kind;
  if (MEASURING.includes(flag)) {
    throw new Error(`the page counts cells; for ${flag}, use the command`);
  }
  const known = Object.values(FLAGS).flat().sort().join(", ");
  throw new Error(`'${flag}' is no reading flag; the page takes ${known}`);
}

function costOf(pair: string): Record<string, number> {
  const [, key, cost] = /^(.+)=([^=]+)$/.exec(pair) ?? [];
  if (!key) throw new Error(`--cost takes a value and its cost, as in '~=5', not '${pair}'`);
  return { [key]: cost === "inf" ? Infinity : Number(cost) };
}

/** The option's value after one more use of its flag. */
function added(flag: string, before: unknown, value: string): unknown {
  const kind = kindOf(flag);
  if (kind === "cost") return { ...(before as object), ...costOf(value) };
  if (kind === "list" || kind === "end") return [before ?? [], value].flat();
  if (before !== undefined) throw new Error(`${flag} is given twice; keep one`);
  if (kind === "word") return value;
  if (/^\d{1,9}$/.test(value)) return Number(value);
  throw new Error(`${flag} takes a whole number, not '${value}'`);
}

/** The package checks the values. */
export function parseFlags(line: string): ReadOptions {
  const words = (line.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? []).flatMap((word) => {
    const parts = /^(--[a-z-]+)=(.*)$/.exec(word)?.slice(1) ?? [word];
    return parts.map((part) => part.replace(/'([^']*)'|"([^"]*)"/g, "$1$2"));
  });
  const options: Record<string, unknown> = {};
  for (let flag = words.shift(); flag !== undefined; flag = words.shift()) {
    const name = flag.slice(2).replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());
    const value = kindOf(flag) === "switch" || words.shift();
    if (value === undefined) throw new Error(`${flag} needs a value`);
    options[name] = value === true || added(flag, options[name], value);
  }
  for (const end of ["from", "to"]) {
    // Only a lone cell can have a layer, or lie on a picture's token or in its margin.
    const [first, ...more] = (options[end] ?? []) as string[];
    if (more.length === 0 && /^\d+(,\d+)+$/.test(first))
      options[end] = first.split(",").map(Number);
  }
  return options;
}
