import * as E from "fp-ts/lib/Either.js";
import { type ChronicleInMemory, madeBy } from "../../domain/actions/in-memory.ts";
import * as c from "../../domain/codec.ts";
import { listChronicles } from "../../projections/chronicles.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { actionsAfter, type RecordedAction } from "../../projections/queries/recorded.ts";
import type { Scope } from "../../projections/scope.ts";
import { breathe } from "../../store/timers.ts";
import type { Lang } from "../../wording/text.ts";
import type { OnProgress } from "../maintenance/progress.ts";
import { type Context, within } from "../queries/scope.ts";
import { isSame } from "./changes.ts";
import { decideAgain, rerunFrom } from "./rerun.ts";
import {
  type Difference,
  differenceFields,
  differenceOf,
  differencesIn,
  MOST_DIFFERENCES,
  refusalIn,
  type Verdict,
} from "./difference.ts";

export const Redecision = c.shape({
  /** How many were decided again. */
  commands: c.integer,
  /** How many entries would come out differently, and the first of them. */
  differing: c.integer,
  differences: c.list(c.shape({ chronicle: c.string, ...differenceFields })),
});
export type Redecision = c.TypeOf<typeof Redecision>;

const DIFFERS: Verdict = { outcome: "differs", refusal: null };

/** How the turns are kept count of is no outcome: a count that went otherwise shows as a refusal. */
const withoutCounts = (events: unknown): string =>
  JSON.stringify(events, (field, value: unknown) => (field === "tally" || field === "uncounted" ? undefined : value));

const isAlike = (a: unknown, b: unknown): boolean =>
  isSame(a, b) || isSame(JSON.parse(withoutCounts([a])), JSON.parse(withoutCounts([b])));

const redecideOne = (rerun: ChronicleInMemory, action: RecordedAction, lang: Lang): Difference[] => {
  const decision = decideAgain(rerun, action);
  if (E.isLeft(decision)) {
    const verdict: Verdict = { outcome: "refused", refusal: refusalIn(lang, decision.left) };
    return action.entries.length === 0 ? [differenceOf(action, verdict)] : differencesIn(action, [], verdict, isAlike);
  }
  return [
    ...(isSame(decision.right.events, action.own[0] ?? []) ? [] : [differenceOf(action, DIFFERS)]),
    ...differencesIn(action, madeBy(decision.right, action.actor), DIFFERS, isAlike),
  ];
};

/** Entries to a read of the views. It bounds the memory, and how long the thread is held. */
const SLICE = 5000;

/** Each command is decided on the sheets as they were recorded, so that one difference does not bring others. */
const redecideSlice = (db: Db, scope: Scope, after: number, lang: Lang) => {
  const rerun = rerunFrom(db, scope, after);
  const differences: Difference[] = [];
  let [commands, entries, reached] = [0, 0, after];
  for (const action of actionsAfter(db, scope, after)) {
    if (entries >= SLICE && action.seq > reached) return { commands, differences, next: reached };
    for (const difference of redecideOne(rerun, action, lang)) differences.push(difference);
    rerun.record(action);
    commands += Number(action.command !== undefined || action.entries.length > 0);
    entries += 1 + action.entries.length;
    reached = Math.max(reached, action.lastSeq);
  }
  return { commands, differences, next: null };
};

/** Runs every stored command through today's rules: one chronicle's, or those of all. */
export const redecide = async (context: Context, only: string | null, onProgress?: OnProgress): Promise<Redecision> => {
  const all = only === null ? (await context.core.views.read(listChronicles)).map((each) => each.chronicle) : [only];
  const found = { commands: 0, differing: 0 };
  const differences: Redecision["differences"][number][] = [];
  for (const chronicle of all) {
    for (let next: number | null = 0; next !== null;) {
      const after: number = next;
      const slice = await within(context, chronicle, (db, scope) => redecideSlice(db, scope, after, context.lang));
      found.commands += slice.commands;
      found.differing += slice.differences.length;
      const room = MOST_DIFFERENCES - differences.length;
      differences.push(...slice.differences.slice(0, room).map((each) => ({ chronicle, ...each })));
      next = slice.next;
      onProgress?.({ step: "check", done: found.commands });
      await breathe();
    }
  }
  return { ...found, differences };
};
