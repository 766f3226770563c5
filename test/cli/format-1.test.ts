import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { drawn } from "../ledger/reading.ts";
import { commandLine } from "../support/cli.ts";

const fixture = (name) => join(import.meta.dirname, "../fixtures/format-1", name);

it("plays Rafael's shot at Irena, a move, its undo and a redo on a format 1 folder, whose seals still verify", async () => {
  const vitae = commandLine({ VITAE_CHRONICLE: "madrid" });
  mkdirSync(vitae.data);
  copyFileSync(fixture("events.db"), join(vitae.data, "events.db"));
  const tracks = async () => {
    const sheets = await vitae.json("show");
    return ["irena", "rafael"].map((id) => drawn(sheets.find(({ character }) => character === id)));
  };
  expect(await tracks()).toEqual(["L", "ALBBB"]);

  const rolled = "exchange lethal irena --weapon-dice 4 --attack 2 --defence 1 --damage 3 --soak 2";
  expect(await vitae.does(rolled)).toContain("Result: 1 lethal");
  await vitae.does("hit irena 1 lethal --source pistol --attacker Rafael");
  expect(await tracks()).toEqual(["LL", "ALBBB"]);

  for (const [line, expected] of [
    ["move irena rafael", ["L", "ALLBBB"]],
    ["undo", ["LL", "ALBBB"]],
    ["redo", ["L", "ALLBBB"]],
    ["undo", ["LL", "ALBBB"]],
  ]) {
    expect(await vitae.does(line)).toContain("1 lethal (pistol)");
    expect(await tracks()).toEqual(expected);
  }
  expect(await vitae.json("heal irena 1")).toMatchObject({ sheet: { track: { lethal: 1 }, blood: { current: 7 } } });

  const [{ sessions }] = JSON.parse(readFileSync(fixture("expected.json"), "utf8"));
  const sealed = sessions.filter(({ seal }) => seal !== null);
  expect(sealed.map(({ number }) => number)).toEqual([1, 5]);
  for (const { number, seal } of [...sealed, { number: 6, ...(await vitae.json("session end")) }]) {
    expect(await vitae.does(`verify --seal ${seal}`)).toContain(`session ${number} of madrid`);
  }
});
