// Builds the package into js/dist. It needs Rust, and has rustup add the WebAssembly target.

import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { nameInOrder } from "./order.js";

const TARGET = "wasm32-unknown-unknown";
/** Each module's features, as js/src/engine.ts explains. */
const MODULES = { core: "", extended: "extended", full: "full" };
const CRATES = ["leewave", "leewave-agents", "leewave-draw", "leewave-formats", "leewave-wasm"];
/**
 * Drops the arguments, blocks and functions that only panics used. wasm-opt's -O levels make the
 * gzipped module larger, and so do the passes that renumber locals or inline.
 */
const SHRINK = [
  "--dae",
  "--vacuum",
  "--rse",
  "--remove-unused-brs",
  "--remove-unused-names",
  "--merge-blocks",
  "--dae",
  "--vacuum",
  "--duplicate-function-elimination",
  "--remove-unused-module-elements",
];

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const target = resolve(process.env.CARGO_TARGET_DIR ?? "target");

/** @param {string} program @param {string[]} args */
function run(program, args, env = process.env) {
  // `npm pack` prints the archive's name on stdout, so nothing else may.
  execFileSync(program, args, { stdio: ["ignore", 2, 2], env });
}

/** @param {string} script @param {string[]} args */
function runTool(script, args) {
  run(process.execPath, [join("node_modules", script), ...args]);
}

function addTarget() {
  const args = ["--print", "target-libdir", "--target", TARGET];
  if (fs.existsSync(execFileSync("rustc", args, { encoding: "utf8" }).trim())) return;
  run("rustup", ["target", "add", TARGET]);
}

/** @param {string} features */
function compile(features) {
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  const flags = [
    "-Ctarget-feature=+simd128",
    "-Cembed-bitcode=yes",
    // Hot code asks to be inlined. Elsewhere it would only add to the download.
    "-Cllvm-args=-inlinedefault-threshold=50",
    `--remap-path-prefix=${cargoHome}=cargo`,
  ];
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  const what = ["--package", "leewave-wasm", "--features", features];
  // Optimising at link time compiles the engine again, which pays only where size counts most.
  const link = features ? [] : ["--", "-Clto"];
  run("cargo", ["rustc", "--locked", "--profile=wasm", "--target", TARGET, ...what, ...link], env);
  return join(target, TARGET, "wasm", "leewave_wasm.wasm");
}

/** @param {string} file */
function shrink(file) {
  // These levels run no passes, but have wasm-opt tidy the code as it writes it.
  const output = ["--optimize-level=2", "--shrink-level=2", "--strip-debug", file, "-o", file];
  runTool("binaryen/bin/wasm-opt", [...SHRINK, ...output]);
  fs.writeFileSync(file, nameInOrder(fs.readFileSync(file)));
  runTool("binaryen/bin/wasm-opt", ["--reorder-functions-by-name", ...output]);
}

/** A digest of all that goes into the modules. */
function sourceDigest() {
  const crates = CRATES.flatMap((name) => [`crates/${name}/Cargo.toml`, `crates/${name}/src`]);
  const tool = ["js/build.js", "js/order.js", "js/bindgen/Cargo.lock", "js/bindgen/src"];
  const hash = createHash("sha256").update(execFileSync("rustc", ["--version"]));
  /** @param {string} path */
  const add = (path) => {
    if (fs.statSync(path).isFile()) hash.update(path).update(fs.readFileSync(path));
    else for (const name of fs.readdirSync(path).sort()) add(`${path}/${name}`);
  };
  ["Cargo.toml", "Cargo.lock", ...crates, ...tool].forEach(add);
  return hash.digest("hex");
}

/**
 * Gives the folder with the finished modules. Cargo goes by file times, so it would compile a
 * fresh clone of the same sources again; the digest spares that.
 */
function modules() {
  const folder = join(target, "npm");
  const [stamp, digest] = [`${folder}.sha256`, sourceDigest()];
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === digest) return folder;
  fs.rmSync(stamp, { force: true });
  addTarget();
  const tool = ["--manifest-path=js/bindgen/Cargo.toml", `--target-dir=${join(target, "bindgen")}`];
  // The tool compiles beside the engine. `cargo run` waits for that, and reports any failure.
  spawn("cargo", ["build", "--locked", ...tool], { stdio: "ignore" }).on("error", () => {});
  for (const [name, features] of Object.entries(MODULES)) {
    run("cargo", ["run", "--locked", ...tool, "--", compile(features), folder, name]);
    shrink(join(folder, `${name}_bg.wasm`));
  }
  fs.writeFileSync(stamp, digest);
  return folder;
}

try {
  const folder = modules();
  fs.rmSync("js/dist", { recursive: true, force: true });
  // The sources need the types, and the package needs the rest.
  fs.cpSync(folder, "js/src/wasm", { recursive: true, filter: (it) => !/\.(js|wasm)$/.test(it) });
  fs.cpSync(folder, "js/dist/wasm", { recursive: true, filter: (it) => !it.endsWith(".d.ts") });
  runTool("typescript/bin/tsc", ["--project", "js"]);
} catch (error) {
  console.error(`${error instanceof Error ? error.message : error}`);
  console.error(`Building leewave needs Rust 1.94 or later with the target ${TARGET}.`);
  process.exitCode = 1;
}
