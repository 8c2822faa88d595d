import assert from "node:assert/strict";
import { test } from "node:test";
import { runCode, runShell, WITH_COMMAND } from "./command.js";

const APPROXIMATE = /^Cost about ([\d.]+)$/;

export function continuous(site) {
  test("continuous moves draw their own field, and refuse in the controls' words", async (t) => {
    const user = await site.visit(t, { viewport: { width: 1100, height: 720 } });
    await user.press("Blank");
    await user.answerIs("Cost 26");
    await user.press("More rules", "Smooth", "Continuous");
    const cost = Number((await user.sees("#headline", APPROXIMATE))[1]);
    // The ends are 9 rows and 17 columns apart. Eight moves would cost 20.73.
    assert.ok(Math.abs(cost - Math.hypot(9, 17)) < 0.3, `${cost}`);
    await user.sees("#facts", /^1 line/);
    const { texts } = await user.drawn();
    const label = texts.find(({ cell, text }) => `${cell}` === "3,20" && text !== "");
    assert.ok(Math.abs(label.text - cost) < 0.06, `${label.text} is not ${cost}`);
    await user.press("Flow");
    const slope = await user.slopeAt([11, 4]);
    assert.ok(Math.abs(slope + 0.5) < 0.05, `${slope}`);

    await user.press("All cheapest paths");
    await user.sees("#caption", /^No other paths: .*“Continuous”/);
    await user.fill({ "Turn cost": 2 });
    await user.sees(".notice p", "“Continuous” does not combine with “Turn cost”; use “8-way”");
    await user.press("Undo that", "Hexagons");
    await user.answerIs(/^Cost \d/);

    await user.press("Squares");
    await user.drop({ "gap.txt": "S#\n#E\n" });
    await user.answerIs("No path");
    await user.press("Continuous");
    await user.sees("#caption", /diagonal gap/);
    await user.fill({ Diagonals: "May pass between two walls" });
    await user.answerIs("Cost about 1.41");
  });

  test("a continuous question is kept and shared as one", async (t) => {
    const user = await site.visit(t);
    await user.press("Refraction");
    const [headline, cost] = await user.sees("#headline", APPROXIMATE);
    assert.equal(JSON.parse(await user.save("Answer as JSON")).approximate, true);
    assert.match((await user.save("SVG")).toString(), /costs are approximate/);
    assert.equal(
      Number(runCode(await user.copy("JavaScript"))).toFixed(2),
      Number(cost).toFixed(2),
    );
    const command = await user.copy("Command");
    assert.match(command, / --moves continuous /);
    await t.test("in the shell too", WITH_COMMAND, () => {
      const [, printed] = /cost ([\d.]+)/.exec(runShell(command));
      assert.ok(Math.abs(printed - cost) < 0.01, `${printed} is not ${cost}`);
    });

    const { hash } = new URL(await user.copy("Link"));
    const saved = await user.save("The whole question");
    await user.reload();
    await user.answerIs(headline);
    await user.press("Blank");
    await user.answerIs("Cost 26");
    await user.drop({ "leewave-question.json": saved });
    await user.answerIs(headline);
    await (await site.visit(t, { hash })).answerIs(headline);
  });
}
