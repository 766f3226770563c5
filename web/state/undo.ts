import type { Command } from "../../domain/commands.ts";
import type { EntrySummary } from "../../wording/web/outbox.ts";
import { preview } from "../client/commands.ts";
import { problemOf } from "../client/request.ts";
import { addressOf, type OpenChronicle, useChronicle } from "./chronicle-context.ts";
import { useLiveQuery } from "./query.ts";

const SETTLE_MS = 120;

/** A command that can only do what `entries` says: the ledger refuses it if anything has come between. */
interface Offer {
  readonly command: Command;
  readonly entries: readonly EntrySummary[];
}

const latestAction = async (type: "UndoLatest" | "RedoLatest", { chronicle }: OpenChronicle): Promise<Offer> => {
  const { reverses, undone = [], entries = [] } = await preview({ type, chronicle });
  return { command: { type, chronicle, expectedAction: reverses }, entries: undone.length > 0 ? undone : entries };
};

const ownLatestEntry = async ({ reader, me }: OpenChronicle): Promise<Offer | null> => {
  const [row] = (await reader.audit({ actor: me.name, order: "desc", limit: 1 })).rows;
  if (!row || row.type === "RevertEntry") return null;
  const command: Command = { type: "RevertEntry", ...addressOf(row), entry: row.entry };
  return { command, entries: (await preview(command)).undone ?? [row] };
};

/** The Storyteller takes back or puts back the table's latest action. A player takes back their own latest entry. */
const offerOf = async (type: "UndoLatest" | "RedoLatest", context: OpenChronicle): Promise<Offer | null> => {
  try {
    if (context.runsTheGame) return await latestAction(type, context);
    return type === "UndoLatest" && context.me.role === "player" ? await ownLatestEntry(context) : null;
  } catch (error) {
    if (problemOf(error).code === "offline") throw error;
    return null;
  }
};

export interface Reversal {
  /** Empty if there is nothing to do, and undefined until that is known. */
  readonly entries?: readonly EntrySummary[];
  /** Missing while `entries` may be out of date. */
  readonly send?: () => void;
}

/** What Undo or Redo would do, by a dry run, and the way to do exactly that. */
export const useReversal = (type: "UndoLatest" | "RedoLatest"): Reversal => {
  const context = useChronicle();
  const { outbox } = context;
  const { data, fresh } = useLiveQuery(["reversal", type], () => offerOf(type, context), SETTLE_MS);
  return {
    entries: data === null ? [] : data?.entries,
    send: data && fresh && outbox.pending.value.length === 0 ? () => void outbox.send(data.command) : undefined,
  };
};
