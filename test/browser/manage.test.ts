import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { MADRID, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { button, card, countOf, field, fill, follow, marksOn, press, textOf, visit } from "./page.ts";
import { hit, serve } from "./server.ts";

const manage = async (section, ...commands) => {
  const ledger = await serve(...MADRID, ...commands);
  const page = await visit(ledger.link);
  await follow(page, "Manage");
  await follow(page, section);
  return { ledger, page, main: page.getByRole("main") };
};

const choose = (page, lines) =>
  field(page, "Choose a file").setInputFiles({
    name: "log.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(lines.join("\n")),
  });

const downloaded = async (page, name) => {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await download.path(), "utf8");
};

it("changes only what was edited, and retires and brings back", async () => {
  const { ledger, page } = await manage("Characters");
  await press(page, "Edit Irena");
  await fill(page, { Generation: "8" });
  await press(page, "Save");
  await press(page, "Retire Rafael");
  await press(page, "Bring back Rafael");
  await countOf(button(page, "Retire Rafael")).toBe(1);
  expect((await ledger.sheet("irena")).blood).toMatchObject({ current: 10, max: 15, perTurn: 3 });
  expect((await ledger.entries({ command: "ChangeCharacter" })).map(({ command }) => command)).toEqual([
    { type: "ChangeCharacter", generation: 8, spill: true },
    { type: "ChangeCharacter", retired: true },
    { type: "ChangeCharacter", retired: false },
  ]);
});

it("sets the house rules", async () => {
  const { ledger, page } = await manage("House rules");
  await fill(page, { "Blood to wake each night": "2" });
  await press(page, "Save");
  await textOf(page.getByRole("contentinfo")).toContain("Recorded: House rules");
  await ledger.play({ type: "StartNight" });
  expect((await ledger.sheet("irena")).blood.current).toBe(8);
});

it("updates from a roster after showing each change, and names a session that a log would end", async () => {
  const { ledger, page, main } = await manage("Import and export");
  expect(await downloaded(page, "Roster template")).toContain("name,kind,generation");
  await choose(page, ["name,lethal", "Irena,2"]);
  await field(page, "Change the sheets to match the file").check();
  await textOf(main).toContain("Irena: took 2 lethal");
  await press(page, "Import");
  await textOf(main).toContain("1 row recorded.");
  expect(await ledger.entries({ command: "ApplyDamage" })).toHaveLength(1);

  await choose(page, ["session,date,character,amount,type", "1,2020-01-04,Irena,1,B", "2,2020-01-11,Irena,1,B"]);
  await field(page, "End and seal the open session").check();
  await textOf(main).toContain("The open session, 1, would be ended and sealed.");
});

it("previews an import, asks for what it needs, and writes only when told", async () => {
  const { ledger, page, main } = await manage("Import and export");
  await choose(page, ["character,amount,type", "Irena,two,lethal"]);
  await textOf(main).toContain("Line 2:");
  await countOf(button(page, "Import")).toBe(0);

  const log = ["character,amount,type,date", "Irena,2,lethal,01/02/2025", "Tomás,1,bashing,03/02/2025"];
  await choose(page, log);
  await field(page, "Add the characters that are new").check();
  await field(page, "Day first").check();
  await textOf(main).toContain("2 rows to record. Nothing is written yet.");
  await marksOn(main).toBe("XX/");
  expect(await ledger.entries({ command: "ApplyDamage" })).toEqual([]);

  await press(page, "Import");
  await textOf(main).toContain("2 rows recorded.");
  expect(await downloaded(page, "Sheets")).toContain("Tomás");
  await follow(page, "Table");
  await marksOn(card(page, "Tomás")).toBe("/");
});

it("asks what an unread column means, and imports it as that", async () => {
  const { ledger, page, main } = await manage("Import and export");
  await choose(page, ["Character,Ouch,Type", "Irena,2,lethal"]);
  await textOf(main).toContain("lacks: amount");
  await field(page, 'The column "Ouch" holds').selectOption("amount");
  await textOf(main).toContain("1 row to record.");

  await choose(page, ["Name,Clan,Wounds (total),Hidden?", "Lucita,Lasombra,2,", "Quimby,Ventrue,0,NPC"]);
  await textOf(main).toMatch(/cannot be read: "Wounds \(total\)", "Hidden\?"/);
  await countOf(button(page, "Import")).toBe(0);
  await field(page, 'The column "Wounds (total)" holds').selectOption({ label: "lethal damage" });
  await field(page, 'The column "Hidden?" holds').selectOption("npc");
  await textOf(main).toContain("2 rows to record.");
  await press(page, "Import");
  await textOf(main).toContain("2 rows recorded.");
  expect([(await ledger.sheet("lucita")).track.lethal, (await ledger.sheet("quimby")).npc]).toEqual([2, true]);
});

it("gives a recap that leaves out the NPCs unless asked", async () => {
  const { page } = await manage("Recap", hit("irena", 1, "lethal"), hit("rafael", 2, "bashing"));
  await textOf(page.locator(".prose")).toContain("Irena: took 1 lethal");
  await textOf(page.locator(".prose")).not.toContain("Rafael");
  await field(page, "Include the NPCs").check();
  await textOf(page.locator(".prose")).toContain("Rafael: took 2 bashing");
});

it("verifies a kept seal, and not another", async () => {
  const { page, main } = await manage("Seals", hit("irena", 1, "lethal"), { type: "EndSession" });
  await fill(page, { Seal: await main.locator("code").textContent() });
  await press(page, "Verify");
  await textOf(main).toContain("That is the seal of session 1.");
  await fill(page, { Seal: "0".repeat(64) });
  await press(page, "Verify");
  await textOf(page.getByRole("alert")).toContain("No session has that seal.");
});

it("charts what stands, with the same figures as a table and as CSV", async () => {
  const slip = [hit("irena", 3, "bashing", { source: "stairs" }), { type: "UndoLatest" }];
  const ledger = await serve(...MADRID, hit("irena", 2, "lethal", { source: "pistol" }), ...slip);
  const page = await visit(ledger.link);
  await follow(page, "Charts");
  const sources = page.getByRole("region", { name: "Top sources of damage" });
  await sources.getByText("The figures").click();
  await textOf(sources.locator("tbody tr")).toBe("Pistol020");
  await ledger.play(hit("rafael", 1, "aggravated", { source: "Pistol" }));
  await textOf(sources.locator("tbody tr")).toBe("Pistol021");
  expect(await downloaded(page, "CSV: Top sources of damage")).toContain("pistol,2,0,2,1,3");

  const inked = (canvases) =>
    canvases.map((canvas) =>
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
    );
  await expect.poll(() => page.locator("canvas").evaluateAll(inked)).toEqual([true, true, true, true, true]);
});

it("downloads a chronicle, restores it beside one that has gone on, and closes and reopens it", async () => {
  const { ledger, page, main } = await manage("Backups", { type: "EndSession" });
  await textOf(main).toContain("Last automatic backup:");
  const other = await open();
  const file = join(scratch(), "madrid.jsonl");
  writeFileSync(file, await downloaded(page, "Download the chronicle"));
  await other.restore(file);
  await play(other, hit("irena", 1, "lethal"));
  await other.backup(file, { overwrite: true });
  await field(page, "Choose an archive").setInputFiles(file);
  await textOf(main).toContain("brought forward by 1 entry");

  await ledger.play(hit("irena", 1, "bashing"));
  await field(page, "Choose an archive").setInputFiles(file);
  await textOf(main).toContain("has gone on both here and in the file");
  await countOf(button(page, "Restore")).toBe(0);
  await field(page, "Keep both: restore the file's as a copy").check();
  await textOf(main).toContain("madrid-copy: added");
  await press(page, "Restore");
  await follow(page, "Open");
  await marksOn(card(page, "Irena")).toBe("X");

  await follow(page, "Manage");
  await follow(page, "Backups");
  await press(page, "Close the chronicle");
  await textOf(main).toContain("This chronicle is closed.");
  await press(page, "Reopen the chronicle");
  await textOf(main).not.toContain("This chronicle is closed.");
});
