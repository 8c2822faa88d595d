// Builds the package into js/dist. It needs Rust, and has rustup add the WebAssembly target.

import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { bundle } from "./bundle.js";
import { modules, TARGET } from "./modules.js";
import { runTool } from "./run.js";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
try {
  const folder = await modules();
  for (const old of ["js/dist", "js/src/wasm"]) fs.rmSync(old, { recursive: true, force: true });
  fs.cpSync(folder, "js/src/wasm", { recursive: true });
  // TypeScript tells the types of `require` from those of `import` by the folder that they are in.
  for (const types of ["js/dist", "js/dist/umd"]) {
    runTool("typescript/bin/tsc", ["--project", "js", "--outDir", types]);
  }
  fs.writeFileSync("js/dist/umd/package.json", '{ "type": "commonjs" }\n');
  await bundle();
} catch (error) {
  console.error(`${error instanceof Error ? error.message : error}`);
  console.error(`Building leewave needs Rust 1.94 or later with the target ${TARGET}.`);
  process.exitCode = 1;
}
