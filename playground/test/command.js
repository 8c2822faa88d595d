// The command and Node, for the tests that compare the page's answers with theirs.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { ROOT } from "./fixtures.js";

const BUILT = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug", "leewave");
const COMMAND = resolve(process.env.LEEWAVE_COMMAND ?? BUILT);

/** The options of a test that needs the command. */
export const WITH_COMMAND = {
  skip: !fs.existsSync(COMMAND) && "the command is not built, and LEEWAVE_COMMAND names none",
};

/** Runs a program among `files`, with the package and the command at hand. Gives all it prints. */
function run(program, args, files) {
  const cwd = fs.mkdtempSync(join(tmpdir(), "leewave-run-"));
  try {
    for (const [name, content] of Object.entries(files)) fs.writeFileSync(join(cwd, name), content);
    fs.mkdirSync(join(cwd, "node_modules"));
    fs.symlinkSync(ROOT, join(cwd, "node_modules", "leewave"));
    fs.symlinkSync(COMMAND, join(cwd, "leewave"));
    const env = { ...process.env, PATH: cwd + delimiter + process.env.PATH };
    const { stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
    return stdout + stderr;
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}

export function runCode(code, files = {}) {
  return run(process.execPath, ["main.mjs"], { ...files, "main.mjs": code });
}

export function runShell(script, files = {}) {
  return run("sh", ["main.sh"], { ...files, "main.sh": script });
}
