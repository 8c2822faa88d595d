// Files that are dropped, pasted or chosen.

import type { Advice, ReadOptions } from "leewave/files";
import { Refusal } from "../engine/client.ts";
import type { Reading } from "../engine/reading.ts";
import { hasCosts, type Scene } from "../model/doc.ts";
import { parseFlags } from "../model/flags.ts";
import type { App } from "../state/app.ts";
import { folded, form, labelled, shownIf } from "./controls.ts";
import { element } from "./dom.ts";
import { errand, present } from "./errands.ts";
import { notice, type Offer } from "./notices.ts";

const MOST_BYTES = 2 ** 28;
/** Of several files, one of these is the map, and it refers to the others. */
const REFERS_TO_OTHERS = /\.(ya?ml|tmx|tmj|ldtk|json)$/i;

/** The files that were last given, which can be read again with other flags. */
let latest: File[] = [];

const bytesOf = async (file: File): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

/** Tables that go with a map are known by their extension or their header. */
async function kindOf(file: File): Promise<"map" | "queries" | "edges"> {
  if (/\.(3d)?scen$/i.test(file.name)) return "queries";
  const [header] = (await file.slice(0, 200).text()).split("\n");
  if (!/(from|start|source)[_ ]?row/i.test(header)) return "map";
  return /\b(cost|weight)\b/i.test(header) && !/\bsteps\b/i.test(header) ? "edges" : "queries";
}

async function isBoard({ session }: App, file: File): Promise<boolean> {
  return session.errands.run("boardFile", await bytesOf(file), {}).then(
    () => true,
    () => false,
  );
}

/** Nothing is shown until all has been read, so a bad file changes nothing. */
async function read(app: App, files: File[], scene: Scene, options: ReadOptions): Promise<Reading> {
  const { errands, doc } = app.session;
  const large = files.find((file) => file.size > MOST_BYTES);
  if (large)
    throw new Error(`${large.name} is over ${MOST_BYTES >> 20} MB; use the command for it`);
  const kinds = await Promise.all(files.map(kindOf));
  const maps = files.filter((_, at) => kinds[at] === "map");
  const [main, ...others] = maps;
  let reading: Reading = { doc, notes: [], advice: [] };
  if (main && scene === "shark") {
    reading = await errands.run("boardFile", await bytesOf(main), { ...options, name: main.name });
  } else if (main) {
    const entries = await Promise.all(others.map(async (it) => [it.name, await bytesOf(it)]));
    const all = { ...options, name: main.name, files: Object.fromEntries(entries) };
    reading = await errands.run("mapFile", await bytesOf(main), scene, all);
  }
  for (const kind of ["edges", "queries"] as const) {
    for (const file of files.filter((_, at) => kinds[at] === kind)) {
      const added = await errands.run(`${kind}File`, await bytesOf(file), file.name, reading.doc);
      reading = kind === "queries" ? added : { ...reading, doc: added.doc };
    }
  }
  return reading;
}

export function openFiles(
  app: App,
  given: File[],
  scene = app.session.doc.scene,
  options: ReadOptions = {},
): Promise<void> {
  const refers = (file: File): number => Number(REFERS_TO_OTHERS.test(file.name));
  const files = given.toSorted((a, b) => refers(b) - refers(a));
  latest = files;
  app.session.notify();
  const offer = ({ flags, options: more }: Advice): Offer => [
    flags,
    () => openFiles(app, files, scene, { ...options, ...more }),
  ];
  const cures = async (error: unknown): Promise<Offer[]> => {
    const offers = error instanceof Refusal ? error.advice.map(offer) : [];
    if (scene === "shark") offers.push(["Open it as a map", () => openFiles(app, files, "path")]);
    else if (error instanceof Refusal && (await isBoard(app, files[0]))) {
      offers.unshift(["Open it as the shark’s board", () => openFiles(app, files, "shark")]);
    }
    if (refers(files[0])) {
      offers.push(["Add a file that it needs", () => chooseFiles(app, files)]);
    }
    return offers;
  };
  const work = async (): Promise<void> => {
    const { doc, notes, advice } = await read(app, files, scene, options);
    if (doc.scene === "lee" && hasCosts(doc.map)) {
      const offer: Offer = ["Open it in Paths", () => openFiles(app, files, "path", options)];
      notice("errand", "alert", "Lee’s wave counts steps, so it cannot weigh these costs.", [
        offer,
      ]);
      return;
    }
    present(app, doc);
    if (notes.length === 0) return;
    notice("errand", "status", `${files[0].name}: ${notes.join("; ")}.`, advice.map(offer));
  };
  return errand(app, work, cures);
}

export function chooseFiles(app: App, earlier: File[] = []): void {
  const input = element("input", { type: "file", multiple: true });
  input.onchange = () => input.files?.length && openFiles(app, [...earlier, ...input.files]);
  input.click();
}

/** For readings that the advice does not offer. */
export function flagsForm(app: App): HTMLElement {
  const { session } = app;
  const input = element("input", {
    type: "text",
    placeholder: "--wall 3 --cost '~=5'",
    spellcheck: false,
    autocapitalize: "off",
  });
  const reread = (): Promise<void> =>
    errand(
      app,
      async () => void openFiles(app, latest, session.doc.scene, parseFlags(input.value)),
    );
  const made = folded(
    "Read the file another way",
    form("Read again", reread, labelled("The command’s reading flags", input)),
  );
  return shownIf(session, () => latest.length > 0 && session.doc.scene !== "shark", made);
}

export function mountDropping(app: App): void {
  const highlight = (isOn: boolean): boolean => document.body.classList.toggle("dropping", isOn);
  addEventListener("dragover", (event) => {
    if (highlight(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
  });
  addEventListener("dragleave", () => highlight(false));
  addEventListener("drop", (event) => {
    highlight(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void openFiles(app, [...event.dataTransfer.files]);
  });
  addEventListener("paste", ({ clipboardData, target }) => {
    if (!clipboardData || (target as Element).matches("input, textarea")) return;
    const text = clipboardData.getData("text/plain");
    if (clipboardData.files.length > 0) void openFiles(app, [...clipboardData.files]);
    else if (text) void openFiles(app, [new File([text], "The pasted text")]);
  });
}
