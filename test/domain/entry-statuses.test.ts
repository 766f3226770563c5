import { describe, expect, it } from "vitest";
import { CharacterLineage } from "../../domain/history/character-lineage.ts";
import { EntryStatus, nextToTakeBack, OVERFLOW, VACANT } from "../../domain/history/lineage.ts";
import { effectsOf, evolveLineage, statusesInMemory, statusOf } from "../../domain/index.ts";
import { damageApplied, entryReverted, overflowReferred } from "./vocabulary.ts";

const ref = (name) => ({ character: name[0], entry: Number(name.slice(1)) });
const blow = (fields = {}) => damageApplied(1, "lethal", 0, fields);
const back = (entry) => ({ type: "EntryReinstated", entry, origin: entry });
const pain = (belongs?) => ({ type: "PainIgnored", was: false, on: true, belongs });

/** Each entry is its name, its events and, if that is no ordinary one, its action. */
const folded = (...entries) => {
  const statuses = statusesInMemory();
  for (const [name, events, action] of entries)
    evolveLineage(statuses, ref(name), effectsOf(events), { state: "done", undoState: "undo", ...action });
  return statuses;
};

const HIT = ["a2", [blow()]];
const GONE = ["a3", [entryReverted(2)], { undoState: "redo" }];
const CORRECTED = ["a3", [entryReverted(2), blow()]];
const LEAVES = ["a3", [entryReverted(2, { movedTo: "b" })]];
const LANDS = ["b2", [blow({ movedFrom: ref("a2") })]];

describe("an entry's status", () => {
  it.each([
    ["a hit", [HIT], "a2", { first: ref("a2"), standing: [ref("a2")] }],
    ["a hit that was corrected", [HIT, CORRECTED], "a2", { takenBackBy: 3, standing: [ref("a3")], currentForm: 2 }],
    ["a correction", [HIT, CORRECTED], "a3", { first: ref("a2"), standing: [], origin: 3, home: 2, rank: null }],
    ["a reversal", [HIT, GONE], "a3", { isForm: false, origin: 2, topic: VACANT, undoState: "redo" }],
    ["a reversal whose entry is back", [HIT, GONE, ["a4", [back(2), blow()]]], "a3", { topic: null, undoState: null }],
    [
      "a reversal that an open redo is taking back",
      [HIT, GONE, ["a4", [back(2), blow()], { reverses: "a#3" }]],
      "a3",
      { undoState: "redo" },
    ],
    [
      "a correction whose original is back",
      [HIT, CORRECTED, ["a4", [entryReverted(3), back(2), blow()]]],
      "a3",
      { undoState: "undo" },
    ],
    ["the half by which a hit leaves", [HIT, LEAVES], "a3", { topic: null, undoState: null }],
    ["that half, while it is alone", [HIT, [...LEAVES, { state: "unfinished" }]], "a3", { undoState: "undo" }],
    [
      "that half, once the hit has landed",
      [HIT, [...LEAVES, { state: "unfinished" }], LANDS],
      "a3",
      { undoState: null },
    ],
    ["a hit that has landed", [HIT, LEAVES, ["b5", LANDS[1]]], "b5", { first: ref("a2"), home: 5 }],
    [
      "a hit with two forms, of which one goes",
      [HIT, CORRECTED, ["a4", [back(2), blow()]], ["a5", [entryReverted(3)]]],
      "a2",
      { standing: [ref("a4")] },
    ],
    ["a hit on two characters, of which one loses it", [HIT, LANDS, GONE], "a2", { standing: [ref("b2")] }],
    ["a forgotten setting", [["a4", [pain({ entry: 2, sessions: 0 })]]], "a4", { rank: 2.5 }],
  ])("tells of %s", (_, entries, name, status) => {
    const found = statusOf(folded(...entries), ref(name));
    expect(found).toMatchObject(status);
    expect(EntryStatus.faults(found, [])).toEqual([]);
  });

  it("is kept only where it is not the plain one", () => {
    const kept = [];
    const statuses = { get: () => undefined, set: ({ entry }) => kept.push(entry) };
    const fold = (name, events) =>
      evolveLineage(statuses, ref(name), effectsOf(events), { state: "done", undoState: "undo" });
    fold(...HIT);
    expect(kept).toEqual([]);
    fold(...LANDS);
    fold(...CORRECTED);
    expect(new Set(kept)).toEqual(new Set([2, 3]));
  });

  it("leaves a registration to undo until the character is retired", () => {
    const candidates = [
      { ...ref("b1"), retired: true },
      { ...ref("a1"), retired: false },
    ];
    expect(nextToTakeBack(folded(), "undo", candidates)).toBe(candidates[1]);
  });
});

describe("a character's lineage", () => {
  const numbered = (first, ...entries) => entries.map((events, nth) => ({ entry: first + nth, events }));
  const OVER = [blow(), overflowReferred(1, "lethal", 0)];

  it("lists a topic from what is kept and what came since, the highest first", () => {
    const kept = new CharacterLineage("a").add(numbered(2, OVER, OVER, OVER, OVER));
    const lineage = new CharacterLineage("a", kept).add(numbered(6, [entryReverted(5)], [entryReverted(4)], OVER));
    const listed = (after, most) => lineage.listed(OVERFLOW, after, most).map(({ entry }) => entry);
    expect([listed(0, 9), listed(0, 2), listed(2, 9)]).toEqual([
      [8, 3, 2],
      [8, 3],
      [8, 3],
    ]);
  });

  it("lists the last made first, of those at one place", () => {
    const forgotten = [pain({ entry: 1, sessions: 1 })];
    const lineage = new CharacterLineage("a").add(numbered(2, forgotten, forgotten, [pain()]));
    expect(lineage.listed("PainIgnored", 0, 9).map(({ entry }) => entry)).toEqual([4, 3, 2]);
  });

  it("finds a replacement only in another form that stands in the same place", () => {
    const replacement = (...entries) =>
      new CharacterLineage("a", { ...folded(...entries), listed: () => [] }).replacementOf(2);
    const returns = [
      ["b3", [entryReverted(2, { movedTo: "a" })]],
      ["a4", [blow({ movedFrom: ref("b2") })]],
    ];
    expect(replacement(HIT, CORRECTED)).toBe(3);
    expect([
      replacement(HIT),
      replacement(HIT, LEAVES, ["b3", LANDS[1]]),
      replacement(HIT, LEAVES, LANDS, ...returns),
    ]).toEqual([undefined, undefined, undefined]);
  });
});
