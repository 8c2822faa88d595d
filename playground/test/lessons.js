// The fields, sentences and answers are those of docs/lessons.md.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runShell, WITH_COMMAND } from "./command.js";
import { maps } from "./fixtures.js";

export function lessons(site) {
  test("Lee's wave asks first, and then agrees with the command", async (t) => {
    const user = await site.visit(t);
    await user.press("Lee’s wave");
    await user.answerIs("How many steps?");
    await user.endsWith("18 steps");
    await user.fill({ Rows: 3, Columns: 4, Walls: 11, Seed: 4 });
    await user.press("New field");
    await user.sees("#notices", /the most is \d+/);
    await user.fill({ Walls: 3 });
    await user.press("New field");
    await user.answerIs("How many steps?");
    await user.sees("#facts", "");
    await user.fill({ Time: 5 });
    await user.sees(
      "#caption",
      "Ring 5: each 0 beside a label 5 becomes 6, and so does the finish (2 cells).",
    );
    await user.press("Step forward");
    await user.answerIs("5 steps");
    await user.sees("#caption", "At 0,3 the label is 6: look for 5, found at 1,3.");
    const labels = async () => JSON.parse(await user.save("Answer as JSON")).labels;
    assert.deepEqual(await labels(), [
      [-1, 4, 5, 6],
      [-1, 3, 4, 5],
      [1, 2, -1, 6],
    ]);

    await t.test("also on a field whose path needs diagonals", WITH_COMMAND, async () => {
      await user.press("8-way");
      await user.fill({ Diagonals: "May pass between two walls" });
      await user.fill({ Rows: 8, Columns: 12, Walls: 60, Seed: 7 });
      await user.press("New field");
      await user.answerIs("How many steps?");
      const flags = "--size 8x12 --walls 60 --seed 7 --solvable --moves 8 --corners always";
      assert.deepEqual(await labels(), JSON.parse(runShell(`leewave lee ${flags} --json`)).labels);
    });
  });

  test("the shark asks first, and tells of its meals and its growth", async (t) => {
    const user = await site.visit(t);
    await user.press("Shark");
    await user.answerIs("How long?");
    assert.doesNotMatch(await user.text("main"), /71/);
    assert.equal(await user.page.$("details[open] #meals"), null);
    await user.endsWith("Time 71");
    await user.drop(maps("pond.txt"));
    await user.answerIs("How long?");
    await user.sees("#facts", "Size 2 2 meals to grow0 seconds");
    await user.press("All meals", "Show meal 1");
    await user.sees("#caption", /2 fish tie in ring 2\..* at 1,0\./);
    await user.keys(..."....");
    await user.sees("#caption", "The shark eats the fish at 1,0.");
    await user.sees("#facts", "Size 2 1 meal to grow2 seconds");
    await user.press("Show meal 2");
    await user.keys(...".....");
    await user.sees("#caption", "The shark eats the fish at 0,2, and grows to size 3.");
    await user.sees("#facts", "Size 3 3 meals to grow5 seconds");
    const ties = await user.page.$$eval("#meals td:last-child", (all) =>
      all.map((cell) => cell.textContent),
    );
    assert.deepEqual(ties, ["2", "–", "2", "–"]);

    await user.press("All meals", "Type a board");
    await user.fill({ "The board as text": "2\n9 1\n0 9\n" });
    await user.press("Use this board");
    await user.sees("#notices", /shark/);
    await user.fill({ "The board as text": "3\n0 0 1\n0 0 0\n0 9 0\n" });
    await user.press("Use this board");
    await user.answerIs("How long?");
    await user.endsWith("Time 3");
  });

  test("in the middle of a hunt, nothing changes that is not in sight", async (t) => {
    const user = await site.visit(t);
    const board = () => user.valueOf("The board as text");
    await user.press("Shark", "Type a board");
    await user.fill({ "Shark’s first size": 3 });
    await user.drop({ "sea.txt": "2 4\n9 1 1 0\n0 0 0 2\n" });
    await user.page.waitForFunction(() => document.querySelector("textarea").value[2] === "4");
    assert.equal(await user.valueOf("Shark’s first size"), "3");
    const before = await board();

    await user.endsWith("Time 4");
    await user.drag([-1, 1]);
    await user.answerIs("Time 4");
    await user.drag([0, 1]);
    await user.answerIs("How long?");
    assert.equal(await board(), before);
    await user.endsWith("Time 4");
    await user.keys("ArrowRight", "Enter");
    await user.answerIs("How long?");
    assert.equal(await board(), before);

    // The shark stands on its last meal, and is dragged over the others.
    await user.endsWith("Time 4");
    await user.drag([1, 3], [0, 2], [0, 1], [1, 1]);
    assert.equal(await board(), "2 4\n0 1 1 0\n0 9 0 2\n");
    await user.drag([0, 2]);
    assert.equal(await board(), "2 4\n0 1 0 0\n0 9 0 2\n");
  });

  test("long work can be stopped", async (t) => {
    const user = await site.visit(t);
    await user.press("Shark", "A random board");
    await user.fill({ Rows: 1000, Columns: 1000, Fish: 200_000, Seed: 1 });
    await user.press("New board");
    await user.sees("#notices", /Searching/);
    await user.press("Stop");
    await user.press("Undo");
    await user.endsWith("Time 71");
  });
}
