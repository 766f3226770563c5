import { expect, it } from "vitest";
import { idOf } from "../../domain/ids.ts";
import { change, correct, heal, hit } from "../domain/vocabulary.ts";
import { on, play } from "../support/ledger.ts";
import { everyRow } from "./reading.ts";
import { irena, madrid, register } from "./setting.ts";

const by = (attacker) => irena(hit(1, "bashing", { attacker }));
const player = (ledger, name) => ledger.as({ name, role: "player", chronicle: "madrid", characters: ["irena"] });
const CAST = [register("Sheriff Montoya", { npc: true }), register("Zealot 1", { npc: true }), register("Ana Montoya")];

const exported = async (reader, table) => {
  const rows = [];
  for await (const page of (await reader.export("madrid", table)).pages) rows.push(...page);
  return rows;
};

/** Every view that can show an attacker. */
const seenBy = async (reader) => [
  await everyRow(reader, "audit"),
  await everyRow(reader, "replay"),
  await reader.boxes("madrid", "irena"),
  await reader.stats("madrid", "attackers"),
  await reader.stats("madrid", "attackers", { from: "2000-01-01" }),
  await exported(reader, "entries"),
  await exported(reader, "levels"),
];

it.each([
  ["Montoya", false],
  ["the Sheriff", false],
  ["Zealot 1 and Zealot 2", false],
  ["SHÉRIFF's hound", false],
  ["the night porter", true],
  ["Thug 1", true],
  ["Ana Montoya", true],
])("shows the attacker %s to a player: %s", async (attacker, shown) => {
  const { ledger } = await madrid(...CAST, by(attacker));
  const marta = player(ledger, "Marta");
  const tells = (view) => JSON.stringify(view).includes(`"attacker":"${attacker}"`);
  expect((await seenBy(marta)).map(tells)).toEqual(Array(7).fill(shown));
  expect((await seenBy(ledger)).map(tells)).toEqual(Array(7).fill(true));
  const found = await everyRow(marta, "audit", { text: attacker, character: "irena" });
  expect(found).toHaveLength(Number(shown));
});

it.each(["Montoya", "Sheriff Montoya"])(
  "gives a player who types %s no way to tell it from a stranger",
  async (guess) => {
    const views = async (attacker) => {
      const { ledger } = await madrid(...CAST, by("Montoya"), by("Sheriff Montoya"));
      const marta = player(ledger, "Marta");
      await play(marta, by(attacker), irena(heal(1)), irena(heal(1)), irena(heal(1)));
      await play(marta, by(attacker));
      expect(JSON.stringify(await seenBy(player(ledger, "Beto"))).includes(`"attacker":"${attacker}"`)).toBe(
        attacker !== guess,
      );
      const found = (await everyRow(marta, "audit", { text: attacker, character: "irena" })).length;
      const told = JSON.stringify(await seenBy(marta)).match(/"(attacker\w*|hits)":("[^"]*"|\w+)/g);
      return [found, told.map((field) => field.replace(attacker, "?").replace(idOf(attacker), "?"))];
    };
    expect(await views(guess)).toEqual(await views("Nobody Known"));
  },
);

it("keeps the credit with whoever had the name then, through a correction and a move", async () => {
  const { ledger } = await madrid(register("Ana"), register("Beto"), ...on("ana", change({ name: "Lucita" })));
  await play(ledger, ...on("beto", change({ name: "Ana" })));
  await ledger.table("madrid");
  await play(ledger, by("Ana"), ...on("beto", change({ name: "Beto" })), ...on("ana", change({ name: "Ana" })));
  await play(ledger, irena({ ...correct(2, hit(2, "lethal")), keep: true }), irena({ type: "MoveHit", to: "rafael" }));
  expect(await ledger.stats("madrid", "attackers")).toMatchObject([{ attackerCharacter: "beto", levels: 2 }]);
  expect(await ledger.verify({ redecide: true })).toMatchObject({ ok: true });
});
