import assert from "node:assert/strict";
import { test } from "node:test";
import { runCode, runShell, WITH_COMMAND } from "./command.js";
import { maps, yard } from "./fixtures.js";

export function sharing(site) {
  test("the code and the command that are copied give the page's answer", async (t) => {
    const user = await site.visit(t);
    const scripts = [];
    /** `pattern` finds the answer in the readout, and `printed` in the command's output. */
    const compare = async (pattern, printed, files) => {
      await user.settle();
      await user.keys("End");
      const [, answer] = await user.sees("#readout", pattern);
      const code = await user.copy("JavaScript");
      assert.equal(Number(runCode(code, files)).toFixed(2), Number(answer).toFixed(2), code);
      scripts.push([await user.copy("Command"), files, printed, answer]);
    };
    const comparePath = async (headline, files) => {
      await user.answerIs(headline);
      await compare(/Cost ([\d.]+)/, /cost ([\d.]+)/, files);
    };
    await user.press("Portals");
    await user.answerIs("Cost 41");
    await user.press("Terrain");
    await user.drag([2, 3]);
    await comparePath("Cost 45");
    // The moves of the squares are kept for later, but are no part of this question.
    await user.press("Hills", "More rules");
    await user.answerIs(/^Cost (?!45)/);
    await user.fill({ "Turn cost": 2 });
    await user.press("Hexagons");
    await user.settle();
    await comparePath(/^Cost/);

    await user.drop(yard(120));
    await user.answerIs("Cost 238");
    await user.copy("Link");
    await user.sees("#remark", "Copied.");
    await user.sees("#notices", "");
    await user.copy("Command");
    await comparePath("Cost 238", await user.download("Save leewave-map.txt"));

    await user.press("Lee’s wave");
    await user.answerIs("How many steps?");
    await compare(/(\d+) steps/, /(\d+) steps/);
    await user.press("Shark");
    await user.answerIs("How long?");
    await compare(/Time (\d+)/, /^(\d+)$/m);
    await user.press("Crowd");
    await user.answerIs("400 agents");
    await compare(/(\d+) steps/);
    const swap = "from_row,from_col,to_row,to_col\n0,0,0,4\n0,4,0,0\n";
    await user.drop({ "lane.txt": ".....\n##.##\n", "swap.csv": swap });
    await user.answerIs("2 agents");
    await compare(/(\d+) steps/, /makespan (\d+)/);

    await t.test("in the shell too", WITH_COMMAND, () => {
      for (const [script, files, printed, answer] of scripts) {
        const output = runShell(script, files);
        // The command gives a crowd's field, and does not walk it.
        if (!printed) assert.match(output, /^Field to 4 /);
        else assert.equal(Number(printed.exec(output)?.[1]).toFixed(2), Number(answer).toFixed(2));
      }
    });
  });

  test("links, pictures and answers hold what is in sight", async (t) => {
    const user = await site.visit(t);
    await user.drop(maps("maze.png"));
    await user.answerIs("Cost 454");
    assert.equal(JSON.parse(await user.save("Answer as JSON")).cost, 454);
    assert.equal((await user.save("This view")).toString("latin1", 1, 4), "PNG");
    const { hash } = new URL(await user.copy("Link"));

    await user.drop({ "shut.txt": "S#E\n" });
    await user.answerIs("No path");
    const shut = (await user.save("SVG")).toString();
    assert.match(shut, />S</);
    assert.match(shut, />E</);
    await user.page.waitForFunction((old) => location.hash !== old, {}, hash);
    await user.follow(hash);
    await user.answerIs("Cost 454");
  });
}
