import type { Made } from "../../domain/actions/undo.ts";
import type { Sheet } from "../../domain/character/sheet.ts";
import * as c from "../../domain/codec.ts";
import { CharacterEvent } from "../../domain/events.ts";
import type { Refusal } from "../../domain/refusal.ts";
import type { RecordedAction, RecordedEntry } from "../../projections/queries/recorded.ts";
import type { Lang } from "../../wording/text.ts";
import { Code, fromRefusal, particulars } from "../failure.ts";
import { paired } from "./numbering.ts";

/** The most that an answer lists. It counts them all. */
export const MOST_DIFFERENCES = 500;

export const differenceFields = {
  /** Of the entry or, where the record has none, of its action. */
  seq: c.integer,
  action: c.string,
  /** The command's. */
  type: c.string,
  actor: c.string,
  session: c.nullable(c.integer),
  /** Null for an entry of the chronicle's own. */
  character: c.nullable(c.string),
  /** Null for an entry that the record lacks. */
  entry: c.nullable(c.integer),
  /** `changed` and `left-out` are what was asked. A `moot` command mended an entry that would never have been made. */
  outcome: c.oneOf("changed", "left-out", "differs", "refused", "moot"),
  recorded: c.list(CharacterEvent),
  otherwise: c.list(CharacterEvent),
  refusal: c.nullable(c.shape({ code: Code, detail: c.string }, particulars)),
};

/** An entry that comes out differently when its command is decided again. */
export const Difference = c.named("Difference", c.shape(differenceFields));
export type Difference = c.TypeOf<typeof Difference>;

/** What a what-if found, in either history. */
export interface Courses {
  readonly commands: number;
  readonly differences: readonly Difference[];
  readonly sheets: readonly { character: string; recorded: Sheet | null; otherwise: Sheet | null }[];
}

export const refusalIn = (lang: Lang, refusal: Refusal): Difference["refusal"] => {
  const failure = fromRefusal(refusal);
  return { ...failure, detail: failure.detail[lang] };
};

export type Verdict = Pick<Difference, "outcome" | "refusal">;

export const differenceOf = (
  { seq, action, type, actor, session }: RecordedAction,
  verdict: Verdict,
  was?: RecordedEntry,
  now?: Made,
): Difference => ({
  seq: was?.seq ?? seq,
  action,
  type,
  actor,
  session: was ? was.session : session,
  character: (was ?? now)?.character ?? null,
  entry: was?.entry ?? null,
  recorded: was?.events ?? [],
  otherwise: now?.events ?? [],
  ...verdict,
});

/** One for each entry that either course has and the other has not, or has with events that are not the `same`. */
export const differencesIn = (
  action: RecordedAction,
  otherwise: readonly Made[],
  verdict: Verdict,
  same: (a: readonly CharacterEvent[], b: readonly CharacterEvent[]) => boolean,
): Difference[] => {
  const { pairs, extra } = paired(action.entries, otherwise);
  return [
    ...pairs.flatMap(({ was, now }) =>
      now && same(was.events, now.events) ? [] : differenceOf(action, verdict, was, now),
    ),
    ...extra.map((now) => differenceOf(action, verdict, undefined, now)),
  ];
};
