import type { Command } from "../../domain/commands.ts";
import { chain, type Entry, type Head, type Typed } from "../../store/entry.ts";
import { SCHEMA, type Stamp } from "../../store/envelope.ts";
import { canonical, sha256 } from "../../store/hash.ts";
import type { Batch } from "../../store/log.ts";
import { fitsIn, LARGEST_ENTRY, sizeOf } from "../../store/size.ts";
import { say } from "../../wording/ledger.ts";
import { Halt } from "../failure.ts";
import { toUtc } from "../time.ts";
import type { Aggregate } from "./repository.ts";
import { secretsIn } from "./secrets.ts";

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

/** An id counts for one actor and one character, so in the chronicle's stream it is kept under the character's name. */
export const markAuthor = (author: Author, command: Command): Author =>
  "character" in command ? { ...author, id: `${String(command.character)}/${author.id}` } : author;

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

/** A decision as the entry that will follow `head`, ready to append. One that is too large is refused. */
export const entryOf = <Event extends Typed>(
  { aggregate }: { readonly aggregate: Pick<Aggregate<unknown, Event>, "isEvent"> },
  { stream, head }: { readonly stream: string; readonly head: Head },
  author: Author,
  command: Addressed,
  decided: Decided<Event>,
): NewEntry<Event> => {
  // As every later reader will get it. One that they could not decode is stopped before it is written.
  const readBack = ({ type, ...data }: Event): Event => {
    const event: unknown = Object.assign({ type }, JSON.parse(canonical(data)));
    if (!aggregate.isEvent(event)) throw new TypeError(`A decision made a ${type} that does not decode.`);
    return event;
  };
  const stamp = stampOf(author, command, head, decided);
  const stored = chain(stream, head, stamp, decided.events, secretsIn(stream));
  if (!fitsIn(LARGEST_ENTRY, stored)) throw new Halt("invalid", say.tooLarge(sizeOf(stored), LARGEST_ENTRY));
  return { stamp, events: decided.events.map(readBack), stored, last: stored.at(-1) ?? stored[0] };
};
