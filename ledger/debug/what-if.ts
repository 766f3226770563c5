import * as E from "fp-ts/lib/Either.js";
import { stringify } from "safe-stable-stringify";
import { type ChronicleInMemory, madeBy } from "../../domain/actions/in-memory.ts";
import { actionAt } from "../../domain/actions/marks.ts";
import type { Made } from "../../domain/actions/undo.ts";
import { Sheet, sheetOf } from "../../domain/character/sheet.ts";
import type { Character } from "../../domain/character/state.ts";
import { Damage } from "../../domain/character/track.ts";
import * as c from "../../domain/codec.ts";
import { Name, Correction } from "../../domain/commands.ts";
import { findEvent } from "../../domain/events.ts";
import type { Db } from "../../projections/engine/sql.ts";
import {
  actionAtPlace,
  actionsAfter,
  type RecordedAction,
  type RecordedEntry,
  seqByTime,
  spansMoreThan,
  startOfAction,
} from "../../projections/queries/recorded.ts";
import { seqOf } from "../../projections/queries/sheets.ts";
import type { Scope } from "../../projections/scope.ts";
import { debug } from "../../wording/debug.ts";
import { explain } from "../../wording/rules.ts";
import type { Lang } from "../../wording/text.ts";
import { mustRunTheGame } from "../access/caller.ts";
import { decoded, Halt } from "../failure.ts";
import { PointName } from "../queries/queries.ts";
import { type Context, memberOf, pointOf, within } from "../queries/scope.ts";
import { changesWhole, memberWith, pieceWith, replaced } from "./alter.ts";
import { Change, changesBetween } from "./changes.ts";
import { decideAgain, rerunFrom } from "./rerun.ts";
import { Difference, differencesIn, MOST_DIFFERENCES, refusalIn, type Verdict } from "./difference.ts";
import { Numbering, paired } from "./numbering.ts";

/** The most entries that a what-if or a script goes through. */
export const MOST_ENTRIES = 20_000;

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

/** Which boxes and entries an event points at follows from earlier differences, and is no new one. */
const POINTERS = new Set(["hit", "entry", "case", "origin", "tally", "withdrawnCase"]);
const gist = (events: object) =>
  stringify(events, (field, value: unknown) => (POINTERS.has(field) ? undefined : value));

/** The record and another course, side by side from one point on. */
class Comparison {
  readonly recorded: ChronicleInMemory;
  readonly otherwise: ChronicleInMemory;
  readonly differences: Difference[] = [];
  readonly touched = new Set<string>();
  readonly #numbering = new Numbering();
  readonly #neverMade = new Set<string>();
  readonly #lang: Lang;

  constructor(db: Db, scope: Scope, seq: number, lang: Lang) {
    this.recorded = rerunFrom(db, scope, seq);
    this.otherwise = rerunFrom(db, scope, seq);
    this.#lang = lang;
  }

  /** Decides `asked` in the place of an action. */
  decide(action: RecordedAction, outcome: Verdict["outcome"] = "differs", asked = action): void {
    if (this.#isMoot(asked)) {
      this.settle(action, [], { outcome: "moot", refusal: null });
      return;
    }
    const decision = decideAgain(this.otherwise, {
      ...asked,
      command: asked.command && this.#numbering.renumber(asked.command),
      entries: asked.command
        ? asked.entries
        : asked.entries.map((each) => ({ ...each, order: this.#numbering.renumber(each.order) })),
    });
    if (E.isRight(decision)) this.settle(action, madeBy(decision.right, action.actor), { outcome, refusal: null });
    else this.settle(action, [], { outcome: "refused", refusal: refusalIn(this.#lang, decision.left) });
  }

  /** Takes the other course past an action, which made these entries there. */
  settle(action: RecordedAction, made: readonly Made[], verdict: Verdict): void {
    this.otherwise.record({ ...action, entries: made });
    for (const { was, now } of paired(action.entries, made).pairs) {
      if (!now) {
        this.#skip(was.character);
        this.#neverMade.add(actionAt(was.character, was.entry));
      }
      this.#numbering.set(was, now?.entry ?? (this.otherwise.stateOf(was.character).entry || was.entry));
    }
    for (const { character } of [...action.entries, ...made]) {
      this.touched.add(character);
      const entry = action.entries.findLast((each) => each.character === character)?.entry;
      const { entry: reached } = this.otherwise.stateOf(character);
      this.#numbering.reach({ character, entry: entry ?? this.recorded.stateOf(character).entry }, reached);
    }
    for (const each of differencesIn(action, made, verdict, (a, b) => gist(a) === gist(b))) this.differences.push(each);
  }

  /** Takes up an entry's number with nothing, so that later entries keep theirs. */
  #skip(character: string): void {
    const { entry } = this.otherwise.stateOf(character);
    const nothing = { character, entry: entry + 1, events: [], actor: "", session: null };
    if (entry > 0) this.otherwise.record({ action: actionAt(character, 0), own: [], entries: [nothing] });
  }

  #isMoot({ command, entries, reverses }: RecordedAction): boolean {
    if (command && reverses !== undefined) return this.otherwise.placesOf(reverses).length === 0;
    const asked = command ?? entries[0]?.order;
    return asked !== undefined && "entry" in asked && this.#neverMade.has(actionAt(asked.character, asked.entry ?? 0));
  }
}

const changeAt = (
  courses: Comparison,
  action: RecordedAction,
  entry: RecordedEntry,
  replacement?: Correction,
): void => {
  const member = memberWith(courses.otherwise, action, entry);
  const { before, target, after } = changesWhole(member.target, replacement)
    ? { before: [], target: member.target, after: [] }
    : pieceWith(member.target, entry);
  for (const part of before) courses.otherwise.record(part);
  if (replacement) courses.decide(target, "changed", replaced(target, entry, replacement));
  else courses.settle(target, [], { outcome: "left-out", refusal: null });
  for (const part of [...after, ...member.after]) courses.decide(part);
};

const caseIn = ({ character, entry, recorded, otherwise }: Difference): WhatIf["cases"] => {
  const [was = null, now = null] = [recorded, otherwise].map((events) => {
    const opened = findEvent(events, "OverflowReferred");
    return opened && { damage: opened.damage, levels: opened.levels };
  });
  const isSame = was?.damage === now?.damage && was?.levels === now?.levels;
  return isSame || character === null ? [] : [{ character, case: entry, recorded: was, otherwise: now }];
};

const endOf = ({ recorded, otherwise }: Comparison, chronicle: string, character: string): WhatIf["sheets"][number] => {
  const sheet = (state: Character) => (state.entry === 0 ? null : sheetOf({ chronicle, character }, state));
  const ends = { recorded: sheet(recorded.stateOf(character)), otherwise: sheet(otherwise.stateOf(character)) };
  return { character, ...ends, changes: changesBetween(ends.recorded, ends.otherwise) };
};

/** The entries to go through: from the start of the action that made the one named. */
const spanOf = (db: Db, scope: Scope, { character, entry, until }: WhatIfRequest) => {
  const member = memberOf(db, scope, character);
  const seq = seqOf(db, member, entry);
  if (seq === undefined) {
    throw new Halt("not-found", explain({ code: "not-found", reason: "unknownEntry", entry, latest: member.entry }));
  }
  const after = startOfAction(db, scope, actionAtPlace(db, scope, { character: member.id, entry })) - 1;
  const point = pointOf(db, scope, until);
  const last = point && "seq" in point ? point.seq : seqByTime(db, scope, point?.time);
  if (last < seq) throw new Halt("invalid", debug.untilTooEarly);
  if (spansMoreThan(db, scope, after, last, MOST_ENTRIES)) throw new Halt("invalid", debug.tooFarBack(MOST_ENTRIES));
  return { after, seq, last };
};

/** Decides the commands after an entry again, with that one changed or left out. It writes nothing. */
export const whatIf = (context: Context, chronicle: string, input: unknown): Promise<WhatIf> =>
  within(context, chronicle, (db, scope) => {
    mustRunTheGame(context.caller);
    const request = decoded(WhatIfRequest, input);
    if ((request.with === undefined) !== (request.without === true)) throw new Halt("invalid", debug.withOrWithout);
    const { after, seq, last } = spanOf(db, scope, request);
    const { with: asked } = request;
    const replacement =
      asked && "to" in asked && asked.to !== undefined ? { ...asked, to: memberOf(db, scope, asked.to).id } : asked;

    const courses = new Comparison(db, scope, after, context.lang);
    let commands = 0;
    for (const action of actionsAfter(db, scope, after)) {
      if (action.seq > last) break;
      const entry = action.entries.find((each) => each.seq === seq);
      if (entry) changeAt(courses, action, entry, replacement);
      else courses.decide(action);
      courses.recorded.record(action);
      commands += Number(action.seq > seq);
    }
    const differences = courses.differences.slice(0, MOST_DIFFERENCES);
    return {
      commands,
      differing: courses.differences.length,
      differences,
      cases: differences.flatMap(caseIn),
      sheets: [...courses.touched].map((character) => endOf(courses, scope.chronicle, character)),
    };
  });
