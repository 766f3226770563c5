import * as E from "fp-ts/lib/Either.js";
import { stringify } from "safe-stable-stringify";
import { type ChronicleInMemory, madeBy } from "../../domain/actions/in-memory.ts";
import { actionAt } from "../../domain/actions/marks.ts";
import type { Made } from "../../domain/actions/undo.ts";
import { Command, type Supposed } from "../../domain/commands.ts";
import { type Decision, refuse } from "../../domain/refusal.ts";
import type { RecordedAction, RecordedEntry } from "../../projections/queries/recorded.ts";
import type { Lang } from "../../wording/text.ts";
import { type Difference, differenceOf, differencesIn, refusalIn, type Verdict } from "./difference.ts";
import { Numbering, paired } from "./numbering.ts";
import { decideAgain } from "./rerun.ts";
import { changesWhole, memberWith, pieceWith, replaced } from "./what-if-target.ts";

/** Which boxes and entries an event points at follows from earlier differences, and is no new one. */
const POINTERS = new Set(["hit", "entry", "case", "origin", "tally", "withdrawnCase"]);
const gist = (events: object) =>
  stringify(events, (field, value: unknown) => (POINTERS.has(field) ? undefined : value));

/** The record and another course, side by side from one point on. */
export class Comparison {
  readonly recorded: ChronicleInMemory;
  readonly otherwise: ChronicleInMemory;
  readonly differences: Difference[] = [];
  readonly touched = new Set<string>();
  readonly #numbering = new Numbering();
  readonly #neverMade = new Set<string>();
  readonly #lang: Lang;

  constructor(start: () => ChronicleInMemory, lang: Lang) {
    this.recorded = start();
    this.otherwise = start();
    this.#lang = lang;
  }

  /** Decides `asked` in the place of an action. */
  decide(action: RecordedAction, outcome: Verdict["outcome"] = "differs", asked = action): void {
    if (this.#isMoot(asked)) {
      this.#settle(action, [], { outcome: "moot", refusal: null });
      return;
    }
    const decision = decideAgain(this.otherwise, {
      ...asked,
      command: asked.command && this.#numbering.renumber(asked.command),
      entries: asked.command
        ? asked.entries
        : asked.entries.map((each) => ({ ...each, order: this.#numbering.renumber(each.order) })),
    });
    if (E.isRight(decision)) this.#settle(action, madeBy(decision.right, action.actor), { outcome, refusal: null });
    else this.#settle(action, [], { outcome: "refused", refusal: refusalIn(this.#lang, decision.left) });
  }

  /** Decides an action with one of its entries replaced or, without a replacement, left out. */
  change(action: RecordedAction, entry: RecordedEntry, replacement?: Supposed): Decision<null> {
    const member = memberWith(this.otherwise, action, entry);
    const { before, target, after } = changesWhole(member.target, replacement)
      ? { before: [], target: member.target, after: [] }
      : pieceWith(member.target, entry);
    const asked = replacement && replaced(target, entry, replacement);
    if (asked && E.isLeft(asked)) return asked;
    for (const part of before) this.otherwise.record(part);
    if (asked) this.decide(target, "changed", asked.right);
    else this.#settle(target, [], { outcome: "left-out", refusal: null });
    for (const part of [...after, ...member.after]) this.decide(part);
    return E.right(null);
  }

  /** Decides a command that the record lacks, beside an action. */
  putIn(beside: RecordedAction, chronicle: string, character: string, forgotten: Supposed): Decision<null> {
    const { type } = forgotten;
    const command = { ...forgotten, chronicle, character };
    if (!Command.is(command)) return refuse({ code: "invalid", reason: "cannotStandIn", type });
    const { seq, session } = beside;
    const action = { seq, lastSeq: seq, action: "", type, actor: "", session, command, own: [], entries: [] };
    const decision = decideAgain(this.otherwise, action);
    if (E.isLeft(decision)) {
      const verdict = { outcome: "refused", refusal: refusalIn(this.#lang, decision.left) } as const;
      this.differences.push({ ...differenceOf(action, verdict), character });
    } else this.#settle(action, madeBy(decision.right, ""), { outcome: "changed", refusal: null });
    return E.right(null);
  }

  /** Takes the other course past an action, which made these entries there. */
  #settle(action: RecordedAction, made: readonly Made[], verdict: Verdict): void {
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
