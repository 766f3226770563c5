import Database from "better-sqlite3";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { EXPORT_TABLES } from "../../ledger/door.ts";
import { hit } from "../domain/vocabulary.ts";
import { CAMPAIGN } from "../ledger/campaign.ts";
import { irena } from "../ledger/setting.ts";
import { AT, servingMadrid } from "../support/http.ts";
import { open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { inMadrid } from "../support/seeded-cli.ts";

const SHOT = irena(hit(2, "lethal", { attacker: "Rafael" }));

const opened = (file) => {
  const db = new Database(file, { readonly: true });
  onTestFinished(() => db.close());
  return db;
};

const saved = (bytes) => {
  const file = join(scratch(), "copy.db");
  writeFileSync(file, bytes);
  return opened(file);
};

it.each([true, false])("holds one chronicle's views and nothing else, with npcs %s", async (npcs) => {
  const ledger = await open({ data: scratch(), threads: npcs });
  await play(ledger, ...CAMPAIGN);
  const reader = ledger.as({ name: "Analyst", role: "viewer", chronicle: "madrid", npcs });
  const db = saved(Buffer.concat(await (await reader.exportSqlite("madrid")).bytes.toArray()));
  expect(db.prepare("SELECT name FROM sqlite_schema").pluck().all()).toEqual(EXPORT_TABLES);
  for (const table of EXPORT_TABLES) {
    const rows = [];
    for await (const page of (await reader.export("madrid", table)).pages) rows.push(...page);
    expect(db.prepare(`SELECT * FROM ${table}`).all()).toEqual(rows);
  }
  await expect(reader.exportSqlite("lisboa")).rejects.toMatchObject({ code: "forbidden" });
});

it("gives a player a file with no trace of an NPC", async () => {
  const { ledger, url } = await servingMadrid();
  await play(ledger, SHOT);
  const { token } = await ledger.issueToken("madrid", { name: "Ana", role: "player", characters: ["irena"] });
  const response = await fetch(`${url}${AT}/export/sqlite`, { headers: { authorization: `Bearer ${token}` } });
  const bytes = Buffer.from(await response.arrayBuffer());
  expect(saved(bytes).prepare("SELECT sum(lethal) FROM levels").pluck().get()).toBe(2);
  expect(bytes.toString("latin1")).not.toMatch(/rafael/i);
});

it("writes one file from the command line, which a reader opens without writing beside it", async () => {
  const vitae = await inMadrid(SHOT);
  await vitae.does("export --format sqlite --output all", "export --format sqlite --no-npcs --output players.db");
  const names = (file) => opened(join(vitae.folder, file)).prepare("SELECT name FROM sheets ORDER BY 1").pluck().all();
  expect([names("all"), names("players.db")]).toEqual([["Irena", "Rafael"], ["Irena"]]);
  expect(readdirSync(vitae.folder).sort()).toEqual(["all", "data", "players.db"]);
  expect(statSync(join(vitae.folder, "all")).mode & 0o777).toBe(0o666 & ~process.umask());

  const before = readFileSync(join(vitae.folder, "all"));
  expect((await vitae.run("export --no-npcs --format sqlite --output all")).status).toBe(1);
  expect(readFileSync(join(vitae.folder, "all"))).toEqual(before);
  for (const line of ["export --format sqlite", "export levels --format sqlite --output levels.db"]) {
    expect(await vitae.run(line)).toMatchObject({ status: 2, err: expect.stringContaining("one whole file") });
  }
});
