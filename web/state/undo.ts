import type { Command } from "../../domain/commands.ts";
import type { Accepted } from "../../ledger/commands/answer.ts";
import { entriesText, type EntrySummary } from "../../wording/web/outbox.ts";
import { table } from "../../wording/web/table.ts";
import { preview } from "../client/commands.ts";
import { t } from "./language.ts";
import { addressOf, type OpenChronicle, useChronicle } from "./chronicle-context.ts";
import { useLiveQuery } from "./query.ts";

const SETTLE_MS = 120;

/** A command that can only do what `entries` says: the ledger refuses it if anything has come between. */
interface Offer {
  readonly command: Command;
  readonly entries: readonly EntrySummary[];
}

/** The entries that an undo or a reversal takes back, as the audit tells them. */
export const takenBackBy = async ({ reverses, sheet, events: [first] }: Accepted, { reader }: OpenChronicle) => {
  const entry = first?.type === "EntryReverted" ? first.entry : undefined;
  const filter = reverses === undefined ? { character: sheet?.character, entry } : { action: reverses };
  return (await reader.audit({ ...filter, limit: 1000 })).rows;
};

const latestAction = async (type: "UndoLatest" | "RedoLatest", context: OpenChronicle): Promise<Offer> => {
  const { chronicle } = context;
  const answer = await preview({ type, chronicle });
  const entries = type === "UndoLatest" ? await takenBackBy(answer, context) : (answer.entries ?? []);
  return { command: { type, chronicle, expectedAction: answer.reverses }, entries };
};

const ownLatestEntry = async ({ reader, me }: OpenChronicle): Promise<Offer | null> => {
  const [row] = (await reader.audit({ actor: me.name, order: "desc", limit: 1 })).rows;
  if (!row || row.type === "RevertEntry") return null;
  const command: Command = { type: "RevertEntry", ...addressOf(row), entry: row.entry };
  await preview(command);
  return { command, entries: [row] };
};

/** The Storyteller takes back or puts back the table's latest action. A player takes back their own latest entry. */
const offerOf = async (type: "UndoLatest" | "RedoLatest", context: OpenChronicle): Promise<Offer | null> => {
  if (context.runsTheGame) return latestAction(type, context);
  return type === "UndoLatest" && context.me.role === "player" ? ownLatestEntry(context) : null;
};

export interface Reversal {
  /** What it would do, or why it cannot. */
  readonly words: string;
  /** False while `words` may be out of date, and then there is no `send`. */
  readonly isSettled: boolean;
  readonly send?: () => void;
}

/** What Undo or Redo would do, by a dry run, and the way to do exactly that. */
export const useReversal = (type: "UndoLatest" | "RedoLatest"): Reversal => {
  const context = useChronicle();
  const { outbox, nameOf } = context;
  const { data, problem, fresh } = useLiveQuery(["reversal", type], () => offerOf(type, context), SETTLE_MS);
  const isSettled = fresh && outbox.pending.value.length === 0;
  return {
    isSettled,
    words: data ? t(entriesText(data.entries, nameOf)) : data === null ? t(table.nothingYet) : (problem?.message ?? ""),
    send: data && isSettled ? () => void outbox.send(data.command) : undefined,
  };
};
