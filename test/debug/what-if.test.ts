import { describe, expect, it } from "vitest";
import { become, correct, feed, heal, hit, rule, spend } from "../domain/vocabulary.ts";
import { move, NIGHT, REDO, together, UNDO } from "../ledger/acting.ts";
import { storedEvents } from "../ledger/reading.ts";
import { play } from "../support/ledger.ts";
import { irena, madrid, rafael } from "./table.ts";

const WITHOUT = { without: true };

const ask = (ledger, place, change) => {
  const [character, entry] = place.split("#");
  return ledger.whatIf("madrid", { character, entry: Number(entry), ...(change.type ? { with: change } : change) });
};

const outcomes = ({ differences }) =>
  differences.map(({ character, entry, outcome }) => `${character}#${entry} ${outcome}`);

const endings = ({ sheets }) =>
  Object.fromEntries(
    sheets.map(({ character, otherwise: { track, blood } }) => [
      character,
      `${"A".repeat(track.aggravated)}${"L".repeat(track.lethal)}${"B".repeat(track.bashing)} ${blood.current}`.trim(),
    ]),
  );

it("shows the case that would not have opened, the ruling that would have been refused, and the end", async () => {
  const ledger = await madrid(...[hit(5, "lethal", { source: "axe" }), hit(3, "lethal"), rule(3, "torpor")].map(irena));
  const before = await storedEvents(ledger);
  const found = await ask(ledger, "irena#2", hit(1, "bashing"));
  expect(outcomes(found)).toEqual(["irena#2 changed", "irena#3 differs", "irena#4 refused"]);
  expect(found).toMatchObject({ commands: 2, differing: 3 });
  expect(found.differences[0].otherwise).toMatchObject([{ damage: "bashing", levels: 1, source: "axe" }]);
  expect(found.differences[2].refusal).toMatchObject({ code: "not-found", figures: { case: 3 } });
  expect(found.cases).toEqual([
    { character: "irena", case: 3, recorded: { damage: "lethal", levels: 1 }, otherwise: null },
  ]);
  expect(found.sheets[0].recorded).toEqual(await ledger.sheet("madrid", "irena"));
  expect(found.sheets[0].changes).toContainEqual({ field: "condition", from: "torpor", to: "active" });
  expect(endings(found)).toEqual({ irena: "LLLB 10" });
  expect(await storedEvents(ledger)).toEqual(before);
  expect(await ledger.refusals("madrid")).toEqual([]);
});

it("keeps later mends on the entries that they meant, though a night charges one more", async () => {
  const ledger = await madrid(
    irena(become("torpor")),
    NIGHT,
    ...[hit(1, "bashing"), hit(2, "lethal"), correct(3, hit(1, "aggravated"))].map(irena),
  );
  const found = await ask(ledger, "irena#2", WITHOUT);
  expect(outcomes(found)).toEqual(["irena#2 left-out", "irena#null differs"]);
  expect(endings(found)).toEqual({ irena: "ALL 9" });
});

it("lets the undo of what was never done take back nothing else", async () => {
  const ledger = await madrid(
    irena(hit(1, "aggravated")),
    irena(hit(2, "lethal")),
    UNDO,
    REDO,
    irena(correct(3, hit(1, "lethal"))),
  );
  const found = await ask(ledger, "irena#3", WITHOUT);
  expect(outcomes(found)).toEqual(["irena#3 left-out", "irena#4 moot", "irena#5 moot", "irena#6 moot"]);
  expect(endings(found)).toEqual({ irena: "A 10" });
});

it("carries a changed hit through its move, and undoes an action from before the point", async () => {
  const ledger = await madrid(rafael(hit(1, "bashing")), irena(hit(2, "lethal")), move("irena", "rafael"));
  expect(endings(await ask(ledger, "irena#2", hit(3, "aggravated")))).toEqual({ irena: "10", rafael: "AAAB 10" });
  expect(endings(await ask(ledger, "rafael#3", WITHOUT))).toEqual({ irena: "LL 10", rafael: "B 10" });
  await play(ledger, UNDO, UNDO, UNDO);
  expect(endings(await ask(ledger, "irena#2", hit(1, "lethal")))).toEqual({ irena: "10", rafael: "10" });
});

describe("in an action of several entries", () => {
  const transfer = rafael({ type: "TransferBlood", to: "irena", points: 3, harm: 1 });
  const thirsty = () =>
    madrid(irena(spend(5, { spread: true })), together(irena(hit(1, "bashing")), transfer, irena(heal(1))));

  it("changes one command of a group, and both halves of a transfer", async () => {
    const ledger = await thirsty();
    expect(endings(await ask(ledger, "irena#4", WITHOUT))).toEqual({ irena: "4", rafael: "10" });
    expect(endings(await ask(ledger, "irena#4", { type: "TransferBlood", points: 1 }))).toEqual({
      irena: "5",
      rafael: "L 9",
    });
  });

  it("refuses the rest of the group as one", async () => {
    const found = await ask(await thirsty(), "irena#3", WITHOUT);
    expect(outcomes(found)).toEqual(["irena#3 left-out", "rafael#2 refused", "irena#4 refused", "irena#5 refused"]);
  });

  it("leaves out one charge of a night, and not the night", async () => {
    const ledger = await madrid({ type: "RegisterCharacter", name: "Ana" }, NIGHT, NIGHT);
    expect(endings(await ask(ledger, "irena#2", WITHOUT))).toEqual({ irena: "9", ana: "8" });
  });
});

it("has no sheet for one who would never have been registered", async () => {
  const found = await ask(await madrid(irena(hit(1, "lethal"))), "irena#1", WITHOUT);
  expect(outcomes(found)).toEqual(["irena#1 left-out", "irena#2 refused"]);
  expect(found.sheets[0]).toMatchObject({ character: "irena", otherwise: null });
});

it("uses the house rules of the time, however long ago they were set, and stops where it is told", async () => {
  const turns = Array.from({ length: 40 }, (_, turn) => ({ type: "SetTurn", turn }));
  const ledger = await madrid({ type: "SetHouseRules", wakingBloodCost: 3 }, ...turns, irena(spend(1)), NIGHT);
  await play(ledger, { type: "EndSession" }, { type: "SetHouseRules", wakingBloodCost: 1 }, NIGHT);
  expect(endings(await ask(ledger, "irena#2", WITHOUT))).toEqual({ irena: "6" });
  expect(endings(await ask(ledger, "irena#2", { ...WITHOUT, until: "session:1" }))).toEqual({ irena: "7" });
});

it.each([
  ["irena#9", WITHOUT, "not-found"],
  ["nobody#1", WITHOUT, "not-found"],
  ["irena#2", {}, "invalid"],
  ["irena#2", { ...WITHOUT, with: feed(1) }, "invalid"],
  ["irena#2", { ...WITHOUT, until: "irena#1" }, "invalid"],
  ["irena#2", { type: "TransferBlood", points: 1 }, "invalid"],
])("refuses %s with %j", async (place, change, code) => {
  await expect(ask(await madrid(irena(hit(1, "lethal"))), place, change)).rejects.toMatchObject({ code });
});
