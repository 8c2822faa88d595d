import assert from "node:assert/strict";
import { test } from "node:test";
import { runShell, WITH_COMMAND } from "./command.js";
import { picture } from "./fixtures.js";

/** The way round the outside is far shorter than the way through. */
const MAZE = [
  "...........",
  ".#.#.#####.",
  ".#.#.....#.",
  ".#.#####.#.",
  ".#.......#.",
  ".#########.",
  "...........",
];
/** It has a purple patch in a dead end. */
const PATCHED = MAZE.with(2, ".#.#.#p..#.").with(3, ".#.#.###.#.");
const maze = (lines = MAZE) => ({ "maze.ppm": picture(lines, 6) });

export function pictures(site) {
  test("a pictured maze is solved through the maze, and a wide end moves whole", async (t) => {
    const user = await site.visit(t);
    const question = async () => JSON.parse(await user.save("The whole question"));
    await user.drop(maze());
    await user.answerIs("Cost 86");
    assert.equal((await user.cellsWith("S")).length, 1);
    assert.equal((await user.cellsWith("E")).length, 1);
    const { starts } = await question();
    assert.ok(starts.length >= 6);
    await user.drag([Math.floor(starts[0] / 66), starts[0] % 66], [26, 30]);
    assert.deepEqual((await question()).starts, [26 * 66 + 30]);

    await user.drop({ "patches.ppm": picture(["gg..rr", "gg..rr", "......"], 100) });
    await user.answerIs("Cost 201");
    assert.equal((await user.drawn()).circles.length, 2);

    // A purple patch is in doubt, which matters only if it is in the way.
    await user.drop(maze(MAZE.with(2, ".#.#....p#.")));
    await user.sees("#notices", /patch of colour.*--free colour--wall colour/);
    await user.drop(maze(PATCHED));
    await user.answerIs("Cost 43");
    await user.sees("#notices", /for other ends than these.*patch of colour/);

    // With no opening, the ends are the page's choice, and the margin is its largest region.
    const closed = MAZE.with(1, ".#########.").map((line) => `....${line}....`);
    await user.drop(maze(closed));
    await user.sees("#notices", /the outer wall has 0 openings, .*, so drag the ends/);
    assert.deepEqual(await user.cellsWith("S"), [[12, 36]]);
  });

  test(
    "the page has the command's answers, notes and refusals for pictures",
    WITH_COMMAND,
    async (t) => {
      const user = await site.visit(t);
      const inside = MAZE.with(1, ".#.#######.").with(2, ".#.#r....#.").with(4, ".#g......#.");
      const outside = MAZE.with(0, "..g.r......");
      for (const files of [maze(), maze(PATCHED), maze(inside), maze(outside)]) {
        await user.drop(files);
        let printed = runShell("leewave path maze.ppm --quiet", files);
        const [, refusal, cure] = /^error: (.*)\ntry: (.*)/m.exec(printed) ?? [];
        if (refusal) {
          await user.sees(".notice p", refusal);
          await user.press(cure);
          printed = runShell(`leewave path maze.ppm --quiet ${cure}`, files);
        }
        await user.answerIs(`Cost ${/cost (\d+)/.exec(printed)[1]}`);
        const [, note] = /^note: (.*)/m.exec(printed) ?? [];
        if (note) await user.sees("#notices", `maze.ppm: ${note}.`);
      }
    },
  );
}
