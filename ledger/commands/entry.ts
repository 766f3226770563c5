import { chain, type Entry, type Head, type Typed } from "../../store/entry.ts";
import { SCHEMA, type Stamp } from "../../store/envelope.ts";
import { canonical, sha256 } from "../../store/hash.ts";
import type { Batch } from "../../store/log.ts";
import { toUtc } from "../time.ts";
import type { Repository } from "./repository.ts";

// From a decision to the entry that records it.

/** Who asks for what, apart from the rules. */
export interface Intent {
  readonly actor: string;
  readonly id: string;
  /** An id that the ledger has just made cannot be a retry, so it is not looked up. */
  readonly mayBeRetry: boolean;
  readonly digest: string;
  readonly dryRun: boolean;
}

export type Addressed = Typed & Partial<Record<"id" | "chronicle" | "character" | "occurredAt", string>>;

/** The stream and the envelope hold a command's address and id already. */
const bodyOf = ({ id, chronicle, character, ...body }: Addressed): Stamp["command"] => body;

export const intentOf = (command: Addressed, actor: string, dryRun: boolean): Intent => ({
  actor,
  id: command.id ?? crypto.randomUUID(),
  mayBeRetry: command.id !== undefined,
  digest: sha256(canonical(bodyOf(command))),
  dryRun,
});

export type Author = Pick<Intent, "actor" | "id" | "digest">;

export interface Decided<Event> extends Pick<Stamp, "action" | "step"> {
  readonly events: readonly Event[];
  readonly session: number | null;
  readonly late?: boolean;
}

const stampOf = (author: Author, command: Addressed, head: Head, decided: Decided<unknown>): Stamp => {
  const now = new Date().toISOString();
  const behind = now < head.recordedAt;
  return {
    schema: SCHEMA,
    entry: head.entry + 1,
    commandId: author.id,
    commandDigest: author.digest,
    command: bodyOf(command),
    actor: author.actor,
    session: decided.session,
    late: decided.late ?? false,
    action: decided.action,
    step: decided.step,
    occurredAt: command.occurredAt === undefined ? now : toUtc(command.occurredAt),
    recordedAt: behind ? head.recordedAt : now,
    clock: behind ? now : undefined,
  };
};

export type NewEntry<Event> = Entry<Event> & { readonly stored: Batch };

/** A decision as the entry that will follow `head`, ready to append. */
export const entryOf = <Event extends Typed>(
  repository: Pick<Repository<object, Event>, "readBack">,
  { stream, head }: { readonly stream: string; readonly head: Head },
  author: Author,
  command: Addressed,
  decided: Decided<Event>,
): NewEntry<Event> => {
  const stamp = stampOf(author, command, head, decided);
  const stored = chain(stream, head, stamp, decided.events);
  return { stamp, events: stored.map((event) => repository.readBack(event)), stored, last: stored.at(-1) ?? stored[0] };
};
