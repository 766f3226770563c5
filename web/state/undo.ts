import type { Command, CommandOf } from "../../domain/commands.ts";
import type { Accepted } from "../../ledger/commands/answer.ts";
import type { AuditRow } from "../../projections/queries/entries.ts";
import { entriesText, type EntrySummary } from "../../wording/web/outbox.ts";
import { table } from "../../wording/web/table.ts";
import { preview } from "../client/commands.ts";
import { isTemporary, problemOf } from "../client/request.ts";
import { t } from "./language.ts";
import { type OpenChronicle, useChronicle } from "./chronicle-context.ts";
import { useLiveQuery } from "./query.ts";

const SETTLE_MS = 120;

/** A command that can only do what `entries` says: the ledger refuses it if anything has come between. */
export interface Offer {
  readonly command: Command;
  readonly entries: readonly EntrySummary[];
  /** Of the action that it takes back: for a redo, the undo. */
  readonly made: Pick<AuditRow, "actor" | "recordedAt"> | undefined;
}

/** The entries that an undo or a reversal takes back, as the audit tells them. */
export const takenBackBy = async ({ reverses, sheet, events: [first] }: Accepted, { reader }: OpenChronicle) => {
  const entry = first?.type === "EntryReverted" ? first.entry : undefined;
  const filter = reverses === undefined ? { character: sheet?.character, entry } : { action: reverses };
  return (await reader.audit({ ...filter, limit: 1000 })).rows;
};

const offerOf = async (command: CommandOf<"UndoLatest" | "RedoLatest">, context: OpenChronicle): Promise<Offer> => {
  const answer = await preview(command);
  const rows = await takenBackBy(answer, context);
  const entries = command.type === "UndoLatest" ? rows : (answer.entries ?? []);
  return { command: { ...command, expectedAction: answer.reverses }, entries, made: rows[0] };
};

/** A refusal only means that there is nothing to offer. */
const orNothing = (error: unknown): undefined => {
  if (isTemporary(problemOf(error))) throw error;
  return undefined;
};

/** Everyone's Undo is for their own latest action. The Storyteller is also offered the table's, if that is another's. */
const undoOffers = async (context: OpenChronicle): Promise<{ first?: Offer; others?: Offer }> => {
  const { chronicle, runsTheGame, me } = context;
  const own = () => offerOf({ type: "UndoLatest", chronicle, mine: true }, context);
  if (!runsTheGame) return me.role === "player" ? { first: await own().catch(orNothing) } : {};
  const latest = await offerOf({ type: "UndoLatest", chronicle }, context);
  const mine = latest.made?.actor === me.name ? undefined : await own().catch(orNothing);
  return mine ? { first: mine, others: latest } : { first: latest };
};

const redoOffers = async (context: OpenChronicle): ReturnType<typeof undoOffers> =>
  context.runsTheGame ? { first: await offerOf({ type: "RedoLatest", chronicle: context.chronicle }, context) } : {};

export interface Reversal {
  /** What it would do, or why it cannot. */
  readonly words: string;
  /** False while `words` may be out of date, and then there is no offer. */
  readonly isSettled: boolean;
  readonly first?: Offer;
  readonly others?: Offer;
}

/** What Undo or Redo would do, by a dry run, and the command that does exactly that. */
export const useReversal = (type: "UndoLatest" | "RedoLatest"): Reversal => {
  const context = useChronicle();
  const { outbox, nameOf } = context;
  const offers = type === "UndoLatest" ? undoOffers : redoOffers;
  const { data, problem, fresh } = useLiveQuery(["reversal", type], () => offers(context), SETTLE_MS);
  const isSettled = fresh && outbox.pending.value.length === 0;
  const words = data ? t(data.first ? entriesText(data.first.entries, nameOf) : table.nothingYet) : problem?.message;
  return { isSettled, words: words ?? "", first: isSettled ? data?.first : undefined, others: data?.others };
};
