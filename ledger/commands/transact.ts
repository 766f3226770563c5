import * as E from "fp-ts/lib/Either.js";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { chain, type Entry, type Head, type Typed } from "../../store/entry.ts";
import type { Stamp } from "../../store/envelope.ts";
import { canonical, sha256 } from "../../store/hash.ts";
import { type Batch, StoreError } from "../../store/log.ts";
import { say } from "../../wording/ledger.ts";
import { type Failure, failure } from "../failure.ts";
import { toUtc } from "../time.ts";
import type { Loaded, Repository } from "./repository.ts";

/** Who asks for what, apart from the rules. */
export interface Intent {
  readonly actor: string;
  readonly id: string;
  /** An id that the ledger has just made cannot be a retry, so it is not looked up. */
  readonly mayBeRetry: boolean;
  readonly digest: string;
  readonly dryRun: boolean;
}

type Addressed = Typed & Partial<Record<"id" | "chronicle" | "character" | "occurredAt", string>>;

/** The stream and the envelope hold a command's address and id already. */
const bodyOf = ({ id, chronicle, character, ...body }: Addressed): Stamp["command"] => body;

export const intentOf = (command: Addressed, actor: string, dryRun: boolean): Intent => ({
  actor,
  id: command.id ?? randomUUID(),
  mayBeRetry: command.id !== undefined,
  digest: sha256(canonical(bodyOf(command))),
  dryRun,
});

export interface Decided<Event> {
  readonly events: readonly Event[];
  readonly session: number | null;
  readonly late?: boolean;
}

export type Transacted<State, Event> =
  /** `entry` is null if nothing was written: a dry run, or a decision without events. */
  | {
      readonly repeated: false;
      readonly events: readonly Event[];
      readonly state: State;
      readonly entry: Entry<Event> | null;
    }
  /** The id was seen before, and this is the entry that it made then. */
  | { readonly repeated: true; readonly events: readonly Event[]; readonly entry: Entry<Event> };

type Outcome<A> = E.Either<Failure, A>;

/** Each conflict is another writer's success, so only a stream that never quietens uses this up. */
const PATIENCE_MS = 30_000;

const stampOf = (intent: Intent, command: Addressed, head: Head, decided: Decided<unknown>): Stamp => {
  const now = new Date().toISOString();
  const recordedAt = now > head.recordedAt ? now : head.recordedAt;
  return {
    entry: head.entry + 1,
    commandId: intent.id,
    commandDigest: intent.digest,
    command: bodyOf(command),
    actor: intent.actor,
    session: decided.session,
    late: decided.late ?? false,
    occurredAt: command.occurredAt === undefined ? recordedAt : toUtc(command.occurredAt),
    recordedAt,
  };
};

/** A decision as the entry that will follow `head`, ready to append. */
export const entryOf = <Event extends Typed>(
  repository: Pick<Repository<object, Event>, "readBack">,
  { stream, head }: { readonly stream: string; readonly head: Head },
  intent: Intent,
  command: Addressed,
  decided: Decided<Event>,
): Entry<Event> & { readonly stored: Batch } => {
  const stamp = stampOf(intent, command, head, decided);
  const stored = chain(stream, head, stamp, decided.events);
  return { stamp, events: stored.map((event) => repository.readBack(event)), stored, last: stored.at(-1) ?? stored[0] };
};

/** Load, decide, append at the expected revision; on a conflict, load and decide again. */
export const transact = <State extends object, Event extends Typed>(
  repository: Repository<State, Event>,
  stream: string,
  intent: Intent,
  command: Addressed,
  decide: (state: State) => Outcome<Decided<Event>> | Promise<Outcome<Decided<Event>>>,
): Promise<Outcome<Transacted<State, Event>>> => {
  /** Null when `loaded` turns out to be stale. */
  const attempt = async (loaded: Loaded<State>): Promise<Outcome<Transacted<State, Event>> | null> => {
    const first = intent.mayBeRetry && (await repository.findCommand(stream, loaded, intent.actor, intent.id));
    if (first) {
      return first.stamp.commandDigest === intent.digest
        ? E.right({ repeated: true, events: first.events, entry: first })
        : E.left(failure("id-reused", say.idReused(intent.id)));
    }

    const decision = await decide(loaded.state);
    if (E.isLeft(decision) || intent.dryRun || decision.right.events.length === 0) {
      // No append will test the cached state, so the store is asked.
      if ((await repository.refresh(stream, loaded)) !== loaded) return null;
      if (E.isLeft(decision)) return decision;
      const { events } = decision.right;
      const state = events.length === 0 ? loaded.state : repository.apply(loaded.state, events);
      return E.right({ repeated: false, events, state, entry: null });
    }

    const entry = entryOf(repository, { stream, head: loaded.head }, intent, command, decision.right);
    if ((await repository.log.append(entry.stored, loaded.head.hash)) === "conflict") return null;
    return E.right({ repeated: false, events: entry.events, state: repository.appended(loaded, entry).state, entry });
  };

  return repository.turns.take(stream, async () => {
    const deadline = Date.now() + PATIENCE_MS;
    let loaded = repository.cached(stream) ?? (await repository.load(stream));
    for (let tries = 0; ; tries++) {
      const outcome = await attempt(loaded);
      if (outcome) return outcome;
      if (Date.now() > deadline) throw new StoreError("unavailable", `${stream} kept changing`);
      if (tries > 1) await sleep(Math.random() * Math.min(2 ** tries, 50));
      loaded = await repository.load(stream);
    }
  });
};
