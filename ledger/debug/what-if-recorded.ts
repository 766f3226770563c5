import * as E from "fp-ts/lib/Either.js";
import type { Supposing } from "../../domain/actions/course.ts";
import { type Decision, refuse } from "../../domain/refusal.ts";
import { actionOfEntry } from "../../projections/actions.ts";
import { findSession } from "../../projections/chronicles.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { seqOf } from "../../projections/queries/points.ts";
import {
  actionsAfter,
  entriesSpanned,
  type RecordedAction,
  startOfAction,
} from "../../projections/queries/recorded.ts";
import type { Member } from "../../projections/queries/roster.ts";
import type { Scope } from "../../projections/scope.ts";
import type { Lang } from "../../wording/text.ts";
import { lastSeqOf, memberOf } from "../queries/scope.ts";
import type { Courses } from "./difference.ts";
import { MOST_ENTRIES, rerunFrom, sheetIn } from "./rerun.ts";
import { Comparison } from "./what-if-comparison.ts";

/** The `seq` of the entry named, or of the end of the session, and the one just before its action starts. */
const startOf = (
  db: Db,
  scope: Scope,
  member: Member,
  request: Supposing,
): Decision<{ seq: number; after: number }> => {
  const { entry, forSession: session = -1 } = request;
  if (entry === undefined) {
    const seq = findSession(db, scope, session)?.endedSeq;
    if (seq === undefined) return refuse({ code: "not-found", reason: "unknownSession", session });
    return seq === null
      ? refuse({ code: "invalid", reason: "sessionStillOpen", session })
      : E.right({ seq, after: seq - 1 });
  }
  const seq = seqOf(db, member, entry);
  return seq === undefined
    ? refuse({ code: "not-found", reason: "unknownEntry", entry, latest: member.entry })
    : E.right({
        seq,
        after: startOfAction(db, scope, actionOfEntry(db, scope.key, { character: member.id, entry })) - 1,
      });
};

/** The two courses of a what-if that follows the record: every later command of anyone's, mends included. */
export const asRecorded = (db: Db, scope: Scope, request: Supposing, lang: Lang): Decision<Courses> => {
  const member = memberOf(db, scope, request.character);
  const start = startOf(db, scope, member, request);
  if (E.isLeft(start)) return start;
  const { after, seq } = start.right;
  const last = lastSeqOf(db, scope, request.until);
  if (last < seq) return refuse({ code: "invalid", reason: "untilTooEarly" });
  const entries = entriesSpanned(db, scope, after, last);
  if (entries > MOST_ENTRIES) return refuse({ code: "invalid", reason: "tooFarBack", entries, limit: MOST_ENTRIES });

  const courses = new Comparison(() => rerunFrom(db, scope, after), lang);
  const forgotten = request.after || request.entry === undefined ? request.with : undefined;
  const putIn = (action: RecordedAction) =>
    forgotten &&
    courses.putIn({ ...action, session: request.forSession ?? action.session }, scope.chronicle, member.id, forgotten);
  let commands = 0;
  for (const action of actionsAfter(db, scope, after)) {
    if (action.seq > last) break;
    const entry = action.entries.find((each) => each.seq === seq);
    const early = action.seq === seq && !entry ? putIn(action) : undefined;
    const changed = entry && !forgotten ? courses.change(action, entry, request.with) : undefined;
    if (!changed) courses.decide(action);
    courses.recorded.record(action);
    const asked = early ?? changed ?? (entry && putIn(action));
    if (asked && E.isLeft(asked)) return asked;
    commands += Number(action.seq > seq);
  }
  return E.right({
    commands,
    differences: courses.differences,
    sheets: [...courses.touched].map((character) => ({
      character,
      recorded: sheetIn(courses.recorded, scope.chronicle, character),
      otherwise: sheetIn(courses.otherwise, scope.chronicle, character),
    })),
  });
};
