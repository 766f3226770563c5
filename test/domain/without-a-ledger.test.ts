import { describe, expect, it } from "vitest";
import {
  applyEntry,
  decide,
  decideChronicle,
  decodeCommand,
  DEFAULT_HOUSE_RULES,
  sheetOf,
  UNCREATED,
  UNREGISTERED,
} from "../../domain/index.ts";
import { become, ghoul, heal, hit, revert, vampire } from "./vocabulary.ts";

const ADDRESS = { chronicle: "madrid", character: "irena" };

const eventsOf = (command, character, past?) =>
  decide(decodeCommand({ ...ADDRESS, ...command }).right, character, {
    session: null,
    houseRules: DEFAULT_HOUSE_RULES,
    past,
  }).right;

const after = (...commands) =>
  commands.reduce((character, command) => applyEntry(character, eventsOf(command, character)), UNREGISTERED);

describe("the rules without a ledger", () => {
  it("revert an entry for a caller who tracks no heirs", () => {
    const hurt = after(vampire(), hit(2, "lethal"));
    const events = eventsOf(heal(1), hurt);
    const healed = applyEntry(hurt, events);
    const undone = applyEntry(
      healed,
      eventsOf(revert(3), healed, { entry: 3, events, revertedBy: null, ruledBy: null }),
    );
    expect(sheetOf(ADDRESS, undone)).toEqual({ ...sheetOf(ADDRESS, hurt), entry: 4 });
  });

  it.each([
    [decide, { type: "MoveHit", character: "irena", to: "ana" }],
    [decide, { type: "TransferBlood", character: "irena", to: "ana", points: 1 }],
    [decide, { type: "StartNight" }],
    [decideChronicle, { type: "UndoLatest" }],
    [decideChronicle, { type: "RecordTogether", commands: [] }],
    [decideChronicle, { ...hit(1, "lethal"), character: "irena" }],
  ])("refuse a command that is not one aggregate's (%#)", (decider, sent) => {
    const state = decider === decide ? after(vampire(), hit(1, "lethal")) : { ...UNCREATED, entry: 1 };
    const decision = decider(decodeCommand({ chronicle: "madrid", ...sent }).right, state, {});
    expect(decision.left).toEqual({ code: "invalid", reason: "needsPlan", type: sent.type });
  });

  it("revert a setting to its default for a caller who tracks no other", () => {
    const events = eventsOf(become("dead"), after(vampire()));
    const past = { entry: 2, events, revertedBy: null, ruledBy: null };
    expect(eventsOf(revert(2), after(vampire(), become("dead")), past)).toMatchObject([{ condition: "active" }]);
  });

  it("leave a former ghoul no pool", () => {
    const { profile } = after(ghoul({ blood: 0 }), { type: "ChangeCharacter", kind: "mortal" });
    expect(profile).toMatchObject({ kind: "mortal", bloodMax: 0, bloodPerTurn: 0, bloodReserve: 0 });
  });
});
