import assert from "node:assert/strict";
import { test } from "node:test";
import { maps } from "./fixtures.js";

// The fields, sentences and answers are those of docs/lessons.md.
export function scenes(site) {
  test("the lessons agree with the command", async (t) => {
    const user = await site.visit(t);
    await user.press("Lee’s wave");
    await user.answerIs("18 steps");
    await user.fill({ Rows: 3, Columns: 4, Walls: 11, Seed: 4 });
    await user.press("New field");
    await user.sees("#notices", /the most is \d+/);
    await user.fill({ Walls: 3 });
    await user.press("New field");
    await user.answerIs("5 steps");
    await user.fill({ Time: 0 });
    await user.answerIs("How many steps?");
    await user.fill({ Time: 5 });
    await user.sees(
      "#caption",
      "Ring 5: each 0 beside a label 5 becomes 6, and so does the finish (2 cells).",
    );
    await user.press("Step forward");
    await user.sees("#caption", "At 0,3 the label is 6: look for 5, found at 1,3.");
    assert.deepEqual(JSON.parse(await user.save("Answer as JSON")).labels, [
      [-1, 4, 5, 6],
      [-1, 3, 4, 5],
      [1, 2, -1, 6],
    ]);

    await user.press("Shark");
    await user.answerIs("Time 71");
    await user.drop(maps("pond.txt"));
    await user.answerIs("Time 10");
    await user.press("Show meal 1");
    await user.sees("#caption", /2 fish tie in ring 2\..* at 1,0\./);
    await user.drag([1, 0]);
    await user.answerIs("Time 8");
    await user.press("Type a board");
    await user.fill({ "The board as text": "2\n9 1\n0 9\n" });
    await user.press("Use this board");
    await user.sees("#notices", /shark/);
    await user.fill({ "The board as text": "3\n0 0 1\n0 0 0\n0 9 0\n" });
    await user.press("Use this board");
    await user.answerIs("Time 3");
  });

  test("hundreds of agents arrive without a collision, and long work can be stopped", async (t) => {
    const user = await site.visit(t);
    await user.press("Crowd");
    await user.answerIs("400 agents");
    await user.keys("End");
    await user.sees("#caption", /400 of 400 have left/);
    await user.press("Each its own");
    await user.sees("#facts", /sum of costs/);
    await user.keys("End");
    await user.sees("#caption", /400 of 400 are on their goals/);
    const { paths } = JSON.parse(await user.save("Answer as JSON"));
    const places = paths.flatMap((path) => path.map((cell, time) => `${cell} at ${time}`));
    assert.equal(new Set(places).size, 400 * paths[0].length);

    await user.press("Shark");
    await user.answerIs("Time 71");
    await user.press("A random board");
    await user.fill({ Rows: 1000, Columns: 1000, Fish: 200_000, Seed: 1 });
    await user.press("New board");
    await user.sees("#notices", /Searching/);
    await user.press("Stop");
    await user.press("Undo");
    await user.answerIs("Time 71");
  });
}
