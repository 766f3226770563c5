import * as E from "fp-ts/lib/Either.js";
import { type Named, namedBy, type Spot, type Standing, type Supposing } from "../../domain/actions/course.ts";
import { otherHalfOf } from "../../domain/character/transfer.ts";
import { type Decision, refuse } from "../../domain/refusal.ts";
import { listSessions, sessionEnd } from "../chronicles.ts";
import { type Db, present, statement } from "../engine/sql.ts";
import { STANDS, statusesIn, WITH_STATUS } from "../lineage.ts";
import { PLACE, PLACED, placementIn, ROOT } from "../mended/placements.ts";
import { spanAt } from "../mended/sums.ts";
import type { Scope } from "../scope.ts";
import { UNDONE } from "./chronicle-entries.ts";
import { entryAt, streamOf } from "./points.ts";
import { entriesBetween } from "./recorded.ts";
import { findMember, type Member } from "./roster.ts";

// Where the facts of a what-if as mended are. What those entries hold, a retcon reads from the log.

/** A spot with the chronicle's entries only named: the one before it, and those from there on. */
export interface SpotFound extends Omit<Spot, "chronicle" | "own"> {
  readonly before: number;
  readonly own: readonly { readonly place: number; readonly entry: number; readonly undone: 0 | 1 | null }[];
}

const ownBetween = statement<[number, number, number], SpotFound["own"][number]>(`
  SELECT j.seq AS place, j.entry, ${UNDONE} AS undone FROM journal j
  WHERE j.stream = ? AND j.entry > ? AND j.entry <= ? ORDER BY j.entry`);

const entryOf = (db: Db, scope: Scope, member: Member, entry: number, isAfter: boolean): Decision<Named> =>
  namedBy({ character: member.id, entry }, isAfter, {
    latest: member.entry,
    statuses: statusesIn(db, scope.key),
    placementOf: (form) => placementIn(db, scope.key, form),
    otherHalfOf: (form) => {
      const [made] = entriesBetween(db, present(findMember(db, scope, form.character)).key, form.entry, form.entry);
      return otherHalfOf(made?.events ?? []);
    },
  });

const endOf = (db: Db, scope: Scope, { id }: Member, session: number): Decision<Named> => {
  const place = listSessions(db, scope).find(({ number }) => number === session)?.endedSeq;
  if (place === undefined) return refuse({ code: "not-found", reason: "unknownSession", session });
  if (place === null) return refuse({ code: "invalid", reason: "sessionStillOpen", session });
  const anchor = { entry: entryAt(db, streamOf(db, scope.key), { seq: place }) };
  return E.right({ character: id, anchor, place, first: place, session });
};

/** `last` is the `seq` at which the what-if stops. */
export const spotOf = (db: Db, scope: Scope, member: Member, request: Supposing, last: number): Decision<SpotFound> => {
  const { entry, after = false, forSession = -1 } = request;
  const named = entry === undefined ? endOf(db, scope, member, forSession) : entryOf(db, scope, member, entry, after);
  return E.flatMap(named, (found): Decision<SpotFound> => {
    const { place, first } = found;
    if (last < place) return refuse({ code: "invalid", reason: "untilTooEarly" });
    const reached = (seq: number): number => entryAt(db, streamOf(db, scope.key), { seq });
    const sessions = listSessions(db, scope).filter(({ endedSeq }) => endedSeq !== null && endedSeq <= place).length;
    const belongs = { entry: entryAt(db, member, { seq: place }), sessions };
    const before = reached(first - 1);
    return E.right({ ...found, last, belongs, before, own: ownBetween(db).all(scope.key, before, reached(last)) });
  });
};

type Placed = Pick<Standing, "entry" | "place" | "root" | "origin">;

const standingAfter = statement<[{ stream: number; after: number; first: number; last: number }], Placed>(`
  SELECT j.entry, ${PLACE} AS place, ${ROOT} AS root, coalesce(s.status ->> 'origin', j.entry) AS origin
  FROM journal j ${WITH_STATUS} ${PLACED}
  WHERE j.stream = :stream AND j.entry > :after AND ${STANDS} AND ${PLACE} BETWEEN :first AND :last ORDER BY 2, 3, j.seq`);

/** The entry after which a character's course starts, the registration at the least, and those that stand from there. */
export const courseAt = (db: Db, member: Member, from: number, last = Number.MAX_SAFE_INTEGER) => {
  const first = spanAt(db, member.key, from)?.first ?? from;
  const after = entryAt(db, member, { seq: first - 1 });
  return { start: Math.max(1, after), standing: standingAfter(db).all({ stream: member.key, after, first, last }) };
};

/** A character's latest entry at the end of a session. */
export const entryAtEndOf = (
  db: Db,
  chronicle: number,
  member: Pick<Member, "key" | "entry"> | undefined,
  session: number,
): number => (member ? entryAt(db, member, { seq: sessionEnd(db, chronicle, session) ?? Infinity }) : 0);
