import { expect, it } from "vitest";
import { hit } from "../domain/vocabulary.ts";
import { commandLine } from "../support/cli.ts";
import { on } from "../support/ledger.ts";
import { inMadrid } from "../support/seeded-cli.ts";

it("works Rafael's pistol shot at Irena, records it, and reads it back", async () => {
  const vitae = commandLine();
  await vitae.does("create Madrid", "add Irena");
  const rolled = "exchange lethal irena --weapon-dice 4 --attack 2 --defence 1 --damage 3 --soak 2";
  expect(await vitae.does(rolled)).toContain("Result: 1 lethal\nNothing is recorded.");
  expect(await vitae.does("hit irena 1 lethal --source pistol --attacker Rafael")).toBe(
    "Irena #2  took 1 lethal (pistol) from Rafael\n[X][ ][ ][ ][ ][ ][ ]  Bruised, penalty 0  blood 10/10\n",
  );
  expect(await vitae.does("show irena")).toMatch(/\[X\] Bruised +0 {2}#2 {2}pistol, Rafael {2}owner, \d{4}-/);
  expect(await vitae.json("log --levels")).toMatchObject([{ kind: "applied", damage: "lethal", hit: 2 }]);
  expect(await vitae.json(`${rolled} --apply`)).toMatchObject({ sheet: { level: "hurt" } });
});

it("draws each type's mark, and takes a prefix of a name, Spanish types and either order", async () => {
  const vitae = await inMadrid();
  expect(await vitae.does("hit IRE 2 contundentes", "hit ir letal 1", "hit i 1 a")).toContain(
    "[*][X][/][/][ ][ ][ ]  Wounded, penalty -2  blood 10/10",
  );
  expect(await vitae.does("pool 6 ire --modifier darkness=-1")).toBe("6 - 1 (darkness) - 2 (penalty) = 3 dice\n");
});

it("has a short form for every other command on a character", async () => {
  const vitae = await inMadrid(...on("irena", hit(1, "aggravated"), hit(4, "lethal")));
  await vitae.does(
    "heal irena 2 --spread",
    "spend irena 1 Blood Buff --turn 3 --note 'up the stairs' --as Sara",
    "feed irena 2 --source herd",
    "recover irena 1 aggravated a day of rest",
    "ignore-pain irena",
    "change irena --generation 8 --box bruised=2",
    "condition irena letargo --when '2026-03-01 22:30+0100'",
  );
  expect(await vitae.json("show irena")).toMatchObject({
    ...{ track: { lethal: 2, aggravated: 0, boxes: { length: 8 } }, blood: { current: 4, max: 15 } },
    ...{ ignoringPain: true, condition: "torpor" },
  });
  expect(await vitae.json("log --actor sara --command spend")).toMatchObject([
    { note: "up the stairs", command: { purpose: "Blood Buff", turn: "3" } },
  ]);
  expect(await vitae.does("log --command change --lang es")).toContain(
    "generación 8, reserva de 15, sangre por turno 3, casillas 8",
  );
  expect(await vitae.json("log --to 2026-03-01")).toMatchObject([
    { type: "SetCondition", occurredAt: "2026-03-01T21:30:00.000Z" },
  ]);
});

it("lists an overflow's outcomes, and rules on the only open case without its number", async () => {
  const vitae = await inMadrid(...on("irena", hit(7, "bashing")));
  const drawn = await vitae.does("hit irena 2 aggravated");
  expect(drawn).toContain("Case 3 is open: 2 aggravated past the last box.");
  expect(drawn).toContain("upgrade  **/////");
  expect(await vitae.does("rule irena agravar")).toContain("[*][*][/][/][/][/][/]  Incapacitated, cannot act");
  expect(await vitae.run("rule irena dismiss")).toMatchObject({
    status: 1,
    err: expect.stringContaining("no open case"),
  });
});

it("makes six foes with fresh ids, and retires several in one call", async () => {
  const vitae = await inMadrid();
  await vitae.does("add thug --mortal --npc --count 6", "retire 'thug*'", "add thug --mortal --npc --count 2");
  const present = async () => (await vitae.json("show")).map(({ character }) => character);
  expect(await present()).toEqual(["irena", "rafael", "thug-7", "thug-8"]);
  expect((await vitae.run("hit thug 1 lethal")).err).toContain("could be thug-7, thug-8");
  await vitae.does("retire raf thug-7");
  expect(await present()).toEqual(["irena", "thug-8"]);
  await vitae.does("retire --npcs");
  expect(await present()).toEqual(["irena"]);
});

it("runs sessions, house rules and nights", async () => {
  const vitae = await inMadrid(
    { type: "RegisterCharacter", name: "Tomás", blood: 1 },
    { type: "RegisterCharacter", name: "Vera" },
  );
  await vitae.does("rules --waking 2");
  expect(await vitae.does("night --except ver")).toMatch(
    /Irena #2 +paid 2 blood to wake +blood 8\/10\nTomás #2 +paid only 1 of 2/,
  );
  expect(await vitae.does("undo")).toMatch(/Irena #3 +took back #2: paid 2 blood[^]*Tomás #3 +took back #2/);
  const seal = /Seal: (\w{64})/.exec(await vitae.does("session start The Prado"))[1];
  expect(await vitae.json("session")).toMatchObject([
    { number: 1, seal },
    { number: 2, title: "The Prado", seal: null },
  ]);
  expect(await vitae.does(`verify --seal ${seal}`)).toContain("session 1 of madrid");
});

it("mends slips: undo says what it was, a correction keeps the source, and a move links both", async () => {
  const vitae = await inMadrid(...on("irena", hit(3, "bashing", { source: "fall" }), hit(1, "lethal")));
  expect(await vitae.does("undo irena")).toContain("took back #3: took 1 lethal");
  expect(await vitae.does("correct ire#2 1 bashing")).toContain("took back #2; took 1 bashing (fall)");
  expect(await vitae.does("move irena raf")).toMatch(
    /Irena #6 +moved #5 to rafael\n.*Unhurt.*\nRafael #2 +took 1 bashing \(fall\) \(moved from irena#5\)/,
  );
  expect(await vitae.does("undo --dry-run")).toMatch(
    /Rafael #3 +took back #2: .*\n.*\nIrena #7 +put back #5; took 1 bashing \(fall\)\n/,
  );
  expect((await vitae.json("show irena --at ire#2")).track.bashing).toBe(3);
  expect(await vitae.does("log irena")).toMatch(/irena#2 .* took 3 bashing \(fall\) \[reverted by #5\]/);
  expect(await vitae.json("correct rafael 2 spend 1 Potence")).toMatchObject({
    sheet: { level: null, blood: { current: 9 } },
  });
});
