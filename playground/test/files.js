import assert from "node:assert/strict";
import { test } from "node:test";
import { readMap } from "leewave/files";
import { maps, ROOM } from "./fixtures.js";

function costIn(content) {
  const { grid, starts, goals } = readMap(content);
  return `Cost ${grid.path(starts, goals).cost.toLocaleString("en")}`;
}

export function files(site) {
  test("files open, advice becomes buttons, and a bad file or link loses nothing", async (t) => {
    const user = await site.visit(t);
    await user.drop(maps("maze.png"));
    await user.answerIs(costIn(maps("maze.png")["maze.png"]));
    await user.drop(maps("office.pgm", "office.yaml"));
    await user.sees("#notices", /office\.yaml.*marks no start/);
    await user.drop({ "thin.txt": "+--+--+\n|S |E |\n+  +  +\n|     |\n+--+--+\n" });
    await user.answerIs(costIn("+--+--+\n|S |E |\n+  +  +\n|     |\n+--+--+\n"));
    await user.drop({ "digits.txt": "1911\n1191\n" });
    await user.takeAdvice(/^--costs/);
    await user.answerIs("Cost 12");
    await user.press("Read the file another way");
    await user.fill({ "The command’s reading flags": "--cost 1=2 --cost '9=3' --to=0,2" });
    await user.press("Read again");
    await user.answerIs("Cost 5");
    await user.drop({
      ...ROOM,
      "doors.csv": "from_row,from_col,to_row,to_col,cost\n2,0,2,1,inf\n",
    });
    await user.answerIs("Cost 8");

    const markup = "<img src=x id=injected>";
    await user.drop({ [`${markup}.txt`]: `${markup}\n#?\n` });
    await user.sees("#notices", /<img src=x id=injected>/);
    assert.equal(await user.page.$("#injected"), null);
    await user.follow("#v1.cut-short");
    await user.sees("#notices", /link is damaged/);
    await user.answerIs("Cost 8");
    await user.page.waitForFunction(() => /#v1\.(?!cut-short)/.test(location.hash));
    await user.reload();
    await user.answerIs("Cost 8");

    await user.drop({ "pair.csv": "from_row,from_col,to_row,to_col\n0,0,0,6\n0,6,0,0\n", ...ROOM });
    await user.answerIs("2 agents");
    await user.drop({ "twins.csv": "start_row,start_col,goal_row,goal_col\n0,0,0,6\n0,0,0,5\n" });
    await user.sees("#notices", /two agents have the start 0,0/);
    await user.press("Lee’s wave");
    await user.answerIs("18 steps");
    await user.drop({ ...ROOM, "toll.csv": "from_row,from_col,to_row,to_col,cost\n2,0,2,1,5\n" });
    await user.sees("#notices", /cannot weigh these costs/);
    await user.press("Open it in Paths");
    await user.answerIs("Cost 8");
    await user.drop(maps("pond.txt"));
    await user.press("Open it as the shark’s board");
    await user.answerIs("Time 10");
  });

  test("a raster's tall cells are counted, and the page says so", async (t) => {
    const user = await site.visit(t);
    const frame = "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 0\ndx 10\ndy 30";
    await user.drop({ "tall.asc": `${frame}\n1 2 9\n5 3 7\n` });
    await user.takeAdvice(/^--costs/);
    await user.answerIs("Cost 12");
    await user.sees("#notices", /not square on the ground.*counts them as squares/);
    await user.press("Read the file another way");
    await user.fill({ "The command’s reading flags": "--costs --world" });
    await user.press("Read again");
    await user.sees("#notices", /counts cells; for --world, use the command/);
  });
}
