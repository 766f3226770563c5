import * as E from "fp-ts/lib/Either.js";
import { describe, expect, it } from "vitest";
import { isClear } from "../../domain/actions/course.ts";
import { at, drawn, givenTable, onA, onB } from "./table.ts";
import {
  become,
  change,
  correct,
  END,
  feed,
  give,
  heal,
  hit,
  ignorePain,
  joins,
  lose,
  marker,
  NIGHT,
  regain,
  reinstate,
  rest,
  revert,
  rule,
  setRules,
  spend,
  spread,
  START,
  strive,
  UNDO,
} from "./vocabulary.ts";

const instead = (entry, command, fields = {}) => ({ character: "a", entry, with: command, ...fields });
const without = (entry, fields = {}) => ({ character: "a", entry, without: true, ...fields });
const after = (entry, command) => instead(entry, command, { after: true });
const opening = (fields) => instead(1, { type: "RegisterCharacter", ...fields });

/** Each command from the change on, such as `a2+b3 differs`. An entry that the record lacks is `a*`. */
const told = ({ compared }) =>
  compared
    .map(
      ({ entries, outcome }) =>
        `${entries.map(({ character, was }) => character + (was?.entry ?? "*")).join("+")} ${outcome}`,
    )
    .join(", ");

const whatIf = (history, request, facts = {}) => givenTable(...history).suppose(request, facts).right;

describe("a what-if", () => {
  const WITH = { with: feed(1) };

  it.each([
    [{ entry: 2, ...WITH }, true],
    [{ entry: 2, ...WITH, after: true }, true],
    [{ forSession: 1, ...WITH }, true],
    [{ entry: 2, without: true }, true],
    [{ entry: 2 }, false],
    [WITH, false],
    [{ entry: 2, ...WITH, without: true }, false],
    [{ entry: 2, forSession: 1, ...WITH }, false],
    [{ entry: 2, without: true, after: true }, false],
    [{ forSession: 1, without: true }, false],
  ])("of %j says one thing: %s", (request, says) => {
    expect(isClear(request)).toBe(says);
  });

  it("gives where each course ends", () => {
    const { ends } = whatIf(onA(hit(4, "lethal"), heal(1)), instead(2, hit(2, "lethal")));
    expect(
      [...ends].map(([id, { recorded, otherwise }]) => [id, drawn(recorded.character), drawn(otherwise.character)]),
    ).toEqual([["a", "LLL", "L"]]);
  });

  const TORPOR = onA(hit(4, "lethal"), heal(1), hit(5, "bashing"), rule(4, "torpor"));
  const RATED = at("a", change({ willpower: 5 }));

  it.each([
    ["a lighter hit", TORPOR, instead(2, hit(2, "lethal")), "a2 changed, a3 same, a4 differs, a5 refused"],
    ["no hit", TORPOR, without(2), "a2 left-out, a3 refused, a4 differs, a5 refused"],
    ["the same hit", TORPOR, instead(2, hit(4, "lethal")), "a2 same, a3 same, a4 same, a5 same"],
    ["another source", onA(hit(1, "lethal")), instead(2, hit(1, "lethal", { source: "club" })), "a2 changed"],
    ["another ruling", TORPOR, instead(5, { type: "RuleOnOverflow", outcome: "dismiss" }), "a5 changed"],
    ["a point at which to stop", TORPOR, without(2, { until: "a#3" }), "a2 left-out, a3 refused, a4 same, a5 same"],
    ["a forgotten hit", TORPOR, after(3, hit(1, "lethal")), "a* changed, a4 differs, a5 differs"],
    [
      "a ruling on a hit that changes",
      onA(hit(8, "lethal"), rule(2, "dismiss"), feed(1)),
      instead(2, hit(8, "bashing")),
      "a2 changed, a3 renumbered, a4 same",
    ],
    [
      "a ruling on a hit that does not",
      onA(feed(1), hit(8, "lethal"), rule(3, "dismiss")),
      without(2),
      "a2 left-out, a3 same, a4 same",
    ],
    ["a heal of another type", onA(hit(1, "lethal"), heal(1)), instead(2, hit(1, "bashing")), "a2 changed, a3 differs"],
    ["a feeding with room", onA(spend(1), feed(2)), without(2), "a2 left-out, a3 differs"],
    [
      "a change from something else",
      onA(change({ bloodMax: 11 }), change({ bloodMax: 12 })),
      without(2),
      "a2 left-out, a3 differs",
    ],
    ["Willpower that has room", [RATED, ...onA(strive(1), regain(1))], without(3), "a3 left-out, a4 differs"],
    ["a change of nothing", onA(feed(1), change({ npc: false })), without(2), "a2 left-out, a3 same"],
    [
      "a correction in its original's place",
      onA(hit(1, "lethal"), heal(1), correct(2, hit(2, "lethal"))),
      without(4),
      "a4 left-out, a3 refused",
    ],
    [
      "the house rules and turns of the time",
      [at("a", feed(1)), marker(1), at("a", spend(1)), marker(2), at("a", spend(1))],
      without(2),
      "a2 left-out, a3 same, a4 same",
    ],
    [
      "a spend forgotten in a turn",
      [marker(1), ...onA(feed(1), spend(1))],
      after(2, spend(1)),
      "a* changed, a3 refused",
    ],
    [
      "a hit forgotten in a session",
      [START, at("a", feed(1)), END, at("a", hit(7, "lethal"))],
      instead(undefined, hit(1, "lethal"), { forSession: 1 }),
      "a* changed, a3 differs",
    ],
    [
      "a spend in another turn",
      onA(spend(1, { turn: "x" }), spend(1, { turn: "y" })),
      instead(2, spend(1, { turn: "y" })),
      "a2 changed, a3 refused",
    ],
    ["a spend that keeps its turn", onA(spend(1, { turn: "x" })), instead(2, spend(1)), "a2 same"],
    [
      "two forgotten entries at one place",
      [
        START,
        at("a", feed(1)),
        END,
        ...onA(
          hit(1, "lethal", { forSession: 1 }),
          heal(1, { forSession: 1 }),
          revert(4),
          revert(3),
          reinstate(3),
          reinstate(4),
        ),
      ],
      without(2),
      "a2 left-out, a7 same, a8 same",
    ],
    ["any form of an entry", onA(hit(1, "lethal"), correct(2, hit(2, "lethal"))), without(2), "a3 left-out"],
    [
      "a forgotten entry after one that was taken back",
      onA(hit(1, "lethal"), feed(1), revert(2)),
      after(2, lose(1)),
      "a* changed, a3 differs",
    ],
    [
      "a point at which to stop that is the change",
      TORPOR,
      without(2, { until: "a#2" }),
      "a2 left-out, a3 same, a4 same, a5 same",
    ],
    [
      "an entry that a retcon put in",
      [...onA(feed(1), feed(1)), { type: "Retcon", ...after(2, hit(1, "lethal")) }],
      without(2),
      "a2 left-out, a4 same, a3 same",
    ],
    [
      "a charge that a retcon put in",
      [...onA(feed(1), become("torpor")), NIGHT, at("a", become("active")), { type: "Retcon", ...without(3) }],
      without(2),
      "a2 left-out, a6 same, a4 same",
    ],
    [
      "an entry that was forgotten",
      [START, at("a", feed(1)), END, ...onA(feed(1), feed(1, { forSession: 1 }))],
      without(2),
      "a2 left-out, a4 same, a3 same",
    ],
    ["no registration", onA(feed(1)), without(1), "a1 left-out, a2 refused"],
  ])("decides later entries again, given %s", (_, history, request, outcomes) => {
    expect(told(whatIf(history, request))).toBe(outcomes);
  });

  it.each([
    [without(9), "not-found", "unknownEntry", { entry: 9, latest: 4 }],
    [without(3), "cannot-revert", "alreadyReverted", { entry: 3, by: 4 }],
    [without(2, { until: "a#1" }), "invalid", "untilTooEarly"],
    [without(2, { until: "session:1" }), "invalid", "needsPlan", { type: "Retcon" }],
    [without(2, { until: "a#2x" }), "invalid", "needsPlan", { type: "Retcon" }],
    [instead(undefined, feed(1), { forSession: 1 }), "invalid", "sessionStillOpen", { session: 1 }],
    [instead(undefined, feed(1), { forSession: 2 }), "not-found", "unknownSession", { session: 2 }],
  ])("needs a place in mended history (%#)", (request, code, reason, facts = {}) => {
    expect(givenTable(START, ...onA(feed(1), feed(1), revert())).suppose(request)).toEqual(
      E.left({ code, reason, ...facts }),
    );
  });

  it("stops at an entry of any character", () => {
    const history = [
      joins("dana"),
      at("a", hit(1, "lethal")),
      ...new Array(10).fill(at("dana", feed(1))),
      at("a", heal(1)),
    ];
    expect(told(whatIf(history, without(2, { until: "dana#11" })))).toBe("a2 left-out, a3 same");
  });

  it("puts an entry that was forgotten in a session at that session's end", () => {
    const history = [START, at("a", feed(1)), START, at("a", feed(1)), START, at("a", feed(1))];
    const [forgotten, next] = whatIf(history, instead(undefined, ignorePain(true), { forSession: 2 })).compared;
    expect(forgotten.entries[0].now).toMatchObject({
      session: 2,
      after: { entry: 4 },
      events: [{ belongs: { entry: 3, sessions: 2 } }],
    });
    expect(forgotten.place).toBeLessThan(next.place);
  });

  it("decides by the chronicle as it was just then", () => {
    const history = [marker(1), at("a", feed(1)), marker(2), setRules({ aggravatedBloodCost: 1 })];
    expect(whatIf(history, instead(2, spend(1))).compared[0].entries[0].now.events).toMatchObject([{ turn: "1" }]);
  });

  it("names an attacker in place of an entry that had none", () => {
    expect(told(whatIf(onA(feed(1)), instead(2, hit(1, "lethal", { attacker: "Bo" }))))).toBe("a2 changed");
  });

  it("gives the refusal that a later command would have met", () => {
    const { refusal } = whatIf(TORPOR, without(2)).compared[1];
    expect(refusal).toMatchObject({ code: "nothing-to-heal" });
  });

  it.each([
    ["the registration", instead(1, feed(1)), "GainBlood"],
    ["anything else as a registration", instead(2, { type: "RegisterCharacter" }), "RegisterCharacter"],
    ["a forgotten registration", after(1, { type: "RegisterCharacter" }), "RegisterCharacter"],
    ["a hit as a transfer to nobody", instead(2, give(1)), "TransferBlood"],
    ["a hit as a transfer to oneself", instead(2, give(1, "a")), "TransferBlood"],
    ["a transfer to a stranger", after(1, give(1, "d")), "TransferBlood"],
    ["a hit as a ruling on no case", instead(2, { type: "RuleOnOverflow", outcome: "dismiss" }), "RuleOnOverflow"],
  ])("cannot suppose %s", (_, request, type) => {
    expect(givenTable(...TORPOR).suppose(request)).toEqual(E.left({ code: "invalid", reason: "cannotStandIn", type }));
  });

  it.each([
    [hit(2, "lethal"), "b"],
    [hit(2, "lethal", { attacker: "Cy" }), "c"],
    [hit(2, "lethal", { attacker: "" }), undefined],
  ])("means by an attacker whom the entry meant, or else whoever goes by that name (%#)", (blow, meant) => {
    const table = givenTable()
      .when(at("a", hit(1, "lethal", { attacker: "Bo" })), { goesBy: () => "b" })
      .accepted();
    const [{ now }] = table.suppose(instead(2, blow), { goesBy: () => "c" }).right.compared[0].entries;
    expect([now.events[0].attackerCharacter, now.asked.attackerCharacter]).toEqual([meant, undefined]);
  });

  it("gives a forgotten entry its anchor, its session and its place among the settings", () => {
    const [
      {
        entries: [{ now }],
      },
    ] = whatIf([START, ...onA(feed(1), feed(1)), END], after(2, ignorePain(true))).compared;
    expect(now).toEqual({
      entry: 4,
      asked: ignorePain(true),
      events: [{ type: "PainIgnored", was: false, on: true, belongs: { entry: 2, sessions: 0 } }],
      session: 1,
      after: { character: "a", entry: 2 },
    });
  });
});

describe("a what-if over a night", () => {
  const ASLEEP = at("a", become("torpor"));

  it.each([
    ["who would have been awake", [ASLEEP, NIGHT], without(2), "a2 left-out, a* differs"],
    [
      "for each night",
      [ASLEEP, NIGHT, at("a", become("active")), NIGHT],
      without(2),
      "a2 left-out, a* differs, a3 same, a4 same",
    ],
    [
      "though nobody else was charged",
      [ASLEEP, { ...NIGHT, except: ["b", "c"] }],
      without(2),
      "a2 left-out, a* differs",
    ],
    [
      "though another's charge was taken back",
      [ASLEEP, NIGHT, at("b", revert())],
      without(2),
      "a2 left-out, a* differs",
    ],
    ["unless it came after the point at which to stop", [ASLEEP, NIGHT], without(2, { until: "a#2" }), "a2 left-out"],
    ["unless they were let off", [ASLEEP, { ...NIGHT, except: ["a"] }], without(2), "a2 left-out"],
    ["unless it was undone", [ASLEEP, NIGHT, UNDO], without(2), "a2 left-out"],
    ["unless their charge was taken back", [at("a", feed(1)), NIGHT, at("a", revert())], without(2), "a2 left-out"],
    ["unless they would have slept", [at("a", feed(1)), NIGHT], instead(2, become("torpor")), "a2 changed, a3 refused"],
    [
      "only once",
      [START, at("a", feed(1)), END, NIGHT, at("a", become("torpor", { forSession: 1 }))],
      without(4),
      "a4 left-out, a3 same",
    ],
  ])("charges one %s", (_, history, request, outcomes) => {
    expect(told(whatIf(history, request))).toBe(outcomes);
  });

  it("charges what was due then", () => {
    const { compared } = whatIf([START, ASLEEP, setRules({ wakingBloodCost: 2 }), NIGHT], without(2));
    expect(compared[1].entries[0].now).toMatchObject({
      events: [{ night: 1, points: 2 }],
      session: 1,
      after: { entry: 4 },
    });
  });
});

describe("a what-if over a transfer", () => {
  const FED = [at("b", lose(9)), at("a", give(3, "b", { harm: 1 })), at("b", spend(4, spread))];

  it.each([
    ["fewer points", FED, instead(2, give(1)), "a2+b3 changed, b4 refused"],
    ["the same taker by name", FED, instead(2, give(4, "b")), "a2+b3 changed, b4 same"],
    ["more points, from the taker's side", FED, instead(3, give(4), { character: "b" }), "a2+b3 changed, b4 same"],
    [
      "the same taker by name, from the taker's side",
      FED,
      instead(3, give(4, "b"), { character: "b" }),
      "a2+b3 changed, b4 same",
    ],
    [
      "the same transfer, and a harm that differs",
      [at("a", hit(7, "lethal")), ...FED],
      without(2),
      "a2 left-out, b2 same, a3+b3 differs, b4 same",
    ],
    ["another taker", FED, instead(2, give(1, "c")), "a2+c*+b3 changed, b4 refused"],
    ["something else", FED, instead(2, lose(1)), "a2+b3 changed, b4 refused"],
    ["none", FED, without(2), "a2+b3 left-out, b4 refused"],
    [
      "one in place of a loss",
      [...onB(lose(2)), ...onA(lose(1)), ...onB(feed(2))],
      instead(2, give(1, "b")),
      "a2+b* changed, b3 differs",
    ],
    ["a forgotten one", onA(feed(1)), after(2, give(1, "b")), "a*+b* changed"],
    [
      "a giver who could not",
      [at("a", feed(1)), ...FED],
      instead(2, lose(9)),
      "a2 changed, b2 same, a3+b3 refused, b4 refused",
    ],
    ["a change that does not reach it", [at("a", feed(1)), ...FED], without(2), "a2 left-out, a3 same"],
    [
      "one that was taken back and put back",
      [...FED.slice(0, 2), UNDO, { type: "RedoLatest" }],
      without(4),
      "a4+b5 left-out",
    ],
  ])("follows the blood, given %s", (_, history, request, outcomes) => {
    expect(told(whatIf(history, request))).toBe(outcomes);
  });

  it("harms only the giver", () => {
    const { entries } = whatIf(onA(feed(1)), after(2, give(1, "b", { harm: 2 }))).compared[0];
    expect(entries.map(({ now }) => now.asked.harm)).toEqual([2, undefined]);
  });

  it("lists no registration of one whom it reaches", () => {
    expect(told(whatIf([at("a", feed(1)), joins("d"), at("a", give(1, "d"))], instead(2, lose(10))))).toBe(
      "a2 changed, a3+d2 refused",
    );
  });
});

describe("a what-if of another registration", () => {
  const sheetAfter = (registered, fields) => {
    const found = whatIf([joins("d", registered)], { ...opening(fields), character: "d" });
    const { character } = found.ends.get("d").otherwise;
    return [found.compared.length, drawn(character), character.blood];
  };

  it.each([
    ["keeps a full pool full", {}, { generation: 8 }, [1, "", 15]],
    ["keeps any other pool", { blood: 4 }, { generation: 8 }, [1, "", 4]],
    ["keeps what a smaller pool can hold", { blood: 9 }, { bloodMax: 5 }, [1, "", 5]],
    ["takes the blood that it names", {}, { blood: 2 }, [1, "", 2]],
    ["keeps the wounds unless it names some", { track: { lethal: 2 } }, { npc: true }, [1, "LL", 10]],
    ["has fewer wounds", { track: { lethal: 2, bashing: 1 } }, { track: { lethal: 1 } }, [1, "L", 10]],
    ["has more wounds", { track: { lethal: 1 } }, { track: { lethal: 3, aggravated: 1 } }, [2, "ALLL", 10]],
    ["may be the same", {}, { generation: 13 }, [0, "", 10]],
  ])("%s", (_, registered, fields, sheet) => {
    expect(sheetAfter(registered, fields)).toEqual(sheet);
  });

  it.each([
    [{ blood: 11 }, { what: "blood", blood: 11, max: 10 }],
    [{ track: { lethal: 4, bashing: 4 } }, { what: "track", levels: 8, boxes: 7 }],
  ])("cannot open with %j", (fields, misfit) => {
    expect(givenTable().suppose(opening(fields))).toEqual(E.left({ code: "invalid", reason: "badOpening", misfit }));
  });

  it("makes up the difference with new entries", () => {
    const found = whatIf([], opening({ npc: true, track: { lethal: 1 } }));
    expect([told(found), found.compared.map(({ entries }) => entries[0].now.entry)]).toEqual([
      "a* changed, a* changed",
      [2, 3],
    ]);
  });

  it("decides the rest again", () => {
    expect(told(whatIf(onA(hit(1, "aggravated"), rest(1, "aggravated")), opening({ blood: 4 })))).toBe(
      "a* changed, a2 same, a3 refused",
    );
  });
});
