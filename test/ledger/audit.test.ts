import { describe, expect, it } from "vitest";
import { correct, feed, heal, hit, revert, rule, spend } from "../domain/vocabulary.ts";
import { on, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { everyRow, places } from "./reading.ts";
import { irena, madrid, madridOn, register } from "./setting.ts";

const on1999 = (day) => ({ occurredAt: `1999-01-${day}T12:00:00Z` });

const fight = async (store) => {
  const { ledger, another } = await madridOn(
    store,
    irena(hit(3, "lethal", { source: "Escopeta", attacker: "Rafael", ...on1999(10) })),
    ...on("rafael", hit(9, "bashing", { note: "Cayó del balcón, 100% muerto", ...on1999(15) })),
    { type: "StartSession" },
  );
  await play(await another({ actor: "Íñigo" }), ...on("irena", heal(1, on1999(20)), spend(1)));
  await play(ledger, ...on("rafael", rule(2, "upgrade", { reason: "a long fall" })), irena(revert()));
  return ledger;
};

describe.each(stores)("the audit on $name", (store) => {
  it("has a row for each entry, with the standing before and after", async () => {
    const { ledger } = await madridOn(
      store,
      ...on("irena", hit(4, "lethal"), heal(1, { id: "mend", note: "hm" }), revert()),
    );
    const standing = { bashing: 0, aggravated: 0, condition: "active" };
    expect((await ledger.audit("madrid", { character: "irena", entry: 3 })).rows).toMatchObject([
      {
        ...{
          name: "Irena",
          type: "SpendBloodToHeal",
          id: "mend",
          actor: "owner",
          session: 1,
          note: "hm",
          revertedBy: 4,
        },
        before: { ...standing, lethal: 4, level: "wounded", penalty: -2, blood: 10 },
        after: { ...standing, lethal: 3, level: "injured", penalty: -1, blood: 9 },
      },
    ]);
  });

  it("has a row for each level, credited to its hit", async () => {
    const history = on("ana", hit(7, "lethal"), rule(2, "upgrade"), heal(1), correct(4, feed(1)));
    const { ledger } = await madridOn(store, register("Ana", { track: { bashing: 1 } }), ...history);
    const rows = await everyRow(ledger, "levels");
    expect(rows.map(({ entry, kind, hit, bashing, lethal }) => [entry, kind, hit, bashing, lethal])).toEqual([
      [1, "opening", 1, 1, 0],
      ...Array(6).fill([2, "applied", 2, 0, 1]),
      [2, "overflowed", 2, 0, 0],
      [3, "upgraded", 2, -1, 1],
      [4, "healed", 2, 0, -1],
      [5, "reverted", 2, 0, 1],
    ]);
  });

  it("filters", async () => {
    const ledger = await fight(store);
    for (const [filter, expected] of [
      [{ character: "RAFAEL" }, "rafael#1 rafael#2 rafael#3"],
      [{ session: 1 }, "irena#2 rafael#2"],
      [{ actor: "Íñigo" }, "irena#3 irena#4"],
      [{ actor: "inigo" }, "irena#3 irena#4"],
      [{ actor: "OWNER", session: 2 }, "rafael#3 irena#5"],
      [{ command: "ApplyDamage" }, "irena#2 rafael#2"],
      [{ damage: "lethal", character: "irena" }, "irena#2 irena#3"],
      [{ damage: "bashing" }, "rafael#2 rafael#3"],
      [{ from: "1999-01-15T12:00:00Z", to: "1999-01-20T13:00+01:00" }, "rafael#2 irena#3"],
      [{ to: "1999-01-12" }, "irena#2"],
      [{ text: "BALCON" }, "rafael#2"],
      [{ text: "%" }, "rafael#2"],
      [{ text: "escopeta" }, "irena#2"],
      [{ text: "rafa" }, "rafael#1 irena#2 rafael#2 rafael#3"],
      [{ text: "celerity" }, "irena#4"],
      [{ text: "long fall" }, "rafael#3"],
      [{ text: "' OR 1 --" }, ""],
    ]) {
      expect([filter, places(await everyRow(ledger, "audit", filter)).join(" ")]).toEqual([filter, expected]);
    }
  });
});

it.each(["audit", "levels", "replay"])("pages %s both ways without a gap or a repeat", async (query) => {
  const ledger = await fight(stores[0]);
  for (const filter of [{}, { character: "irena" }, { session: 2 }, { damage: "lethal" }]) {
    const whole = (await ledger[query]("madrid", filter)).rows;
    expect(whole.length).toBeGreaterThan(2);
    for (const limit of [1, 2, whole.length]) {
      expect(await everyRow(ledger, query, { ...filter, limit })).toEqual(whole);
      expect(await everyRow(ledger, query, { ...filter, limit, order: "desc" })).toEqual(whole.toReversed());
    }
    expect((await ledger[query]("madrid", { ...filter, limit: whole.length })).next).toBeNull();
  }
});

it("keeps a cursor good across later writes and a rebuild", async () => {
  const { ledger } = await madrid(irena(feed(1)));
  const { next } = await ledger.audit("madrid", { limit: 2, order: "desc" });
  await play(ledger, irena(feed(1)));
  await ledger.rebuild();
  expect(places((await ledger.audit("madrid", { order: "desc", cursor: next })).rows)).toEqual(["irena#1"]);
});

it("refuses a filter that it cannot follow", async () => {
  const { ledger } = await madrid();
  const codeFor = (filter) => ledger.audit("madrid", filter).catch(({ code }) => code);
  for (const filter of [{ limit: 0 }, { limit: 1001 }, { cursor: "x" }, { from: "May" }, { who: "irena" }, null]) {
    expect(await codeFor(filter)).toBe("invalid");
  }
  for (const filter of [{ character: "nobody" }, { session: 2 }]) expect(await codeFor(filter)).toBe("not-found");
});
