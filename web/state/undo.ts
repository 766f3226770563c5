import type { Accepted } from "../../ledger/commands/answer.ts";
import type { Command } from "../../domain/commands.ts";
import { preview } from "../client/commands.ts";
import { problemOf } from "../client/request.ts";
import { useQuery } from "./query.ts";
import { addressOf, type OpenChronicle, useChronicle } from "./chronicle-context.ts";
import type { Sender } from "./sender.ts";

const SETTLE_MS = 120;

interface Undo {
  readonly command: Command;
  readonly deeds: NonNullable<Accepted["undone"]>;
}

/** The Storyteller takes back the table's latest action, and a player their own latest entry. */
const candidate = async ({ chronicle, reader, me, runsTheGame }: OpenChronicle): Promise<Undo | null> => {
  if (runsTheGame) return { command: { type: "UndoLatest", chronicle }, deeds: [] };
  if (me.role === "viewer") return null;
  const [row] = (await reader.audit({ actor: me.name, order: "desc", limit: 1 })).rows;
  return row && row.type !== "RevertEntry"
    ? { command: { type: "RevertEntry", ...addressOf(row), entry: row.entry }, deeds: [row] }
    : null;
};

export const undo = async (context: OpenChronicle, sender: Sender): Promise<Accepted | undefined> => {
  const found = await candidate(context).catch(() => null);
  return found ? sender.send(found.command) : undefined;
};

/** What Undo would take back, by a dry run. Empty if there is nothing that it could. */
export const useUndoable = (): Undo["deeds"] | undefined => {
  const context = useChronicle();
  const foresee = async (): Promise<Undo["deeds"]> => {
    try {
      const found = await candidate(context);
      return found ? ((await preview(found.command)).undone ?? found.deeds) : [];
    } catch (error) {
      if (problemOf(error).code === "offline") throw error;
      return [];
    }
  };
  return useQuery([context.version], foresee, SETTLE_MS).data;
};
