import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { test } from "node:test";
import { maps, ROOT } from "./fixtures.js";

const BUILT = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug");

function runCode(input) {
  return execFileSync(process.execPath, ["--input-type=module"], { input, cwd: ROOT }).toString();
}

function runCommand(script) {
  const cwd = fs.mkdtempSync(join(tmpdir(), "leewave-command-"));
  const env = { ...process.env, PATH: BUILT + delimiter + process.env.PATH };
  try {
    return execFileSync("sh", ["-c", script], { cwd, env, stdio: "pipe" }).toString();
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}

export function sharing(site) {
  test("what is saved or copied asks the same question", async (t) => {
    const user = await site.visit(t);
    const commands = [];
    const copyBoth = async (printedByCode, printedByCommand) => {
      assert.match(runCode(await user.copy("JavaScript")), printedByCode);
      commands.push([await user.copy("Command"), printedByCommand]);
    };
    await user.press("Portals");
    await user.answerIs("Cost 41");
    await user.press("Terrain");
    await user.drag([2, 3]);
    await user.answerIs("Cost 45");
    await copyBoth(/^45\n/, /cost 45\b/);
    assert.equal(JSON.parse(await user.save("Answer as JSON")).cost, 45);
    assert.equal((await user.save("This view")).toString("latin1", 1, 4), "PNG");
    assert.match((await user.save("SVG")).toString(), /<svg/);
    const friend = await site.visit(t, { hash: new URL(await user.copy("Link")).hash });
    await friend.answerIs("Cost 45");

    await user.press("Lee’s wave");
    await user.answerIs("18 steps");
    await copyBoth(/^18\n/, /18 steps/);
    await user.press("Shark");
    await user.answerIs("Time 71");
    await copyBoth(/^71\n/, /^71$/m);
    await user.drop(maps("depot.txt", "depot-robots.csv"));
    await user.press("Open it as a map");
    await user.answerIs(/agents/);
    await copyBoth(/^\d+\n/, /agents/);

    const skip = !fs.existsSync(join(BUILT, "leewave")) && "the command is not built";
    await t.test("in the command too", { skip }, () => {
      for (const [script, printed] of commands) assert.match(runCommand(script), printed);
    });
  });
}
