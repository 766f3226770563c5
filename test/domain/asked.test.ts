import { describe, expect, it } from "vitest";
import { askedBy, askedInstead } from "../../domain/actions/asked.ts";
import { askedIn, keeping } from "../../domain/corrections.ts";
import { given } from "./scenario.ts";
import {
  become,
  change,
  correct,
  feed,
  give,
  heal,
  hit,
  ignorePain,
  lose,
  regain,
  rest,
  revert,
  rule,
  spend,
  status,
  strive,
  vampire,
  wake,
} from "./vocabulary.ts";

const OTHER = { character: "b", entry: 2 };
const WORDS = { source: "club", attacker: "Rafael", turn: "2" };
const PAID = { turn: "2", spread: true, override: "boon" };

/** The events of a command on someone with 2 A, 2 L, 8 blood, and 4 of 5 Willpower. */
const eventsOf = (...commands) =>
  given(vampire({ blood: 8, willpower: 5, track: { aggravated: 2, lethal: 2 } }), strive(1), ...commands).entries.at(
    -1,
  );

describe("what an entry was asked", () => {
  it.each([
    hit(1, "bashing", WORDS),
    hit(5, "lethal"),
    heal(1, PAID),
    spend(1, PAID),
    feed(5, { source: "herd" }),
    rest(1, "lethal", { blood: 0 }),
    rest(2, "aggravated", { blood: 3 }),
    lose(2),
    { ...strive(2), purpose: "a success" },
    { ...regain(3), purpose: "rest" },
    become("torpor", { reason: "why" }),
    ignorePain(true, { reason: "why" }),
    { ...status("blind"), turns: 2, reason: "why" },
    { ...wake(3, 2), hunting: true },
    change({ name: "Ana", willpower: 6 }),
    change({ willpower: null }),
    change({ bloodMax: 5, spill: true }),
    change({ generation: 12, bloodMax: 11 }),
  ])("is read back from the events of $type (%#)", (command) => {
    expect(askedBy(eventsOf(command))).toEqual(command);
  });

  it.each([
    [[give(2, undefined, { givenTo: OTHER })], give(2, undefined, { harm: 0 })],
    [
      [give(2, undefined, { givenTo: OTHER, harm: 4, source: "bite" })],
      give(2, undefined, { harm: 4, source: "bite" }),
    ],
    [[give(3, undefined, { takenFrom: OTHER })], give(3)],
    [[hit(4, "lethal"), rule(3, "torpor", { reason: "why" })], rule(3, "torpor", { reason: "why" })],
    [[hit(1, "lethal"), correct(3, feed(1))], feed(1)],
    [[change({ kind: "ghoul", bloodMax: 10 })], change({ kind: "ghoul" })],
    [[revert()], undefined],
  ])("leaves out what its events do not tell (%#)", (commands, asked) => {
    expect(askedBy(eventsOf(...commands))).toEqual(asked);
  });

  it("is a bare registration for the first", () => {
    expect(askedBy(given(vampire()).entries[0])).toEqual({ type: "RegisterCharacter" });
  });

  it("is nothing that a correction could ask, for a ruling, a change or a setting", () => {
    const entries = [
      eventsOf(hit(4, "lethal"), heal(1), rule(3, "apply")),
      [...eventsOf(change({ npc: true })), ...eventsOf(rest(1, "lethal"))],
      eventsOf(become("dead")),
    ];
    expect(entries.map(askedIn)).toEqual([null, null, null]);
  });
});

describe("a correction with keep", () => {
  const blow = hit(1, "lethal", { ...WORDS, attackerCharacter: "rafael-2" });
  const bite = give(2, undefined, { givenTo: OTHER, harm: 1, source: "bite" });
  const burn = rest(2, "aggravated", { blood: 5 });

  it.each([
    [blow, hit(2, "bashing"), { ...WORDS, attackerCharacter: "rafael-2" }],
    [blow, hit(2, "bashing", { source: "", attacker: "Ana" }), { source: undefined, turn: "2" }],
    [blow, feed(1), {}],
    [feed(1, { source: "herd" }), hit(1, "lethal"), {}],
    [feed(1, { source: "herd" }), feed(2), { source: "herd" }],
    [bite, give(1), { harm: 1, source: "bite" }],
    [bite, give(1, undefined, { harm: 0 }), { source: "bite" }],
    [give(2, undefined, { takenFrom: OTHER }), give(1), { harm: 0 }],
    [{ ...strive(2), purpose: "a success" }, strive(1), { purpose: "a success" }],
    [{ ...regain(2), purpose: "rest" }, regain(1), { purpose: "rest" }],
    [burn, rest(1, "aggravated"), { blood: 3 }],
    [rest(1, "aggravated", { blood: 2 }), rest(2, "aggravated"), { blood: 4 }],
    [burn, rest(1, "aggravated", { blood: 1 }), {}],
    [burn, rest(1, "lethal"), {}],
    [blow, rest(1, "lethal"), {}],
    [spend(1, PAID), spend(2), {}],
    [become("dead"), feed(1), {}],
  ])("takes what it leaves unsaid from an entry of its own kind (%#)", (original, replacement, kept) => {
    expect(keeping(replacement, eventsOf(original))).toEqual({ ...replacement, ...kept });
  });

  it.each([
    [true, "club"],
    [undefined, undefined],
  ])("set to %s records the source %s", (keep, source) => {
    expect(eventsOf(blow, { ...correct(3, hit(2, "lethal")), keep })[1].source).toBe(source);
  });
});

describe("what a what-if asks instead", () => {
  it.each([
    [hit(1, "lethal", WORDS), hit(2, "lethal", { source: undefined }), WORDS],
    [rest(1, "aggravated", { blood: 2 }), rest(2, "aggravated"), { blood: 4 }],
    [spend(1, PAID), spend(2, { turn: undefined }), PAID],
    [heal(1, PAID), heal(2), PAID],
    [spend(1, PAID), heal(1), {}],
    [become("torpor", { reason: "why" }), become("dead"), { reason: "why" }],
    [change({ name: "Ana", generation: 8 }), change({ generation: 9 }), { name: "Ana" }],
    [change({ name: "Ana", bloodMax: 12 }), change({ kind: "ghoul" }), { name: "Ana" }],
    [change({ bloodMax: 12 }), change({ npc: true }), { bloodMax: 12 }],
  ])("is as it was, but for what it says (%#)", (original, supposed, kept) => {
    expect(askedInstead(supposed, eventsOf(original))).toEqual({ ...supposed, ...kept });
  });
});
