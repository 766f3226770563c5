import { describe, expect, it } from "vitest";
import { applyEntry, decide, decodeCommand, DEFAULT_HOUSE_RULES, sheetOf, UNREGISTERED } from "../../domain/index.ts";
import { ghoul, heal, hit, revert, vampire } from "./vocabulary.ts";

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

  it("leave a former ghoul no pool", () => {
    const { profile } = after(ghoul({ blood: 0 }), { type: "ChangeCharacter", kind: "mortal" });
    expect(profile).toMatchObject({ kind: "mortal", bloodMax: 0, bloodPerTurn: 0, bloodReserve: 0 });
  });
});
