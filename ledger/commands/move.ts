import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import * as TE from "fp-ts/lib/TaskEither.js";
import { sheetOf } from "../../domain/character/sheet.ts";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import type { CommandOf } from "../../domain/commands.ts";
import { type EventOf, findEvent } from "../../domain/events.ts";
import { type Db, present } from "../../projections/engine/sql.ts";
import { arrivalOf } from "../../projections/queries/entries.ts";
import { latestStandingHit, type Past, pastEntry, revertedByCommand } from "../../projections/queries/past.ts";
import { characterAfter } from "../../projections/queries/sheets.ts";
import type { Scope } from "../../projections/scope.ts";
import { characterStream } from "../../store/streams.ts";
import { say } from "../../wording/ledger.ts";
import { joined } from "../../wording/text.ts";
import { type Failure, failure, Halt } from "../failure.ts";
import { memberOf, within } from "../queries/scope.ts";
import type { AnswerBody } from "./answer.ts";
import { enter, type Entered } from "./character.ts";
import { type Job, loadChronicle, partway, previewOf, query, type Work } from "./handler.ts";
import { intentOf } from "./transact.ts";

// A move is a reversal on one stream, then a hit on another. Each half names the other and happens at most once,
// so anyone may send the move again: it does what is left, and answers as it did.

type Move = CommandOf<"MoveHit">;

interface Plan {
  readonly hit: Past;
  readonly applied: EventOf<"DamageApplied">;
  readonly to: string;
  /** The first half, if it is done, and not by this command id (whose retry is checked like any other). */
  readonly left: Entered | undefined;
}

const entered = (db: Db, scope: Scope, character: string, entry: number): Entered => ({
  events: present(pastEntry(db, characterStream(scope.chronicle, character), entry)).events,
  sheet: sheetOf({ ...scope, character }, characterAfter(db, memberOf(db, scope, character).key, entry)),
});

const plan = (db: Db, scope: Scope, { intent }: Job, move: Move): Plan => {
  const from = memberOf(db, scope, move.character);
  const to = memberOf(db, scope, move.to).id;
  if (to === from.id) throw new Halt("invalid", say.sameCharacter);
  const stream = characterStream(scope.chronicle, from.id);
  const movedBy = (entry: number | null | undefined): number | undefined => {
    const reverted = entry ? findEvent(pastEntry(db, stream, entry)?.events ?? [], "EntryReverted") : undefined;
    return reverted?.movedTo === to ? reverted.entry : undefined;
  };
  const begun = revertedByCommand(db, scope, intent.actor, intent.id).find(({ character }) => character === from.id);
  // Without an id or an entry, a move that follows the same move is its retry.
  const number = move.entry ?? begun?.entry ?? (intent.mayBeRetry ? undefined : movedBy(from.entry));
  const hit = number === undefined ? latestStandingHit(db, stream) : pastEntry(db, stream, number);
  const applied = hit && findEvent(hit.events, "DamageApplied");
  if (!hit || applied?.hit !== hit.entry) throw new Halt(hit ? "not-allowed" : "not-found", say.notAHit);
  const hasLeft = !begun && hit.revertedBy !== null && movedBy(hit.revertedBy) !== undefined;
  return { hit, applied, to, left: hasLeft ? entered(db, scope, from.id, hit.revertedBy) : undefined };
};

const leave = (job: Job, chronicle: Chronicle, { to: _, ...move }: Move, { hit, to, left }: Plan): Work<Entered> =>
  left
    ? TE.right(left)
    : enter(job, chronicle, hit.character, { ...move, type: "RevertEntry", entry: hit.entry, movedTo: to });

/** The same hit, overflow included, as an order for another sheet. */
export const hitAgain = (job: Job, character: string, hit: Past, applied: EventOf<"DamageApplied">) =>
  ({
    type: "ApplyDamage",
    chronicle: job.chronicle,
    character,
    damage: applied.damage,
    levels: applied.levels + (findEvent(hit.events, "OverflowReferred")?.levels ?? 0),
    source: applied.source,
    attacker: applied.attacker,
    note: hit.note ?? undefined,
    occurredAt: hit.occurredAt,
  }) as const;

const arrive = (job: Job, chronicle: Chronicle, move: Move, { hit, applied, to }: Plan): Work<Entered> => {
  const movedFrom = { character: hit.character, entry: hit.entry };
  const order = { ...hitAgain(job, to, hit, applied), forSession: move.forSession, movedFrom };
  const arrived = failure("conflict", say.notAHit);
  const provided = () =>
    within(job, job.chronicle, (db, scope) => (arrivalOf(db, scope, movedFrom) ? E.left(arrived) : E.right(null)));
  const intent = intentOf(order, job.caller.name, job.intent.dryRun);
  return pipe(
    enter({ ...job, intent }, chronicle, to, order, { inherited: hit.session, provided }),
    TE.orElse((refusal) =>
      refusal === arrived
        ? query(job, (db, scope) => entered(db, scope, to, present(arrivalOf(db, scope, movedFrom)).entry))
        : TE.left(refusal),
    ),
  );
};

/** The target may have died since the preview, and the hit is then on neither sheet. */
const stranded = (refusal: Failure): Failure =>
  refusal.code === "outcome-unknown" ? refusal : failure(refusal.code, joined([refusal.detail, say.halfMoved], " "));

export const moveHit = (job: Job, move: Move): Work<AnswerBody> =>
  pipe(
    TE.Do,
    TE.bind("chronicle", () => loadChronicle(job)),
    TE.bind("planned", () => query(job, (db, scope) => plan(db, scope, job, move))),
    // The second half is tried first, so that its refusal leaves the hit where it is.
    TE.tap(({ chronicle, planned }) =>
      planned.hit.revertedBy === null ? arrive(previewOf(job), chronicle, move, planned) : TE.right(null),
    ),
    TE.bind("left", ({ chronicle, planned }) => leave(job, chronicle, move, planned)),
    TE.bind("arrived", ({ chronicle, planned }) =>
      pipe(arrive(job, chronicle, move, planned), partway(job), TE.mapLeft(stranded)),
    ),
    TE.map(({ left, arrived }) => ({
      events: [...left.events, ...arrived.events],
      sheet: left.sheet,
      sheets: [left.sheet, arrived.sheet],
    })),
  );
