import assert from "node:assert/strict";
import { test } from "node:test";
import { ROOM } from "./fixtures.js";

export function rules(site) {
  test("settings stay when others change, and refusals name their controls", async (t) => {
    const user = await site.visit(t);
    await user.drop({ "gap.txt": "S#\n#E\n" });
    await user.answerIs("No path");
    await user.press("8-way", "More rules");
    await user.sees("#caption", /diagonal gap.*“May pass between two walls”/);
    await user.fill({ Diagonals: "May pass between two walls", "Diagonal cost": 1.25 });
    await user.answerIs("Cost 1.25");
    await user.press("8-way");
    await user.answerIs("Cost 1.25");
    for (const [away, back] of [
      ["Hexagons", "Squares"],
      ["4-way", "8-way"],
    ]) {
      await user.press(away);
      await user.answerIs("No path");
      await user.press(back);
      await user.answerIs("Cost 1.25");
    }

    await user.fill({ "Turn cost": 2 });
    await user.press("Any angle");
    await user.sees(".notice p", "“Any angle” does not combine with “Turn cost”");
    await user.press("Knight");
    await user.sees(".notice p", "“Turn cost” does not combine with “Knight”");
    await user.press("8-way", "Flow");
    await user.sees("#caption", /^No flow: “Turn cost” applies to paths only/);
  });

  test("labels, the heat map and the reason for no path agree with the answer", async (t) => {
    const user = await site.visit(t, { viewport: { width: 1100, height: 720 } });
    await user.press("Blank");
    await user.answerIs("Cost 26");
    assert.ok((await user.cellsWith("26")).map(String).includes("3,20"));
    await user.press("More rules");
    await user.fill({ "Turn cost": 5 });
    await user.answerIs("Cost 31");
    assert.deepEqual(await user.cellsWith("26"), []);
    await user.fill({ "Turn cost": "" });
    await user.press("Smooth");
    await user.answerIs("Cost 19.24");
    assert.deepEqual(await user.cellsWith("26"), []);

    // As a 32-bit float, the cost of 1,2 is more than it is.
    await user.drop({ "hall.txt": "SE.\n...\n" });
    await user.answerIs("Cost 1");
    const unreached = await user.colourAt([1, 2]);
    await user.press("8-way", "Heat map");
    assert.notDeepEqual(await user.colourAt([1, 2]), unreached);

    await user.drop(ROOM);
    await user.answerIs("Cost 6");
    await user.fill({ "Walker’s width": 2 });
    await user.sees("#caption", /^The walker does not fit on the goal,/);
    await user.fill({ Time: 2 });
    await user.sees("#caption", /up to cost 2\. The walker does not fit on the goal,/);
    await user.keys("End");
    await user.fill({ "Walker’s width": "", "Walker’s radius": 1.5 });
    await user.sees("#caption", /does not fit on the start or the goal,/);
    await user.fill({ "Walker’s radius": "", "Shy of walls within": 1 });
    await user.sees("#caption", /^“Shy of walls within” has no effect/);
  });
}
