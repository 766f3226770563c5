import * as E from "fp-ts/lib/Either.js";
import { isClear } from "../../domain/actions/course.ts";
import { Sheet } from "../../domain/character/sheet.ts";
import { Damage } from "../../domain/character/track.ts";
import * as c from "../../domain/codec.ts";
import { Name, supposingFields } from "../../domain/commands.ts";
import { findEvent } from "../../domain/events.ts";
import { refuse } from "../../domain/refusal.ts";
import { latestAction } from "../../projections/queries/actions.ts";
import { mustRunTheGame } from "../access/caller.ts";
import { decoded, type Refusable, worded } from "../failure.ts";
import { type Context, memberOf, within } from "../queries/scope.ts";
import { Change, changesBetween, isSame } from "./changes.ts";
import { Difference, MOST_DIFFERENCES } from "./difference.ts";
import { asMended } from "./what-if-mended.ts";
import { asRecorded } from "./what-if-recorded.ts";

/** Without `until`, it goes on to now. */
export const WhatIfRequest = c.shape({ character: Name }, { ...supposingFields, mended: c.boolean });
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
    /** Where everyone whose commands were decided again would end. `otherwise` is null for one who would never have been registered. */
    sheets: c.list(
      c.shape({
        character: c.string,
        recorded: c.nullable(Sheet),
        otherwise: c.nullable(Sheet),
        changes: c.list(Change),
      }),
    ),
    /** A retcon's `expectedAction`, if it is to record this very answer or nothing. */
    latestAction: c.nullable(c.string),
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

/** Decides the commands after an entry again, with that one changed, left out or put in. It writes nothing. */
export const whatIf = (context: Context, chronicle: string, input: unknown): Promise<Refusable<WhatIf>> =>
  within(context, chronicle, (db, scope) => {
    mustRunTheGame(context.caller);
    const { mended, with: asked, ...rest } = decoded(WhatIfRequest, input);
    const to = asked?.type === "TransferBlood" && asked.to !== undefined && { to: memberOf(db, scope, asked.to).id };
    const request = { ...rest, with: asked && { ...asked, ...to } };
    const found = isClear(request)
      ? (mended ? asMended : asRecorded)(db, scope, request, context.lang)
      : refuse({ code: "invalid", reason: "unclearSupposition" });
    if (E.isLeft(found)) return worded(found);
    const { commands, sheets } = found.right;
    const differences = found.right.differences.slice(0, MOST_DIFFERENCES);
    return E.right({
      commands,
      differing: found.right.differences.length,
      differences,
      cases: differences.flatMap(caseIn),
      sheets: sheets.map((ends) => ({ ...ends, changes: changesBetween(ends.recorded, ends.otherwise) })),
      latestAction: latestAction(db, scope, { which: "undo" })?.action ?? null,
    });
  });
