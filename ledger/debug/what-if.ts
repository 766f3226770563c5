import * as E from "fp-ts/lib/Either.js";
import { Sheet } from "../../domain/character/sheet.ts";
import { Damage } from "../../domain/character/track.ts";
import * as c from "../../domain/codec.ts";
import { Name, Correction } from "../../domain/commands.ts";
import { findEvent } from "../../domain/events.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { actionsAfter, spansMoreThan, startOfAction } from "../../projections/queries/recorded.ts";
import { actionOfEntry } from "../../projections/actions.ts";
import { seqByTime, seqOf } from "../../projections/queries/points.ts";
import type { Scope } from "../../projections/scope.ts";
import { debug } from "../../wording/debug.ts";
import { explain } from "../../wording/rules.ts";
import { mustRunTheGame } from "../access/caller.ts";
import { decoded, type Refusable, refused } from "../failure.ts";
import { PointName } from "../queries/queries.ts";
import { type Context, memberOf, pointOf, within } from "../queries/scope.ts";
import { Change, changesBetween, isSame } from "./changes.ts";
import { Difference, MOST_DIFFERENCES } from "./difference.ts";
import { MOST_ENTRIES, rerunFrom, sheetIn } from "./rerun.ts";
import { Comparison } from "./what-if-comparison.ts";

/** It takes either `with` or `without`. Without `until`, it goes on to now. */
export const WhatIfRequest = c.shape(
  { character: Name, entry: c.between(1, Number.MAX_SAFE_INTEGER) },
  { with: Correction, without: c.boolean, until: PointName },
);
export type WhatIfRequest = c.TypeOf<typeof WhatIfRequest>;

const Overflow = c.nullable(c.shape({ damage: Damage, levels: c.integer }));

export const WhatIf = c.named(
  "WhatIf",
  c.shape({
    /** How many later commands were decided again. */
    commands: c.integer,
    /** How many entries come out differently, and the first of them. */
    differing: c.integer,
    differences: c.list(Difference),
    /** Those among the differences that open a case on one course only, or for other levels. */
    cases: c.list(
      c.shape({ character: c.string, case: c.nullable(c.integer), recorded: Overflow, otherwise: Overflow }),
    ),
    /** Where everyone with an entry since would end. `otherwise` is null for one who would never have been registered. */
    sheets: c.list(
      c.shape({
        character: c.string,
        recorded: c.nullable(Sheet),
        otherwise: c.nullable(Sheet),
        changes: c.list(Change),
      }),
    ),
  }),
);
export type WhatIf = c.TypeOf<typeof WhatIf>;

const caseIn = ({ character, entry, recorded, otherwise }: Difference): WhatIf["cases"] => {
  const [was = null, now = null] = [recorded, otherwise].map((events) => {
    const opened = findEvent(events, "OverflowReferred");
    return opened && { damage: opened.damage, levels: opened.levels };
  });
  return isSame(was, now) || character === null ? [] : [{ character, case: entry, recorded: was, otherwise: now }];
};

const endOf = ({ recorded, otherwise }: Comparison, chronicle: string, character: string): WhatIf["sheets"][number] => {
  const ends = {
    recorded: sheetIn(recorded, chronicle, character),
    otherwise: sheetIn(otherwise, chronicle, character),
  };
  return { character, ...ends, changes: changesBetween(ends.recorded, ends.otherwise) };
};

/** The entries to go through: from the start of the action that made the one named. */
const spanOf = (db: Db, scope: Scope, { character, entry, until }: WhatIfRequest) => {
  const member = memberOf(db, scope, character);
  const seq = seqOf(db, member, entry);
  if (seq === undefined)
    return refused("not-found", explain({ code: "not-found", reason: "unknownEntry", entry, latest: member.entry }));
  const after = startOfAction(db, scope, actionOfEntry(db, scope.key, { character: member.id, entry })) - 1;
  const point = pointOf(db, scope, until);
  const last = point && "seq" in point ? point.seq : seqByTime(db, scope, point?.time);
  if (last < seq) return refused("invalid", debug.untilTooEarly);
  if (spansMoreThan(db, scope, after, last, MOST_ENTRIES)) return refused("invalid", debug.tooFarBack(MOST_ENTRIES));
  return E.right({ after, seq, last });
};

/** Decides the commands after an entry again, with that one changed or left out. It writes nothing. */
export const whatIf = (context: Context, chronicle: string, input: unknown): Promise<Refusable<WhatIf>> =>
  within(context, chronicle, (db, scope) => {
    mustRunTheGame(context.caller);
    const request = decoded(WhatIfRequest, input);
    if ((request.with === undefined) !== (request.without === true)) return refused("invalid", debug.withOrWithout);
    const span = spanOf(db, scope, request);
    if (E.isLeft(span)) return span;
    const { after, seq, last } = span.right;
    const { with: asked } = request;
    const replacement =
      asked && "to" in asked && asked.to !== undefined ? { ...asked, to: memberOf(db, scope, asked.to).id } : asked;

    const courses = new Comparison(() => rerunFrom(db, scope, after), context.lang);
    let commands = 0;
    for (const action of actionsAfter(db, scope, after)) {
      if (action.seq > last) break;
      const entry = action.entries.find((each) => each.seq === seq);
      const changed = entry && courses.change(action, entry, replacement);
      if (!changed) courses.decide(action);
      else if (E.isLeft(changed)) return changed;
      courses.recorded.record(action);
      commands += Number(action.seq > seq);
    }
    const differences = courses.differences.slice(0, MOST_DIFFERENCES);
    return E.right({
      commands,
      differing: courses.differences.length,
      differences,
      cases: differences.flatMap(caseIn),
      sheets: [...courses.touched].map((character) => endOf(courses, scope.chronicle, character)),
    });
  });
