import { expect, it } from "vitest";
import { become, change, give, hit, lose } from "../domain/vocabulary.ts";
import { register } from "../ledger/setting.ts";
import { on } from "../support/ledger.ts";
import { inMadrid } from "../support/seeded-cli.ts";

const THUGS = [1, 2, 3].map((number) => register(`Thug ${number}`, { kind: "mortal", npc: true }));

const struck = ({ entries }) => entries.map(({ character }) => character);

it("hits a pattern or a list as one action, however the shell passes the quotes", async () => {
  const vitae = await inMadrid(...THUGS, register("Vale, Ana"), ...on("thug-2", become("dead")));
  const strike = async (whom) => JSON.parse(await vitae.does(["hit", whom, "1", "b", "--json"]));
  expect(struck(await strike("thug*"))).toEqual(["thug-1", "thug-3"]);
  expect(struck(await strike("'thug*'"))).toEqual(["thug-1", "thug-3"]);
  expect((await strike("Vale, Ana")).sheet.character).toBe("vale-ana");
  expect(struck(await strike("ire,rafael,irena"))).toEqual(["irena", "rafael"]);
  expect(struck(await vitae.json("undo"))).toEqual(["irena", "rafael"]);
  expect(await vitae.run("hit irena,nobody* 1 b")).toMatchObject({ status: 1, out: "" });
});

it("corrects a transfer from the taker's side, and keeps its harm", async () => {
  const vitae = await inMadrid(...on("irena", lose(6)), ...on("rafael", give(3, "irena", { harm: 1 })));
  const { sheets } = await vitae.json("correct irena#3 feed 2");
  expect(sheets).toMatchObject([{ blood: { current: 6 } }, { blood: { current: 8 }, track: { lethal: 1 } }]);
});

it("shows a change of the house rules in the log, and to a program only when it asks", async () => {
  const vitae = await inMadrid();
  expect(await vitae.does("rules --aggravated 1 --as Someone --note x", "log")).toMatch(
    /Someone +House rules: 1 blood an aggravated level, 1 to wake \(before: 5 and 1\) "x"/,
  );
  expect((await vitae.json("log")).map(({ character }) => character)).toEqual(["irena", "rafael"]);
  expect((await vitae.json("log --chronicle-entries --limit 2")).map(({ type }) => type)).toEqual([
    "StartSession",
    "SetHouseRules",
  ]);
});

it("draws namesakes with their ids, and flags an empty pool", async () => {
  const vitae = await inMadrid(...on("rafael", change({ name: "Irena", willpower: 3 }), lose(10)));
  expect(await vitae.does("show")).toMatch(
    /^Irena \(irena\) .* blood 10\/10\nNPCs:\nIrena \(rafael\) .* blood 0\/10 +Willpower 3\/3 {2}no blood left\n$/,
  );
});

it("keeps a retired character on the drawn table while a ruling is due", async () => {
  const vitae = await inMadrid(...on("rafael", hit(8, "lethal"), change({ retired: true })));
  expect(await vitae.does("show")).toMatch(/Rafael .*1 open case; retired/);
  expect(await vitae.json("show")).toHaveLength(1);
});
