import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** @param {string} program @param {string[]} args */
export function run(program, args, env = process.env) {
  // `npm pack` prints the archive's name on stdout, so nothing else may.
  execFileSync(program, args, { stdio: ["ignore", 2, 2], env });
}

/** @param {string} script @param {string[]} args */
export function runTool(script, args) {
  run(process.execPath, [join("node_modules", script), ...args]);
}
