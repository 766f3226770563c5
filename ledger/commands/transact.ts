import * as E from "fp-ts/lib/Either.js";
import pRetry from "p-retry";
import type { Entry, Typed } from "../../store/entry.ts";
import { StoreError } from "../../store/log.ts";
import type { Failure } from "../failure.ts";
import { type Addressed, type Author, type Decided, entryOf, intentOf } from "./entry.ts";
import type { Loaded, Repository } from "./repository.ts";

/** Each conflict is another writer's success, so only a stream that never quietens uses this time up. */
const BACK_OFF = { retries: Infinity, minTimeout: 1, maxTimeout: 50, randomize: true, maxRetryTime: 30_000 };

/** Tries until an attempt gives something. One gives null when another writer got in first. */
export const untilSettled = async <A>(what: string, attempt: (tries: number) => Promise<A | null>): Promise<A> => {
  const first = await attempt(0);
  if (first !== null) return first;
  const overtaken = new StoreError("unavailable", `${what} kept changing`);
  return pRetry(
    async (tries) => {
      const outcome = await attempt(tries);
      if (outcome === null) throw overtaken;
      return outcome;
    },
    { ...BACK_OFF, shouldRetry: ({ error }) => error === overtaken },
  );
};

export interface Appended<State, Event> {
  readonly entry: Entry<Event>;
  readonly loaded: Loaded<State>;
}

/** Appends one entry at the revision that it was decided on. Null if the stream has moved on. */
export const appendEntry = async <State extends object, Event extends Typed>(
  repository: Repository<State, Event>,
  stream: string,
  loaded: Loaded<State>,
  author: Author,
  command: Addressed,
  decided: Decided<Event>,
): Promise<Appended<State, Event> | null> => {
  const entry = entryOf(repository, { stream, head: loaded.head }, author, command, decided);
  if ((await repository.log.append([{ batch: entry.stored, follows: loaded.head.hash }])) === "conflict") return null;
  return { entry, loaded: repository.appended(loaded, entry) };
};

type Events<Event> = E.Either<Failure, readonly Event[]>;

/** Load, decide and append, for the ledger's own streams, which have no sessions and take no command ids. */
export const transact = <State extends object, Event extends Typed>(
  repository: Repository<State, Event>,
  stream: string,
  actor: string,
  command: Typed,
  decide: (state: State) => Events<Event> | Promise<Events<Event>>,
): Promise<Events<Event>> =>
  repository.queue.take(stream, () =>
    untilSettled(stream, async () => {
      const loaded = await repository.load(stream);
      const decision = await decide(loaded.state);
      if (E.isLeft(decision) || decision.right.length === 0) return decision;
      const decided = { events: decision.right, session: null };
      return (
        (await appendEntry(repository, stream, loaded, intentOf(command, actor, false), command, decided)) && decision
      );
    }),
  );
