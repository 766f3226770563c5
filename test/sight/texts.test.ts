import { expect, it } from "vitest";
import { givesAway } from "../../domain/giveaways.ts";
import { contextOf } from "../../ledger/open.ts";
import { chroniclesChanged, isNamedSince } from "../../projections/queries/changes.ts";
import { whoIsPublic } from "../../wording/sight.ts";
import { change, correct, feed, hit, spend, status } from "../domain/vocabulary.ts";
import { bring, csv } from "../import/files.ts";
import { irena, madrid, register } from "../ledger/setting.ts";
import { on, play } from "../support/ledger.ts";

const player = (ledger, name = "Ana") =>
  ledger.as({ name, role: "player", chronicle: "madrid", characters: ["irena"] });
const last = async (reader, character = "irena") => (await reader.audit("madrid", { character })).rows.at(-1);
const QUIMBY = register("Quimby", { npc: true });

it.each([
  ["Zorblax", "Zorblax2", true],
  ["Zorblax", "thezorblaxian", true],
  ["Zorblax2", "zorblax", true],
  ["Zorblax", "Zor\u200bblax", true],
  ["Zorblax", "ＺＯＲＢＬＡＸ", true],
  ["O'Malley", "OMalley", true],
  ["O'Neil", "oneil", true],
  ["ONeil", "O’Neil's men", true],
  ["织田信长", "织田信长的手下", true],
  ["Bob", "Bob的手下", true],
  ["Bob", "BobTheBuilder", true],
  ["Иван", "от Ивана", true],
  ["Thug 1", "two thugs", true],
  ["Li Wu", "bitten by Li Wu", true],
  ["Li Wu", "a little wound", false],
  ["Ana", "a banana", false],
  ["Thug 1", "1", false],
  ["The Prince", "the docks", false],
  ["Healing Hand", "healing", false],
  ["☠", "anything", false],
])("takes %s to be given away by %s: %s", (name, text, tells) => {
  expect(givesAway([name], [])(text)).toBe(tells);
});

it("gives a player no digest of an imported row to test a guess against", async () => {
  const { ledger } = await madrid(QUIMBY);
  await bring(ledger, csv("character,amount,type,attacker", "Irena,1,lethal,Quimby"));
  const [{ id }, ana] = [await last(ledger), player(ledger)];
  expect(id).toMatch(/^import:row:./);
  expect(await last(ana)).toMatchObject({ id: "import:" });
  expect((await ledger.audit("madrid", { id })).rows).toHaveLength(1);
  expect((await ana.audit("madrid", { id })).rows).toEqual([]);
  const ids = [];
  for await (const page of (await ana.export("madrid", "entries")).pages)
    ids.push(...page.map((row) => row.command_id));
  expect(ids.at(-1)).toBe("import:");
});

it("shows the feeding without its source, counts it under none, and marks it for the Storyteller", async () => {
  const { ledger } = await madrid(
    QUIMBY,
    irena(feed(1, { source: "herd" })),
    irena(feed(2, { source: "Quimby", note: "late" })),
  );
  expect(await last(player(ledger))).toMatchObject({ note: "late", events: [{ type: "BloodGained", surplus: 2 }] });
  expect(await last(player(ledger))).not.toHaveProperty("withheld");
  expect(await last(ledger)).toMatchObject({ withheld: ["source"] });
  const rows = await player(ledger).stats("madrid", "feeding");
  expect(rows.map(({ source, surplus }) => [source, surplus])).toEqual([
    [null, 2],
    ["herd", 1],
  ]);
});

it("gives a player who guesses a name no sign of it, and shows the guess to no other player", async () => {
  const views = async (guess) => {
    const { ledger } = await madrid(QUIMBY, irena(feed(1, { source: "Quimby" })));
    const ana = player(ledger);
    const typed = [
      feed(1, { source: guess, note: guess }),
      spend(1, { purpose: guess }),
      status(guess),
      hit(1, "lethal", { source: guess }),
    ];
    const { sheet } = await play(ana, ...on("irena", ...typed));
    const all = (reader) =>
      Promise.all([
        ...["feeding", "purposes", "sources"].map((report) => reader.stats("madrid", report)),
        reader.sheet("madrid", "irena"),
        reader
          .audit("madrid", { text: guess })
          .then(({ rows }) => rows.map(({ command, events }) => [command, events])),
      ]);
    expect(JSON.stringify(await all(player(ledger, "Beto"))).includes(guess)).toBe(guess !== "Quimby");
    return JSON.stringify([sheet, await all(ana)]).replaceAll(guess, "?");
  };
  expect(await views("Quimby")).toEqual(await views("Nobody"));
});

it("publishes what is written on a former NPC from then on, even in the same words", async () => {
  const words = [spend(1), status("prone"), status("prone", false)];
  const { ledger } = await madrid(
    ...on("rafael", ...words, status("traitor"), change({ npc: false }), ...words.slice(0, 2)),
  );
  const ana = player(ledger);
  const steps = (await ana.replay("madrid", { character: "rafael" })).rows;
  expect(steps.map(({ after }) => after.statuses.join())).toEqual([...Array(7).fill(""), "prone"]);
  expect((await ana.stats("madrid", "purposes")).map(({ purpose, points }) => [purpose, points])).toEqual([
    ["Celerity", 1],
    ["…", 1],
  ]);
  expect(await ledger.verify()).toMatchObject({ ok: true });
});

it("carries a secret note through a correction, a move, an undo and a redo, and finds it", async () => {
  const { ledger } = await madrid(register("Tomás"), irena(hit(1, "lethal", { note: "open", secret: "poisoned" })));
  await play(ledger, irena({ ...correct(2, hit(2, "lethal")), keep: true }), irena({ type: "MoveHit", to: "tomas" }));
  await play(ledger, { type: "UndoLatest" }, { type: "RedoLatest" });
  expect(await last(ledger, "tomas")).toMatchObject({ note: "open", secret: "poisoned" });
  expect(await last(player(ledger), "tomas")).toMatchObject({ note: "open" });
  expect(JSON.stringify(await player(ledger).replay("madrid"))).not.toContain("poisoned");
  expect((await ledger.audit("madrid", { text: "poisoned", mended: true })).rows).toHaveLength(1);
});

it("has the mirror copy a chronicle again only for a newcomer who is named in it", async () => {
  const { ledger } = await madrid(irena(feed(1, { note: "from Quimby" })));
  const isStaleAfter = async (command) => {
    const { seq } = await ledger.feed("madrid");
    await play(ledger, command);
    return contextOf(ledger).core.views.read((db) => isNamedSince(db, chroniclesChanged(db, seq, false)[0], seq));
  };
  expect([await isStaleAfter(register("Thug", { npc: true })), await isStaleAfter(QUIMBY)]).toEqual([false, true]);
});

it("previews who an import makes public, and keeps its secrets and its NPCs' names", async () => {
  const { ledger } = await madrid();
  const log = csv(
    "character,action,amount,type,source,secret,npc",
    "Quimby,hit,1,lethal,,,yes",
    "Elena,hit,1,lethal,,,",
    "Irena,feed,1,,Quimby,tainted,",
  );
  expect(whoIsPublic(await bring(ledger, log, { create: true, dryRun: true })).map(({ en }) => en)).toEqual([
    "Public, so players will see them: Irena, Elena.",
    "NPCs, hidden from players: Quimby.",
  ]);
  await bring(ledger, log, { create: true });
  expect(await last(ledger)).toMatchObject({ secret: "tainted", withheld: ["source"] });
  expect(JSON.stringify(await last(player(ledger)))).not.toMatch(/quimby|tainted/i);
});
