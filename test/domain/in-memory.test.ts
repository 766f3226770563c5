import * as E from "fp-ts/lib/Either.js";
import { describe, expect, it } from "vitest";
import { entriesFrom, entryAtEnd, fact } from "../../domain/actions/facts.ts";
import { madeBy } from "../../domain/actions/in-memory.ts";
import { CharacterLineage } from "../../domain/history/character-lineage.ts";
import { ChronicleInMemory, planOn } from "../../domain/index.ts";
import { given } from "./scenario.ts";
import { at, drawn, givenTable } from "./table.ts";
import { become, END, hit, joins, move, NIGHT, revert, START, together, UNDO, vampire } from "./vocabulary.ts";

const SHOT = at("a", hit(1, "lethal"));

/** A chronicle that goes on from its second session, in which a has a hit that stands (2) and one that was taken back (3). */
const resumed = (fields = {}) => {
  const { character, entries } = given(vampire(), hit(1, "aggravated"), hit(1, "bashing"), revert());
  const recorded = entries.map((events, at) => ({ entry: at + 1, events, session: null }));
  return new ChronicleInMemory({
    chronicle: givenTable(START, START).chronicle.chronicle,
    room: 1,
    stateOf: (id) => (id === "a" ? character : given().character),
    everyone: () => ["a"],
    past: {
      entriesOf: (_, from, to) => (expect(from <= to && to <= 4).toBe(true), recorded.slice(from - 1, to)),
      placesOf: (action) => (action === "a#2" ? [{ character: "a", entry: 2 }] : []),
      statusesOf: (id) => new CharacterLineage(id).add(recorded),
      entryAtEnd: () => 2,
    },
    ...fields,
  });
};
const ask = (chronicle, plan) => planOn(chronicle.source({}), plan).right;

describe("a chronicle in memory", () => {
  it("names an action by its one entry, or by the chronicle's entry that starts it", () => {
    const { chronicle } = givenTable(SHOT, START, move("a", "b"));
    const places = (action) => chronicle.placesOf(action).map(({ character, entry }) => `${character}#${entry}`);
    expect(["a#2", "action:2", "action:3", "action:9"].map(places)).toEqual([["a#2"], [], ["a#3", "b#2"], []]);
    expect(chronicle.chronicle.entry).toBe(4);
    chronicle.record({
      action: "action:5",
      continues: "action:3",
      own: [],
      entries: madeBy(givenTable().when(at("c", SHOT)).plan, ""),
    });
    expect(["action:3", "action:5"].map(places)).toEqual([
      ["a#3", "b#2"],
      ["a#3", "b#2", "c#2"],
    ]);
  });

  it("mends entries from before its starting point, and from after", () => {
    const chronicle = resumed();
    for (const command of [SHOT, SHOT, at("a", revert(2)), at("a", revert(5))]) chronicle.play(command);
    expect(drawn(chronicle.stateOf("a"))).toBe("L");
    expect(chronicle.play(at("a", revert(3))).left).toMatchObject({ reason: "alreadyReverted", by: 4 });
    expect(chronicle.placesOf("a#2")).toEqual([{ character: "a", entry: 2 }]);
    const numbers = (from, to) =>
      ask(chronicle, (facts) => entriesFrom(facts, "a", from, to)).map(({ entry }) => entry);
    expect([numbers(1, 2), numbers(4, 5), numbers(6, 7), numbers(8)]).toEqual([[1, 2], [4, 5], [6, 7], [8]]);
  });

  it("counts those who join against its room, and charges them too", () => {
    const chronicle = resumed();
    expect([joins("d"), joins("e")].map((command) => chronicle.play(command).left?.reason)).toEqual([
      undefined,
      "chronicleFull",
    ]);
    expect(chronicle.play(NIGHT).right.steps.map(({ order }) => order.character)).toEqual(["a", "d"]);
  });

  it("knows where each session left a character", () => {
    const chronicle = resumed();
    for (const command of [START, SHOT, END, SHOT]) chronicle.play(command);
    const ends = (facts) => E.sequenceArray([1, 2, 3].map((session) => entryAtEnd(facts, "a", session)));
    expect(ask(chronicle, ends)).toEqual([2, 4, 5]);
  });

  it("plays on without keeping entries, and then mends none", () => {
    const chronicle = resumed({ past: undefined });
    for (const command of [END, SHOT, together(SHOT), at("a", become("torpor", { forSession: 2 }))])
      chronicle.play(command);
    expect(chronicle.stateOf("a")).toMatchObject({ entry: 7, condition: "torpor" });
    expect(chronicle.placesOf("a#5")).toEqual([]);
    expect(chronicle.play(UNDO).left.reason).toBe("nothingToRevert");
    expect(() => chronicle.play(at("a", revert()))).toThrow("keeps no entries");
  });

  it("has no mended history for a retcon unless it was played from its start", () => {
    const retcon = { type: "Retcon", character: "a", entry: 2, without: true };
    expect(resumed().play(retcon).left).toEqual({ code: "invalid", reason: "needsPlan", type: "Retcon" });
  });

  it("has no latest action for a plan that it does not play", () => {
    expect(givenTable(SHOT).ask((facts) => fact(facts, "latest"))).toEqual(E.right(null));
  });

  it("counts only a registration against its room", () => {
    expect(givenTable(SHOT).ask((facts) => fact(facts, "room"))).toEqual(E.right(4997));
    givenTable()
      .when(together(SHOT, joins("d")), { room: 1 })
      .expectTracks({ a: "L" });
  });

  it("supplies the entries that are asked for, and no others", () => {
    const chronicle = resumed();
    for (const command of [SHOT, SHOT, SHOT]) chronicle.play(command);
    const { facts, supply } = chronicle.source({});
    supply({ need: "characters", wanted: [{ character: "a", entries: { from: 6, to: 6 } }] });
    expect([...facts.cast.get("a").entries.keys()]).toEqual([6]);
  });
});

describe("a source of facts that answers later", () => {
  it.each([
    [{ room: 3 }, E.right(3)],
    [null, null],
  ])("with %j gives %j", async (answer, outcome) => {
    expect(await planOn({ facts: {}, supply: async () => answer }, (facts) => fact(facts, "room"))).toEqual(outcome);
  });
});
