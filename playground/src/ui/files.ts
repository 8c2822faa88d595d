// Several files that are given together, read as one document.

import type { ReadOptions } from "leewave/files";
import type { Engine } from "../engine/client.ts";
import type { Reading } from "../engine/reading.ts";
import type { Doc, Scene } from "../model/doc.ts";
import { isSaved } from "../model/saved.ts";

const MOST_BYTES = 2 ** 28;

/** In the order in which they are read. An `index` is a map that refers to other files. */
const KINDS = ["saved", "index", "map", "tileset", "edges", "queries"] as const;
type Kind = (typeof KINDS)[number];

export interface Given {
  file: File;
  kind: Kind;
}

export const bytesOf = async (file: File): Promise<Uint8Array> =>
  new Uint8Array(await file.arrayBuffer());

async function kindOf(file: File): Promise<Kind> {
  const { name, size } = file;
  const beginning = await file.slice(0, 200).text();
  // What the page has saved opens at any size.
  if (isSaved(beginning)) return "saved";
  if (size > MOST_BYTES) {
    throw new Error(`${name} is over ${MOST_BYTES >> 20} MB; use the command for it`);
  }
  if (/\.(3d)?scen$/i.test(name)) return "queries";
  if (/\.(ya?ml|tmx|tmj|ldtk)$/i.test(name)) return "index";
  if (/\.(tsx|tsj)$/i.test(name)) return "tileset";
  if (/\.json$/i.test(name)) {
    const text = await file.text();
    if (/"(layers|levels)"\s*:/.test(text)) return "index";
    return /"(tilecount|tilewidth|object)"\s*:/.test(text) ? "tileset" : "map";
  }
  const [header] = beginning.split("\n");
  if (!/(from|start|source)[_ ]?row/i.test(header)) return "map";
  return /\b(cost|weight)\b/i.test(header) && !/\bsteps\b/i.test(header) ? "edges" : "queries";
}

/** The main file comes first, in whatever order they were chosen. */
export async function sortFiles(files: File[]): Promise<Given[]> {
  const all = await Promise.all(files.map(async (file) => ({ file, kind: await kindOf(file) })));
  return all.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
}

export interface How {
  scene: Scene;
  options: ReadOptions;
  /** The document in sight, which lends its map to tables that come without one. */
  current: Doc;
  /** Whether that is an earlier reading of the same files, whose settings stay. */
  isAgain: boolean;
}

async function readMain(engine: Engine, [main, ...others]: Given[], how: How): Promise<Reading> {
  const { scene, current, isAgain } = how;
  const [bytes, { name }] = [await bytesOf(main.file), main.file];
  if (main.kind === "saved") {
    return { doc: await engine.run("savedFile", bytes, name), notes: [], advice: [] };
  }
  const entries = await Promise.all(
    others.map(async ({ file }) => [file.name, await bytesOf(file)]),
  );
  const options = { ...how.options, name, files: Object.fromEntries(entries) };
  const reading = await (scene === "shark"
    ? engine.run("boardFile", bytes, options)
    : engine.run("mapFile", bytes, scene, options, isAgain ? current : undefined));
  // No map says how large the shark is, or the crowd.
  const { startSize, agents } = current;
  return { ...reading, doc: { ...reading.doc, startSize, agents } };
}

export async function readFiles(engine: Engine, given: Given[], how: How): Promise<Reading> {
  const maps = given.filter(({ kind }) => kind !== "edges" && kind !== "queries");
  let reading: Reading = { doc: how.current, notes: [], advice: [] };
  if (maps.length > 0) reading = await readMain(engine, maps, how);
  for (const { file, kind } of given) {
    if (kind !== "edges" && kind !== "queries") continue;
    const added = await engine.run(`${kind}File`, await bytesOf(file), file.name, reading.doc);
    reading = kind === "queries" ? added : { ...reading, doc: added.doc };
  }
  return reading;
}
