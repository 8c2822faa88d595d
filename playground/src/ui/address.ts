// The address holds a small document, and a new address opens one.

import type { Engine } from "../engine/client.ts";
import type { Doc } from "../model/doc.ts";
import { fromLink, toLink } from "../model/link.ts";
import type { App } from "../state/app.ts";
import { errand, present } from "./errands.ts";

/** Browsers limit how often the address may change. */
const SETTLE_MS = 300;
/** Marks an address that this tab wrote. It may lag behind the stored work, and a link does not. */
const OWN = "leewave";

export const isOwnAddress = (): boolean => history.state === OWN;

export async function linkedDoc(engine: Engine, hash: string): Promise<Doc> {
  const doc = await fromLink(hash.slice(1));
  await engine.run("check", doc);
  return doc;
}

/** Gives `null` if the document is too large for one. */
export async function addressOf(doc: Doc): Promise<string | null> {
  const link = await toLink(doc);
  return link && new URL(`#${link}`, location.href).href;
}

export function mountAddress(app: App): void {
  const { session } = app;
  // The opening map leaves an empty address short.
  let written = location.hash ? undefined : session.doc;
  let timer: number | undefined;
  const claim = (address: string): void => history.replaceState(OWN, "", address);
  async function write(): Promise<void> {
    const { doc } = session;
    const address = await addressOf(doc);
    if (doc === session.doc) claim(address ?? location.pathname + location.search);
  }
  claim(location.href);
  session.watch(() => {
    if (session.doc === written) return;
    written = session.doc;
    clearTimeout(timer);
    timer = setTimeout(write, SETTLE_MS);
  });
  addEventListener("hashchange", async ({ newURL }) => {
    const { hash } = new URL(newURL);
    if (!hash) return;
    await errand(app, async () => present(app, await linkedDoc(session.errands, hash)));
    claim(location.href);
    // After a bad link, the address must again be that of the map in sight.
    await write();
  });
}
