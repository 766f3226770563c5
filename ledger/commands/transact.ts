import * as E from "fp-ts/lib/Either.js";
import pRetry from "p-retry";
import type { Entry, Typed } from "../../store/entry.ts";
import { type Append, StoreError } from "../../store/log.ts";
import type { Failure } from "../failure.ts";
import { type Addressed, type Author, type Decided, entryOf, intentOf } from "./entry.ts";
import type { Loaded, Repository } from "./repository.ts";

/** Each conflict is another writer's success, so only a stream that never quietens uses this time up. */
const BACK_OFF = { retries: Infinity, minTimeout: 1, maxTimeout: 50, randomize: true, maxRetryTime: 30_000 };

/** An attempt that must be made again, since something that it read is out of date. */
export class Stale {
  readonly because: "conflict" | "open-action" | "abandoned" | "views-behind";

  constructor(because: Stale["because"]) {
    this.because = because;
  }
}

/** Tries until an attempt is not stale. */
export const untilSettled = async <A>(what: string, attempt: (tries: number) => Promise<A | Stale>): Promise<A> => {
  const first = await attempt(0);
  if (!(first instanceof Stale)) return first;
  let overtaken: StoreError | undefined;
  return pRetry(
    async (tries) => {
      const outcome = await attempt(tries);
      if (!(outcome instanceof Stale)) return outcome;
      throw (overtaken = new StoreError("unavailable", `${what} kept changing (${outcome.because})`));
    },
    { ...BACK_OFF, shouldRetry: ({ error }) => error === overtaken },
  );
};

/** Appends one entry at the revision that it was decided on. */
export const appendEntry = async <State extends object, Event extends Typed>(
  repository: Repository<State, Event>,
  stream: string,
  loaded: Loaded<State>,
  author: Author,
  command: Addressed,
  decided: Decided<Event>,
  provided?: Append["provided"],
): Promise<Entry<Event> | Stale> => {
  const entry = entryOf(repository, { stream, head: loaded.head }, author, command, decided);
  if ((await repository.log.append([{ batch: entry.stored, follows: loaded.head.hash, provided }])) === "conflict")
    return new Stale("conflict");
  repository.appended(loaded, entry);
  return entry;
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
      const appended = await appendEntry(repository, stream, loaded, intentOf(command, actor, false), command, decided);
      return appended instanceof Stale ? appended : decision;
    }),
  );
