import { actionAt } from "../actions/marks.ts";
import { boolean, Codec, integer, list, nullable, shape, string, type TypeOf } from "../codec.ts";
import { EntryRef } from "../commands.ts";
import { type Action, UndoState } from "./actions.ts";
import type { EntryEffects } from "./effects.ts";

// An entry stands until it is taken back. A correction, a moved hit and an entry put back are later forms of the one
// that they stand in for, and all the forms of one entry are its lineage.

/** What has become of an entry. */
export const EntryStatus = shape({
  /** False for a reversal that puts nothing in the place of what it takes back. That never stands. */
  isForm: boolean,
  takenBackBy: nullable(integer),
  /** The first form of its lineage or, for a reversal, of what it took back. */
  first: EntryRef,
  /** On a first form: those of its lineage that stand. There are two only in a log from before that was refused. */
  standing: list(EntryRef),
  /** The entry that it is a copy of, by being put back, or else itself. A reversal has that of what it took back. */
  origin: integer,
  /** On an origin: its latest copy, or else itself. */
  currentForm: integer,
  /** The first form of its lineage since that came to this character. */
  home: integer,
  /** On a home: the reversal that has left its place empty, until a form is put back. */
  vacatedBy: nullable(integer),
  /** On a hit: the latest ruling on its case, which may have been taken back. */
  ruledBy: nullable(integer),
  /** What a later mend may look it up by, for as long as it bears on one. */
  topic: nullable(string),
  /** Orders the settings of one topic, where their own numbers do not. */
  rank: nullable(new Codec({ type: "number" }, (u): u is number => Number.isFinite(u))),
  undoState: UndoState,
});
export type EntryStatus = TypeOf<typeof EntryStatus>;

/** The topics, beside those of the settings: a hit that passed the last box, and a reversal whose entry could be put back. */
export const OVERFLOW = "overflow";
export const VACANT = "vacant";

/** Orders the entries of one topic. One that is put back returns to its original's place. */
export const rankOf = (entry: number, { isForm, origin, rank }: EntryStatus): number =>
  rank ?? (isForm ? origin : entry);

/** Where the fold reads and keeps its results: memory, or a table. Only a status that is not the plain one is set. */
export interface EntryStatuses {
  get(entry: EntryRef): EntryStatus | undefined;
  set(entry: EntryRef, status: EntryStatus): void;
}

export const statusesInMemory = (): EntryStatuses => {
  const statuses = new Map<string, EntryStatus>();
  return {
    get: ({ character, entry }) => statuses.get(actionAt(character, entry)),
    set: ({ character, entry }, status) => void statuses.set(actionAt(character, entry), status),
  };
};

/** That of an entry which mends nothing, and which nothing has mended. */
const plainStatus = ({ character, entry }: EntryRef): EntryStatus => ({
  isForm: true,
  takenBackBy: null,
  first: { character, entry },
  standing: [{ character, entry }],
  origin: entry,
  currentForm: entry,
  home: entry,
  vacatedBy: null,
  ruledBy: null,
  topic: null,
  rank: null,
  undoState: "undo",
});

export const statusOf = (statuses: Pick<EntryStatuses, "get">, entry: EntryRef): EntryStatus =>
  statuses.get(entry) ?? plainStatus(entry);

export const stands = ({ isForm, takenBackBy }: EntryStatus): boolean => isForm && takenBackBy === null;

const change = (statuses: EntryStatuses, entry: EntryRef, how: (status: EntryStatus) => Partial<EntryStatus>): void => {
  const status = statusOf(statuses, entry);
  statuses.set(entry, { ...status, ...how(status) });
};

/** The entry that this one puts back, corrects, takes back, or brings from another character. */
export const earlierForm = (character: string, { reinstates, reverts, movedFrom }: EntryEffects): EntryRef | null => {
  const entry = reinstates ?? reverts;
  return entry === null ? movedFrom : { character, entry };
};

/** Neither an undo nor a redo will take these back again. */
export const settle = (statuses: EntryStatuses, entries: readonly EntryRef[]): void => {
  for (const entry of entries) change(statuses, entry, () => ({ undoState: null }));
};

/** A reversal is seen to once its entry is back by other means, here or on the character that it left for. */
const settleReversalOf = (statuses: EntryStatuses, form: EntryRef): void => {
  const entry = statusOf(statuses, form).takenBackBy;
  const reversal = entry === null ? undefined : { character: form.character, entry };
  if (reversal && !statusOf(statuses, reversal).isForm) settle(statuses, [reversal]);
};

const takeBack = (statuses: EntryStatuses, form: EntryRef, by: number): void => {
  change(statuses, form, () => ({ takenBackBy: by, topic: null }));
  change(statuses, statusOf(statuses, form).first, ({ standing }) => ({
    standing: standing.filter(({ character, entry }) => character !== form.character || entry !== form.entry),
  }));
};

const topicOf = ({ isForm, movedTo, overflowed, setting }: EntryEffects): string | null => {
  if (!isForm) return movedTo === null ? VACANT : null;
  return overflowed > 0 ? OVERFLOW : setting;
};

const setVacancy = (statuses: EntryStatuses, home: EntryRef, vacatedBy: number | null): void => {
  const last = statusOf(statuses, home).vacatedBy;
  if (last !== null) change(statuses, { ...home, entry: last }, () => ({ topic: null }));
  if (last !== vacatedBy) change(statuses, home, () => ({ vacatedBy }));
};

/** Which forms stand after one more entry. It reads and sets a few statuses, however long the lineage is. */
export const evolveForms = (statuses: EntryStatuses, own: EntryRef, effects: EntryEffects): void => {
  const { character, entry } = own;
  const { isForm, isCopy, reverts, outcome, hit, setting, settingRank } = effects;
  const topic = topicOf(effects);
  if (outcome !== null && hit !== null) change(statuses, { character, entry: hit }, () => ({ ruledBy: entry }));
  const earlier = earlierForm(character, effects);
  if (!earlier) {
    if (topic !== null) change(statuses, own, () => ({ topic, rank: settingRank }));
    return;
  }

  const was = statusOf(statuses, earlier);
  const { first } = was;
  const origin = isCopy || !isForm ? was.origin : entry;
  const home = earlier.character === character ? was.home : entry;
  const rank = setting === null ? null : (was.rank ?? was.home);
  statuses.set(own, { ...plainStatus(own), isForm, first, standing: [], origin, home, topic, rank });
  if (reverts !== null) takeBack(statuses, { character, entry: reverts }, entry);
  if (isForm) change(statuses, first, ({ standing }) => ({ standing: [...standing, { character, entry }] }));
  if (isCopy) change(statuses, { character, entry: origin }, () => ({ currentForm: entry }));
  setVacancy(statuses, { character, entry: home }, isForm ? null : entry);
};

/** Folds in one entry of a character, in log order: which forms stand, and what an undo or a redo could take. */
export const evolveLineage = (
  statuses: EntryStatuses,
  own: EntryRef,
  effects: EntryEffects,
  action: Pick<Action, "state" | "undoState" | "reverses">,
): void => {
  evolveForms(statuses, own, effects);
  // The half of a move that a hit leaves by goes with the other half, if there is one.
  const undoState = effects.movedTo === null || action.state === "unfinished" ? action.undoState : null;
  if (undoState !== "undo") change(statuses, own, () => ({ undoState }));
  const earlier = earlierForm(own.character, effects);
  const comesBack = effects.reinstates !== null || effects.reverts === null;
  if (earlier && comesBack && action.reverses === undefined) settleReversalOf(statuses, earlier);
};

/** An entry that an undo or a redo could take back, with whether its character is retired now. */
export interface Candidate extends EntryRef {
  readonly retired: boolean | 0 | 1;
}

/**
 * The entry whose action an undo or a redo takes: the latest of its kind that has something left to take back. A form
 * has while it stands, as itself or as a copy, and a reversal has while what it took back is still away. A registration
 * is taken back by retiring the character.
 */
export const nextToTakeBack = <C extends Candidate>(
  statuses: Pick<EntryStatuses, "get">,
  which: NonNullable<UndoState>,
  latestFirst: Iterable<C>,
): C | undefined => {
  for (const candidate of latestFirst) {
    const { character, entry, retired } = candidate;
    const { undoState, isForm, origin } = statusOf(statuses, candidate);
    const { currentForm } = statusOf(statuses, { character, entry: origin });
    const isLeft = entry === 1 ? !retired : stands(statusOf(statuses, { character, entry: currentForm })) === isForm;
    if (undoState === which && isLeft) return candidate;
  }
  return undefined;
};

/** The action whose entries an ended one settles: itself if it was abandoned, or else the one that it took back. */
export const settledBy = ({ id, state, reverses }: Action): string | undefined => {
  if (state === "abandoned") return id;
  return state === "done" ? reverses : undefined;
};
