import assert from "node:assert/strict";
import { test } from "node:test";
import { readMap } from "leewave/files";
import { maps, picture, ROOM } from "./fixtures.js";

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
    await user.drop({ "other.scen": "version 1\n0\tother.map\t32\t32\t0\t0\t3\t3\t6\n" });
    await user.sees(
      "#notices",
      /^other\.scen: .*map of 32x32, but this one is 5x7; open the right/,
    );
    await user.answerIs("2 agents");
    await user.press("Lee’s wave");
    await user.answerIs("How many steps?");
    await user.drop({ ...ROOM, "toll.csv": "from_row,from_col,to_row,to_col,cost\n2,0,2,1,5\n" });
    await user.sees("#notices", /cannot weigh these costs/);
    await user.press("Open it in Paths");
    await user.answerIs("Cost 8");
    await user.drop(maps("pond.txt"));
    await user.press("Open it as the shark’s board");
    await user.endsWith("Time 10");
  });

  test("reading a file another way keeps the rules, the ends and the flags", async (t) => {
    const user = await site.visit(t);
    await user.drop({ "digits.txt": "1111\n1191\n1111\n" });
    await user.takeAdvice(/^--costs/);
    await user.answerIs("Cost 5");
    await user.press("8-way", "Read the file another way");
    assert.match(await user.valueOf("The command’s reading flags"), /^--costs/);
    await user.fill({ "The command’s reading flags": "--costs" });
    await user.press("Read again");
    await user.sees("#notices", /marks no start or goal/);
    await user.drag([2, 3], [1, 1]);
    await user.answerIs("Cost 1.41");
    await user.fill({ "The command’s reading flags": "--cost 1=10 --wall 9" });
    await user.press("Read again");
    await user.answerIs("Cost 14.14");

    for (const [flags, refusal] of [
      ["--wals 3", /'--wals' is no reading flag; the page takes --cost, /],
      ["--skip-cols x", /--skip-cols takes a whole number, not 'x'/],
    ]) {
      await user.fill({ "The command’s reading flags": flags });
      await user.press("Read again");
      await user.sees("#notices", refusal);
      assert.doesNotMatch(await user.text("#notices"), /wantsEnds|skipCols/);
    }
  });

  test("a ROS map's ends lie in its largest region, and a tileset may come first", async (t) => {
    const user = await site.visit(t);
    const lines = [".#######", "##....##", "##....##", "#######."];
    const yaml = "image: lab.ppm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\n";
    const limits = "occupied_thresh: 0.65\nfree_thresh: 0.196\n";
    await user.drop({ "lab.ppm": picture(lines, 1), "lab.yaml": yaml + limits });
    await user.answerIs("Cost 4");

    const solid = { id: 1, properties: [{ name: "solid", type: "bool", value: true }] };
    const size = { tilewidth: 16, tileheight: 16 };
    const tileset = { type: "tileset", name: "tiles", tilecount: 2, ...size, tiles: [solid] };
    const shape = { width: 3, height: 3 };
    const data = [1, 2, 1, 1, 2, 1, 1, 1, 1];
    const level = {
      ...{ type: "map", orientation: "orthogonal", infinite: false, ...shape, ...size },
      tilesets: [{ firstgid: 1, source: "tiles.json" }],
      layers: [{ type: "tilelayer", name: "Ground", ...shape, data }],
    };
    await user.drop({ "tiles.json": JSON.stringify(tileset), "level.json": JSON.stringify(level) });
    await user.sees("#notices", /^level\.json/);
    await user.press("Read the file another way");
    await user.fill({ "The command’s reading flags": "--wall-property solid --from 0,0 --to 0,2" });
    await user.press("Read again");
    await user.answerIs("Cost 6");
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
