import type { Content, Source } from "../../../ledger/door.ts";
import { formOf } from "./form.ts";
import { readActor } from "./foundry.ts";
import { readTable } from "./read-table.ts";

/** Reads a campaign log, a roster or a Foundry actor, whichever the file turns out to be. */
export const readFile = async (
  bytes: Uint8Array,
  ...[options, findings, onRead]: Parameters<Source["read"]>
): Promise<Content> => {
  const form = formOf(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), options.encoding);
  return form.is === "json"
    ? { kind: "actor", actors: await readActor(form.file, findings), count: 1 }
    : readTable(form, options, findings, onRead);
};
