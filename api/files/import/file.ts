import { type Content, type Source, Unreadable } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { formOf } from "./form.ts";
import { readActor } from "./foundry.ts";
import { readLog } from "./read-log.ts";

/** Reads a campaign log or a Foundry actor, whichever the file turns out to be. */
export const readFile = async (
  path: string,
  ...[options, findings, onRead]: Parameters<Source["read"]>
): Promise<Content> => {
  try {
    const form = await formOf(path);
    return form === "actor"
      ? { kind: "actor", actor: await readActor(path, findings) }
      : { kind: "log", log: await readLog(path, form, options, findings, onRead) };
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? new Unreadable(importing.cannotOpen(error.message)) : error;
  }
};
