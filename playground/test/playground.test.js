// One build and one browser serve all of the tests.

import { after, describe } from "node:test";
import { devices } from "./devices.js";
import { drawing } from "./drawing.js";
import { files } from "./files.js";
import { serve } from "./page.js";
import { scenes } from "./scenes.js";
import { sharing } from "./sharing.js";
import { stored } from "./stored.js";

const site = await serve();
after(() => site.close());
for (const suite of [drawing, scenes, files, sharing, stored, devices])
  describe(suite.name, { timeout: 300_000 }, () => suite(site));
