import * as E from "fp-ts/lib/Either.js";
import { describe, expect, it } from "vitest";
import { Sheet } from "../../domain/character/sheet.ts";
import { Character, UNREGISTERED } from "../../domain/character/state.ts";
import { Asked, Command, Correction, GroupMember, StepCommand, Supposed } from "../../domain/commands.ts";
import { CharacterEvent, ChronicleEvent } from "../../domain/events.ts";
import { decodeCommand } from "../../domain/index.ts";
import { DicePool, ExchangeInput } from "../../domain/table-aids.ts";
import { PlacesErased } from "../../domain/erasure.ts";
import { Opponent } from "../../domain/character/rough.ts";
import { given } from "./scenario.ts";
import { correct, hit, spend, status, vampire } from "./vocabulary.ts";

// Commands are public and events are stored, so both lists may grow and never shrink.

const signature = ({ properties, required }, omitted = []) =>
  Object.keys(properties)
    .filter((field) => field !== "type" && !omitted.includes(field))
    .map((field) => (required.includes(field) ? field : `${field}?`))
    .join(" ");

const signatures = (union, omitted = []) =>
  Object.fromEntries(union.schema.oneOf.map((member) => [member.properties.type.enum[0], signature(member, omitted)]));

describe("commands", () => {
  const ON_ANY = ["id", "note", "secret", "occurredAt", "meta"];
  const ON_CHARACTER = ["expectedEntry", "forSession"];
  const PROFILE = "kind? generation? bloodMax? bloodPerTurn? bloodReserve? npc? seen? willpower? boxes?";
  const CORRECTABLE = {
    ApplyDamage: "damage levels source? attacker? turn?",
    SpendBloodToHeal: "points turn? spread? override?",
    SpendBlood: "points purpose turn? spread? override?",
    GainBlood: "points source?",
    GrantRecovery: "damage levels reason blood?",
    LoseBlood: "points reason",
    SpendWillpower: "points purpose?",
    RegainWillpower: "points purpose?",
  };

  it("have these fields", () => {
    expect(signatures(Command, [...ON_ANY, ...ON_CHARACTER])).toEqual({
      CreateChronicle: "name chronicle?",
      SetHouseRules: "chronicle aggravatedBloodCost? wakingBloodCost? privateSheets?",
      StartSession: "chronicle number? title?",
      EndSession: "chronicle",
      CloseChronicle: "chronicle",
      ReopenChronicle: "chronicle",
      StartNight: "chronicle nights? except? hunting?",
      SetTurn: "chronicle turn expectedTurn? title? sameFight?",
      SetStatus: "chronicle character status on turns? reason?",
      TransferBlood: "chronicle character to points harm? source?",
      UndoLatest: "chronicle reason? expectedAction? mine?",
      RedoLatest: "chronicle reason? expectedAction?",
      Retcon: "chronicle character entry? with? without? after? until? mended? reason? expectedAction?",
      RecordTogether: "chronicle commands",
      ReinstateEntry: "chronicle character entry? reason?",
      RegisterCharacter: `chronicle name character? ${PROFILE} blood? track?`,
      ChangeCharacter: `chronicle character name? ${PROFILE} retired? spill?`,
      ...Object.fromEntries(Object.entries(CORRECTABLE).map(([type, own]) => [type, `chronicle character ${own}`])),
      RuleOnOverflow: "chronicle character case outcome reason?",
      SetCondition: "chronicle character condition reason?",
      IgnorePain: "chronicle character on reason?",
      RevertEntry: "chronicle character entry? reason?",
      CorrectEntry: "chronicle character entry with reason? keep?",
      MoveHit: "chronicle character to entry? reason?",
    });
    expect(signatures(Correction)).toEqual({ ...CORRECTABLE, TransferBlood: "points to? harm? source?" });
  });

  it("share these", () => {
    for (const { properties } of Command.schema.oneOf) {
      const shared = [...ON_ANY, ...ON_CHARACTER].filter((field) => field in properties);
      expect(shared).toEqual(properties.character ? [...ON_ANY, ...ON_CHARACTER] : ON_ANY);
    }
  });

  it("keep their own fields in a group, in a what-if and as orders", () => {
    const [sent, members, supposed] = [Command, GroupMember, Supposed].map((union) =>
      signatures(union, [...ON_ANY, ...ON_CHARACTER, "chronicle"]),
    );
    expect(sent).toMatchObject(members);
    expect(members).toMatchObject({
      MoveHit: "character to entry? reason?",
      RegisterCharacter: sent.RegisterCharacter,
    });
    expect(supposed).toMatchObject({ ...CORRECTABLE, RegisterCharacter: `name? ${PROFILE} blood? track?` });
    expect(signatures(Asked)).toEqual({ ...supposed, PayWakingCost: "night due hunting?" });
    expect(signatures(StepCommand).RegisterCharacter).toMatch(/^name character kind\?/);
  });

  const addressed = (command) => ({ chronicle: "madrid", character: "irena", ...command });

  it.each([
    hit(1000, "aggravated", { id: "a", note: "n".repeat(4000), occurredAt: "2024-03-01T21:30", forSession: 0 }),
    ...["2024-03-01 21:30", "2024-03-01T21:30:00.123456789+0100", "2024-03-01 21:30-05:00"].map((occurredAt) =>
      hit(1, "lethal", { occurredAt }),
    ),
    vampire({
      name: "n".repeat(200),
      kind: "ghoul",
      generation: 4,
      boxes: { bruised: 30, hurt: 0 },
      track: { lethal: 0 },
    }),
    correct(2, spend(1, { turn: "" })),
    ...["active", "torpor", "dead"].map((condition) => ({ type: "SetCondition", condition })),
  ])("decode to themselves (%#)", (command) => {
    expect(decodeCommand(addressed(command))).toEqual(E.right(addressed(command)));
  });

  it.each([
    ["levels", "wrong", hit(0, "lethal")],
    ["levels", "wrong", hit(1001, "lethal")],
    ["damage", "wrong", hit(1, "fire")],
    ["sorce", "unknown", hit(1, "lethal", { sorce: "club" })],
    ["movedFrom", "unknown", hit(1, "lethal", { movedFrom: { character: "ines", entry: 2 } })],
    ["note", "wrong", hit(1, "lethal", { note: "n".repeat(4001) })],
    ["override", "wrong", spend(1, { override: " " })],
    ["name", "wrong", vampire({ name: "n".repeat(201) })],
    ["generation", "wrong", vampire({ generation: 3 })],
    ["generation", "wrong", vampire({ generation: 17 })],
    ["boxes.incapacitated", "wrong", vampire({ boxes: { incapacitated: 0 } })],
    ["track.lethal", "wrong", vampire({ track: { lethal: -1 } })],
    ["with.character", "unknown", correct(2, hit(1, "lethal", { character: "ines" }))],
    ["with.type", "wrong", correct(2, { type: "IgnorePain", on: true })],
    ["type", "wrong", { type: "PayWakingCost", night: 1, due: 1 }],
  ])("are invalid where %s is %s (%#)", (path, problem, command) => {
    expect(decodeCommand(addressed(command))).toMatchObject(
      E.left({ code: "invalid", reason: "malformed", faults: [{ path: path.split("."), problem }] }),
    );
  });
});

describe("events", () => {
  it("of a character have these fields", () => {
    expect(signatures(CharacterEvent)).toEqual({
      CharacterRegistered:
        "name kind generation bloodMax bloodPerTurn bloodReserve boxes npc retired blood track willpower? seen?",
      CharacterChanged: "from to willpower? blood?",
      DamageApplied: "damage levels hit source? attacker? attackerCharacter? movedFrom? turn?",
      OverflowReferred: "case damage levels",
      OverflowRuled: "case damage levels outcome dropped reason?",
      LevelsUpgraded: "damage hit replaced",
      LevelsHealed: "healed reason?",
      BloodSpent: "points purpose tally perTurn? turn? spread? override? uncounted?",
      BloodGained: "points surplus source? takenFrom?",
      BloodLost: "points drawn reason? givenTo?",
      WillpowerSpent: "points purpose?",
      WillpowerRegained: "points surplus purpose?",
      StatusSet: "status was on turns? due? reason? overridden? belongs?",
      WakingPaid: "night due points hunting?",
      ConditionSet: "from to reason? overridden? belongs?",
      PainIgnored: "was on reason? overridden? belongs?",
      EntryReverted:
        "entry removed restored blood tally? withdrawnCase? reopenedCase? condition? ignoringPain? status? willpower? profile? reason? movedTo? returned?",
      EntryReinstated: "entry origin reason? changed?",
      ShortfallRemoved: "entry removed",
    });
  });

  it("hold the place of a forgotten setting, and the places of an erasure", () => {
    expect(CharacterEvent.is({ type: "PainIgnored", was: false, on: true, belongs: { entry: 2, sessions: 1 } })).toBe(
      true,
    );
    expect([PlacesErased.schema.title, signature(PlacesErased.schema.properties.places.items)]).toEqual([
      "PlacesErased",
      "stream revision digests? paths? left?",
    ]);
  });

  it("of a chronicle have these fields", () => {
    expect(signatures(ChronicleEvent)).toEqual({
      ChronicleCreated: "name houseRules",
      ChronicleClosed: "",
      ChronicleReopened: "",
      HouseRulesSet: "houseRules",
      TextErased: "standIn character? entry?",
      SessionStarted: "number title?",
      SessionEnded: "number heads digest",
      NightStarted: "night nights due except hunting?",
      TurnSet: "turn title? sameFight?",
      NightResumed: "night",
      NightCompleted: "night",
    });
  });
});

describe("the other shapes", () => {
  it("fit a character in the thick of a fight", () => {
    const moved = hit(9, "lethal", { movedFrom: { character: "ines", entry: 2 } });
    const { character, sheet, entries } = given(
      vampire({ willpower: 3, seen: true }),
      spend(1, { turn: "1" }),
      { ...status("blind"), turns: 2 },
      moved,
    );
    expect([UNREGISTERED, character].flatMap((state) => Character.faults(state, []))).toEqual([]);
    expect(entries.flat().flatMap((event) => CharacterEvent.faults(event, []))).toEqual([]);
    expect(Sheet.faults(sheet, [])).toEqual([]);
  });

  it("keep their names in the OpenAPI document", () => {
    const titles = [Command, CharacterEvent, ChronicleEvent, Sheet, DicePool, Supposed, GroupMember, Opponent].map(
      ({ schema }) => schema.title,
    );
    expect(titles).toEqual([
      "Command",
      "CharacterEvent",
      "ChronicleEvent",
      "Sheet",
      "DicePool",
      "Supposed",
      "GroupMember",
      "Opponent",
    ]);
  });

  it("ask an exchange for its damage type and attack alone", () => {
    expect(signature(ExchangeInput.schema)).toBe("damage attack defence? damageRolled? soak? weaponDice? halve? kind?");
  });
});
