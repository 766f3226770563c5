import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import * as TE from "fp-ts/lib/TaskEither.js";
import { decide, type Order } from "../../domain/character/decider.ts";
import { type Sheet, sheetOf } from "../../domain/character/sheet.ts";
import type { Character } from "../../domain/character/state.ts";
import { type Chronicle, mustHaveSession } from "../../domain/chronicle/chronicle.ts";
import type { CharacterEvent } from "../../domain/events.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { type Past, pastEntry } from "../../projections/queries/past.ts";
import { countCharacters, findMember } from "../../projections/queries/roster.ts";
import { characterAfter } from "../../projections/queries/sheets.ts";
import { characterStream } from "../../store/streams.ts";
import { say } from "../../wording/ledger.ts";
import { type Failure, failure, worded } from "../failure.ts";
import { memberOf, unknownCharacter, within } from "../queries/scope.ts";
import { attempt, type Job, loadChronicle, query, type Work } from "./handler.ts";
import type { PendingRegistration } from "./pending-registrations.ts";
import { type Decided, transact } from "./transact.ts";

export interface Entered {
  readonly events: readonly CharacterEvent[];
  readonly sheet: Sheet;
}

const mustBeOwnEntry = ({ caller }: Job, past: Past | undefined, character: Character): E.Either<Failure, null> =>
  caller.role === "player" && past && (past.entry !== character.entry || past.actor !== caller.name)
    ? E.left(failure("forbidden", say.notYourEntry))
    : E.right(null);

/** `inherited` is the session of the entry that a correction or a move stands in for. */
export const decideIn = (
  chronicle: Chronicle,
  order: Order,
  character: Character,
  past?: Past,
  inherited?: number | null,
): E.Either<Failure, Decided<CharacterEvent>> => {
  const asked = "forSession" in order ? order.forSession : undefined;
  const session = asked ?? (inherited === undefined ? chronicle.session : inherited);
  return pipe(
    asked === undefined ? E.right(null) : mustHaveSession(chronicle, asked),
    E.flatMap(() => decide(order, character, { session, houseRules: chronicle.houseRules, past })),
    E.map((events) => ({ events, session, late: session !== null && session !== chronicle.session })),
    worded,
  );
};

interface Terms {
  readonly inherited?: number | null;
  /** A further condition, checked under the same expected revision as the decision. */
  readonly provided?: (character: Character) => Promise<E.Either<Failure, null>>;
}

/** Decides one order on one character's stream, and answers with the sheet that it leaves. */
export const enter = (job: Job, chronicle: Chronicle, id: string, order: Order, terms: Terms = {}): Work<Entered> =>
  attempt(async () => {
    const stream = characterStream(job.chronicle, id);
    const outcome = await transact(job.core.characters, stream, job.intent, order, async (character) => {
      const provided = await terms.provided?.(character);
      if (provided && E.isLeft(provided)) return provided;
      if (order.type !== "RevertEntry" && order.type !== "CorrectEntry") {
        return decideIn(chronicle, order, character, undefined, terms.inherited);
      }
      const past = await job.core.views.read((db) => pastEntry(db, stream, order.entry));
      const inherited = order.type === "CorrectEntry" ? past?.session : undefined;
      return E.flatMap(mustBeOwnEntry(job, past, character), () =>
        decideIn(chronicle, order, character, past, inherited),
      );
    });
    if (E.isLeft(outcome)) return outcome;
    const done = outcome.right;
    const state = done.repeated
      ? await within(job, job.chronicle, (db, scope) =>
          characterAfter(db, memberOf(db, scope, id).key, done.entry.stamp.entry),
        )
      : done.state;
    return E.right({ events: done.events, sheet: sheetOf({ chronicle: job.chronicle, character: id }, state) });
  });

/** The character that a name means to this caller. An id that is at hand needs no look at the views. */
export const addressee = (job: Job, id: string): Work<string> =>
  job.caller.npcs && job.core.characters.cached(characterStream(job.chronicle, id))
    ? TE.right(id)
    : pipe(
        query(job, (db, scope) => {
          const member = findMember(db, scope, id);
          if (!member) throw unknownCharacter(db, scope, id);
          return member.id;
        }),
        TE.filterOrElse(
          (found) => job.caller.role !== "player" || job.caller.characters.includes(found),
          () => failure("forbidden", say.notYourCharacter),
        ),
      );

const BURST = 64;

/** Far from the limit the views may lag; near it they must not. Servers that race for the last place may both win. */
const hasRoom = async ({ core, chronicle }: Job, { ahead, turn }: PendingRegistration): Promise<boolean> => {
  const count = (db: Db): number => countCharacters(db, chronicle);
  if ((core.views.peek(count) ?? LIMITS.characters) < LIMITS.characters / 2 && ahead < BURST) return true;
  if ((await core.views.read(count)) + ahead < LIMITS.characters) return true;
  // Some of those ahead may be in the count already, or be refused.
  await turn;
  return (await core.views.read(count)) < LIMITS.characters;
};

const register = (job: Job, chronicle: Chronicle, id: string, order: Order): Work<Entered> => {
  let pending: PendingRegistration | undefined;
  const provided = async ({ entry }: Character): Promise<E.Either<Failure, null>> =>
    entry > 0 || (await hasRoom(job, (pending ??= job.core.pendingRegistrations.join(job.chronicle))))
      ? E.right(null)
      : E.left(failure("not-allowed", say.chronicleFull(LIMITS.characters)));
  return () => enter(job, chronicle, id, order, { provided })().finally(() => pending?.leave());
};

export const handleCharacterCommand = (job: Job, id: string, order: Order): Work<Entered> =>
  pipe(
    loadChronicle(job),
    TE.flatMap((chronicle) =>
      order.type === "RegisterCharacter"
        ? register(job, chronicle, id, order)
        : TE.flatMap(addressee(job, id), (found) => enter(job, chronicle, found, order)),
    ),
  );
