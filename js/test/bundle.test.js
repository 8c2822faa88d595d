import assert from "node:assert/strict";
import { basename } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "vite";

test("a game downloads the core module alone, in at most 350 kB gzipped", async (context) => {
  const input = fileURLToPath(new URL("game.js", import.meta.url));
  const options = { write: false, rollupOptions: { input } };
  const built = await build({ configFile: false, logLevel: "error", build: options });
  // Vite copies every module that it has seen, but a page fetches only those that its code names.
  const code = built.output.map((file) => file.code).join("");
  const output = built.output.filter((file) => file.code || code.includes(basename(file.fileName)));
  const modules = output.filter((file) => file.fileName.endsWith(".wasm"));
  assert.deepEqual(
    modules.map((file) => basename(file.fileName).split("_")[0]),
    ["core"],
  );
  const bytes = output.reduce(
    (sum, file) => sum + gzipSync(file.code ?? file.source, { level: 9 }).length,
    0,
  );
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 350_000, `${bytes} bytes`);
});
