import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { PastEntry } from "../character/context.ts";
import { isHit, type Recorded } from "../character/history.ts";
import { isSetting, settingTopic, unset } from "../character/settings.ts";
import type { EntryRef } from "../commands.ts";
import { findEvent } from "../events.ts";
import type { CharacterLineage } from "../history/character-lineage.ts";
import { rankOf, VACANT } from "../history/lineage.ts";
import { entriesFrom, entryAt, type Facts, known, lineageOf, type Planned } from "./facts.ts";

// What a mend must know of an earlier entry. The lineage says which entries bear on it, and only those are read.

export interface Past extends Recorded, PastEntry {
  readonly origin: number;
  /** The reversal by which it left for another character, as itself or as corrected, unless it has come back. */
  readonly left?: Recorded & { readonly to: string };
}

type Heirs = NonNullable<PastEntry["heirs"]>;

/** Only a hit reverted since an entry can have had levels that the entry took off the track. */
const heirsOf = (
  { entry, events }: Recorded,
  character: string,
  lineage: CharacterLineage,
  facts: Facts,
): Planned<Heirs> => {
  const cleared = findEvent(events, "LevelsHealed")?.healed ?? findEvent(events, "LevelsUpgraded")?.replaced ?? [];
  const hits = new Set(cleared.map(({ hit }) => hit));
  const heirs: Heirs[number][] = [];
  for (const hit of hits) {
    const by = lineage.statusOf(hit).takenBackBy ?? 0;
    if (by <= entry) continue;
    const reversal = entryAt(facts, { character, entry: by });
    if (E.isLeft(reversal)) return reversal;
    const boxes = findEvent(reversal.right?.events ?? [], "ShortfallRemoved")?.removed ?? [];
    heirs.push({ of: hit, boxes });
    for (const box of boxes) hits.add(box.hit);
  }
  return E.right(heirs);
};

const rivalOf = (
  { entry, events }: Recorded,
  character: string,
  lineage: CharacterLineage,
  facts: Facts,
): Planned<PastEntry["rival"]> => {
  const own = events.find(isSetting);
  if (!own) return E.right(undefined);
  const rival = lineage.listed(settingTopic(own), 0, 2).find((other) => other.entry !== entry);
  const status = lineage.statusOf(entry);
  if (!rival) return E.right({ setting: unset(own), isLater: false });
  return pipe(
    entryAt(facts, { character, entry: rival.entry }),
    E.map((recorded) => ({
      setting: recorded?.events.find(isSetting) ?? unset(own),
      isLater: (rival.rank - rankOf(entry, status) || lineage.statusOf(rival.entry).origin - status.origin) > 0,
    })),
  );
};

const pastOf = (recorded: Recorded, character: string, lineage: CharacterLineage, facts: Facts): Planned<Past> => {
  const { entry } = recorded;
  const { origin, home, takenBackBy } = lineage.statusOf(entry);
  return pipe(
    E.Do,
    E.apS("vacating", entryAt(facts, { character, entry: lineage.statusOf(home).vacatedBy ?? 0 })),
    E.apS("heirs", takenBackBy === null ? heirsOf(recorded, character, lineage, facts) : E.right([])),
    E.apS("rival", rivalOf(recorded, character, lineage, facts)),
    E.map(({ vacating, heirs, rival }) => {
      const to = findEvent(vacating?.events ?? [], "EntryReverted")?.movedTo;
      return {
        ...recorded,
        origin,
        revertedBy: takenBackBy,
        replacedBy: lineage.replacementOf(entry),
        ruledBy: lineage.rulingOn(entry),
        left: vacating && to !== undefined ? { ...vacating, to } : undefined,
        heirs,
        rival,
        current: (other) => lineage.current(other),
      };
    }),
  );
};

/** An entry, or the copy that it lives on as, and what became of it. Undefined if the character has no such entry. */
export const pastAt = (facts: Facts, { character, entry }: EntryRef): Planned<Past | undefined> =>
  E.flatMap(lineageOf(facts, character), (lineage) =>
    E.flatMap(entryAt(facts, { character, entry: lineage.current(entry) }), (recorded) =>
      recorded ? pastOf(recorded, character, lineage, facts) : E.right(undefined),
    ),
  );

/** The latest entry that stands, but for the registration. */
export const latestStanding = (facts: Facts, character: string): Planned<number | undefined> =>
  E.map((lineage: CharacterLineage) => {
    let { entry } = known(facts, character).state;
    while (entry > 1 && !lineage.stands(entry)) entry--;
    return entry > 1 ? entry : undefined;
  })(lineageOf(facts, character));

/** The latest hit that stands, looked for ever further back. */
export const latestHit = (facts: Facts, character: string, back = 8): Planned<number | undefined> =>
  E.flatMap(lineageOf(facts, character), (lineage) => {
    const from = known(facts, character).state.entry - back;
    return E.flatMap(entriesFrom(facts, character, from), (entries) => {
      const hit = entries.findLast((recorded) => isHit(recorded) && lineage.stands(recorded.entry));
      return hit || from <= 1 ? E.right(hit?.entry) : latestHit(facts, character, back * 2);
    });
  });

/** The entry last taken back with nothing in its place, here or on another character. */
export const lastTakenBack = (facts: Facts, character: string): Planned<number | undefined> =>
  pipe(
    lineageOf(facts, character),
    E.flatMap((lineage) => entryAt(facts, { character, entry: lineage.listed(VACANT, 0, 1)[0]?.entry ?? 0 })),
    E.map((reversal) => findEvent(reversal?.events ?? [], "EntryReverted")?.entry),
  );
