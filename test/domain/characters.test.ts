import { describe, it } from "vitest";
import { given } from "./scenario.ts";
import {
  become,
  change,
  feed,
  ghoul,
  heal,
  hit,
  ignorePain,
  mortal,
  rest,
  revert,
  rule,
  spend,
  vampire,
} from "./vocabulary.ts";

const ONE_EACH = { bruised: 1, hurt: 1, injured: 1, wounded: 1, mauled: 1, crippled: 1, incapacitated: 1 };

describe("registering", () => {
  it("makes an unhurt vampire of generation 13 with a full pool", () => {
    given()
      .when(vampire({ name: " Irena " }))
      .expectEvents({
        type: "CharacterRegistered",
        name: "Irena",
        kind: "vampire",
        generation: 13,
        bloodMax: 10,
        bloodPerTurn: 1,
        bloodReserve: 0,
        boxes: ONE_EACH,
        npc: false,
        retired: false,
        blood: 10,
        track: { bashing: 0, lethal: 0, aggravated: 0 },
      });
  });

  it.each([
    [4, 50, 10, 0],
    [5, 40, 8, 0],
    [6, 30, 6, 0],
    [7, 20, 4, 0],
    [8, 15, 3, 0],
    [9, 14, 2, 0],
    [10, 13, 1, 0],
    [11, 12, 1, 0],
    [12, 11, 1, 0],
    [13, 10, 1, 0],
    [14, 10, 1, 2],
    [15, 10, 1, 4],
    [16, 10, 1, 6],
  ])("gives generation %i a pool of %i, %i a turn and a reserve of %i", (generation, max, perTurn, reserve) => {
    given(vampire({ generation })).expectSheet({ generation, blood: { current: max, max, perTurn, reserve } });
  });

  it("lets the table set each figure, zero included", () => {
    given(vampire({ generation: 15, blood: 0, bloodMax: 8, bloodPerTurn: 2, bloodReserve: 0, npc: true })).expectSheet({
      npc: true,
      blood: { current: 0, max: 8, perTurn: 2, reserve: 0 },
    });
  });

  it("gives a ghoul one point and a mortal no pool, and neither a generation", () => {
    given(ghoul()).expectSheet({ generation: null, blood: { current: 1, max: 1, perTurn: 1, reserve: 0 } });
    given(ghoul({ bloodMax: 3 })).expectBlood(3);
    given(mortal()).expectSheet({ kind: "mortal", generation: null, blood: null });
  });

  it("credits an opening balance to the registration", () => {
    given(vampire({ track: { bashing: 1, lethal: 2, aggravated: 1 } })).expectBoxes("A1 L1 L1 B1");
  });

  it.each([
    ["ghoul", "generation"],
    ["mortal", "generation"],
    ["mortal", "bloodMax"],
    ["mortal", "bloodPerTurn"],
    ["mortal", "bloodReserve"],
  ])("refuses a %s with a %s", (kind, field) => {
    given()
      .when(vampire({ kind, [field]: 9 }))
      .expectRefusal("invalid", "notOfThisKind", { kind, field });
  });

  it.each([
    [{ blood: 11 }, { what: "blood", blood: 11, max: 10 }],
    [
      { kind: "mortal", blood: 1 },
      { what: "blood", blood: 1, max: 0 },
    ],
    [{ bloodReserve: 11 }, { what: "reserve", reserve: 11, max: 10 }],
    [{ track: { lethal: 4, bashing: 4 } }, { what: "track", levels: 8, boxes: 7 }],
    [{ boxes: { bruised: 25 } }, { what: "boxes", boxes: 31, limit: 30 }],
  ])("refuses to open with %j", (fields, misfit) => {
    given().when(vampire(fields)).expectRefusal("invalid", "badOpening", { misfit });
  });

  it("accepts an opening at every bound", () => {
    given(vampire({ boxes: { bruised: 24 }, track: { lethal: 30 }, bloodReserve: 10 })).expectSheet({
      track: { lethal: 30 },
      incapacitated: true,
    });
  });

  it("happens once, and before anything else", () => {
    given(vampire())
      .when(mortal({ name: "IRENA" }))
      .expectRefusal("already-exists", "characterExists", { name: "Irena" });
    given().when(hit(1, "lethal")).expectRefusal("not-found", "unknownCharacter");
  });
});

describe("changing a character", () => {
  it("records only what differs", () => {
    given(vampire({ bloodMax: 12, npc: true }))
      .when(change({ name: "Irena Vidal", generation: 13, retired: true }))
      .expectEvents({
        type: "CharacterChanged",
        from: { name: "Irena", retired: false },
        to: { name: "Irena Vidal", retired: true },
      })
      .expectSheet({ name: "Irena Vidal", retired: true, npc: true, blood: { max: 12 } });
  });

  it("brings a new generation's three figures, unless they are given, and no blood", () => {
    const thin = given(vampire({ generation: 14, bloodPerTurn: 2 }));
    thin.and(change({ generation: 8 })).expectSheet({ blood: { current: 10, max: 15, perTurn: 3, reserve: 0 } });
    thin.and(change({ generation: 8, bloodMax: 11 })).expectSheet({ blood: { max: 11, perTurn: 3 } });
    thin.and(change({ npc: true })).expectSheet({ generation: 14, blood: { perTurn: 2, reserve: 2 } });
  });

  it("embraces a mortal, who keeps the wounds and has yet to feed", () => {
    given(mortal(), hit(2, "lethal"), change({ kind: "vampire" }))
      .expectSheet({ kind: "vampire", generation: 13, blood: { current: 0, max: 10 } })
      .expectBoxes("L2 L2");
    given(mortal(), change({ kind: "ghoul" })).expectSheet({ blood: { current: 0, max: 1 } });
  });

  it("changes only the given levels inside boxes", () => {
    given(vampire({ boxes: { bruised: 2 } }))
      .when(change({ boxes: { hurt: 3 } }))
      .expectEvents({
        type: "CharacterChanged",
        from: { boxes: { ...ONE_EACH, bruised: 2 } },
        to: { boxes: { ...ONE_EACH, bruised: 2, hurt: 3 } },
      });
  });

  it.each([
    [
      "damage",
      [vampire({ boxes: { bruised: 2 } }), hit(8, "lethal")],
      { boxes: { bruised: 1 } },
      { what: "track", levels: 8, boxes: 7 },
    ],
    ["blood", [vampire({ generation: 8 })], { generation: 13 }, { what: "blood", blood: 15, max: 10 }],
    ["torpor", [vampire({ blood: 0 }), become("torpor")], { kind: "ghoul" }, { what: "torpor" }],
  ])("is refused where today's %s would not fit", (_, history, fields, misfit) => {
    given(...history)
      .when(change(fields))
      .expectRefusal("not-allowed", "wouldNotFit", { misfit });
  });

  it("needs a field, and one that suits the kind", () => {
    given(vampire())
      .when(change({ note: "nothing", name: undefined }))
      .expectRefusal("invalid", "nothingGiven");
    given(ghoul())
      .when(change({ generation: 9 }))
      .expectRefusal("invalid", "notOfThisKind", { kind: "ghoul", field: "generation" });
  });
});

describe("conditions", () => {
  it("are set by the Storyteller, in any direction", () => {
    given(vampire(), become("dead"))
      .expectSheet({ condition: "dead", canAct: false, incapacitated: false })
      .when(become("torpor", { reason: "staked" }))
      .expectEvents({ type: "ConditionSet", from: "dead", to: "torpor", reason: "staked" })
      .expectSheet({ condition: "torpor", canAct: false })
      .and(become("active"))
      .expectSheet({ canAct: true });
  });

  it("keep torpor for vampires", () => {
    given(ghoul())
      .when(become("torpor"))
      .expectRefusal("not-allowed", "wouldNotFit", { misfit: { what: "torpor" } });
  });

  it.each([hit(1, "lethal"), heal(1), spend(1, { override: "a last act" }), feed(1), rest(1, "lethal")])(
    "keep $type from the dead",
    (command) => {
      given(vampire(), hit(1, "lethal"), become("dead"))
        .when(command)
        .expectRefusal("character-dead", "dead", { name: "Irena" });
    },
  );

  it("leave rulings, reversals and changes open to the dead", () => {
    given(
      vampire(),
      hit(7, "lethal"),
      hit(1, "lethal"),
      become("dead"),
      rule(3, "dismiss"),
      revert(2),
      change({ retired: true }),
    ).expectSheet({ condition: "dead", retired: true, level: null, openCases: [] });
  });
});

describe("ignoring pain", () => {
  it("lifts the effective penalty until it is switched off", () => {
    given(vampire(), hit(4, "lethal"))
      .when(ignorePain(true, { reason: "frenzy" }))
      .expectEvents({ type: "PainIgnored", was: false, on: true, reason: "frenzy" })
      .and(hit(2, "lethal"))
      .expectSheet({ penalty: -5, effectivePenalty: 0, ignoringPain: true })
      .and(ignorePain(false))
      .expectSheet({ penalty: -5, effectivePenalty: -5, ignoringPain: false });
  });

  it("does not raise the incapacitated", () => {
    given(vampire(), ignorePain(true), hit(7, "bashing")).expectSheet({ effectivePenalty: null, canAct: false });
  });
});

describe("expectedEntry", () => {
  it("has to be the latest entry", () => {
    const hurt = given(vampire({ expectedEntry: 0 }), hit(1, "lethal", { expectedEntry: 1 }));
    for (const expected of [0, 1, 3]) {
      hurt.when(heal(1, { expectedEntry: expected })).expectRefusal("conflict", "staleEntry", { expected, latest: 2 });
    }
  });
});
