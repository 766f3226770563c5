import * as E from "fp-ts/lib/Either.js";
import type { Course, Spot, Supposing } from "../../domain/actions/course.ts";
import { type FactSource, planOn } from "../../domain/actions/fact-source.ts";
import { type Compared, type Entries, isAlike, suppose } from "../../domain/actions/suppose.ts";
import { askedBy } from "../../domain/actions/asked.ts";
import { ownEvents } from "../../domain/character/history.ts";
import type { Sum } from "../../domain/character/sum.ts";
import { UNCREATED } from "../../domain/chronicle/chronicle.ts";
import { type Decision, refuse } from "../../domain/refusal.ts";
import { actionOfEntry } from "../../projections/actions.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { courseAt, spotOf } from "../../projections/queries/course.ts";
import { seqOf } from "../../projections/queries/points.ts";
import { entriesBetween, ownEventsAt } from "../../projections/queries/recorded.ts";
import { sheetOfSum } from "../../projections/queries/sheets.ts";
import type { Scope } from "../../projections/scope.ts";
import { characterAfter, chronicleAfter } from "../../projections/states.ts";
import type { Lang } from "../../wording/text.ts";
import { lastSeqOf, memberOf } from "../queries/scope.ts";
import { type Courses, type Difference, refusalIn } from "./difference.ts";
import { MOST_ENTRIES } from "./rerun.ts";

/** The facts that a retcon reads from the log, from the views. They stop where the what-if does. */
const viewsSource = (db: Db, scope: Scope, request: Supposing): FactSource => {
  const last = lastSeqOf(db, scope, request.until);
  const courses = new Map<string, Decision<Course>>();
  let [first, entries] = [0, 0];
  const within = <A>(more: number, read: () => A): Decision<A> =>
    (entries += more) > MOST_ENTRIES
      ? refuse({ code: "invalid", reason: "tooFarBack", entries, limit: MOST_ENTRIES })
      : E.right(read());

  const spot = (): Decision<Spot> =>
    E.flatMap(spotOf(db, scope, memberOf(db, scope, request.character), request, last), ({ before, own, ...found }) => {
      first = found.first;
      return within(own.length, () => ({
        ...found,
        chronicle: chronicleAfter(db, scope.key, before),
        own: own.map((each) => ({ ...each, undone: each.undone === 1, events: ownEventsAt(db, each.place) })),
      }));
    });

  const course = (character: string): Decision<Course> => {
    const member = memberOf(db, scope, character);
    const { start, standing } = courseAt(db, member, first, last);
    return within(standing.length, () => ({
      start: characterAfter(db, member.key, start),
      standing: standing.flatMap((placed) =>
        entriesBetween(db, member.key, placed.entry, placed.entry).map((made) => ({ ...made, ...placed })),
      ),
    }));
  };

  return {
    facts: { chronicle: UNCREATED, actor: "", mendsAny: true, cast: new Map() },
    supply: (need) =>
      need.need === "course" ? { courses: courses.set(need.character, course(need.character)) } : { spot: spot() },
  };
};

/** The two courses of a what-if that follows mended history. */
export const asMended = (db: Db, scope: Scope, request: Supposing, lang: Lang): Decision<Courses> => {
  const differenceOf = ({ place, outcome, refusal }: Compared, { character, was, now }: Entries): Difference[] =>
    outcome === "same" || outcome === "renumbered"
      ? []
      : [
          {
            seq: (was && seqOf(db, memberOf(db, scope, character), was.entry)) ?? place,
            action: was ? actionOfEntry(db, scope.key, was) : "",
            type: (was ? askedBy(was.events) : now?.asked)?.type ?? request.with?.type ?? "",
            actor: was?.actor ?? "",
            session: (was ?? now)?.session ?? null,
            character,
            entry: was?.entry ?? null,
            outcome,
            recorded: ownEvents(was?.events ?? []),
            otherwise: now?.events ?? [],
            refusal: refusal ? refusalIn(lang, refusal) : null,
          },
        ];
  const sheetOf = (character: string, sum: Sum) =>
    sum.character.entry === 0 ? null : sheetOfSum({ chronicle: scope.chronicle, character }, sum);
  const supposed = planOn(viewsSource(db, scope, request), (facts) => suppose(request, facts));
  if (E.isLeft(supposed)) return supposed;
  const { compared, ends } = supposed.right;
  return E.right({
    commands: Math.max(0, compared.length - 1),
    differences: compared.flatMap((command) =>
      command.entries.flatMap((each) =>
        command.outcome === "differs" && isAlike(each) ? [] : differenceOf(command, each),
      ),
    ),
    sheets: [...ends].map(([character, { recorded, otherwise }]) => ({
      character,
      recorded: sheetOf(character, recorded),
      otherwise: sheetOf(character, otherwise),
    })),
  });
};
