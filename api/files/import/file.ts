import { type Content, type Source, Unreadable } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { formOf } from "./form.ts";
import { readActor } from "./foundry.ts";
import { readTable } from "./read-table.ts";

/** Reads a campaign log, a roster or a Foundry actor, whichever the file turns out to be. */
export const readFile = async (
  path: string,
  ...[options, findings, onRead]: Parameters<Source["read"]>
): Promise<Content> => {
  try {
    const form = await formOf(path, options.encoding);
    return form.is === "json"
      ? { kind: "actor", actors: await readActor(form.file, findings), count: 1 }
      : await readTable(form, options, findings, onRead);
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? new Unreadable(importing.cannotOpen(error.message)) : error;
  }
};
