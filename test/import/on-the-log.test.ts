import Database from "better-sqlite3";
import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { logOf } from "../ledger/reading.ts";
import { open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { bring, csv, entered, madrid } from "./files.ts";

const ONE_HIT = csv("character,amount,type", "Irena,1,L");
const FEEDINGS = csv("character,amount,type,action", ...Array.from({ length: 150 }, () => "Irena,1,,feed"));

const hit = (character, levels) => ({ type: "ApplyDamage", character, damage: "lethal", levels });

describe("an import, with views that were tampered with", () => {
  const tampered = async (sql, ...commands) => {
    const data = scratch();
    const ledger = await madrid({ data });
    await play(ledger, ...commands);
    await ledger.table("madrid");
    const db = new Database(join(data, "views.db"));
    expect(db.prepare(sql).run().changes).toBeGreaterThan(0);
    db.close();
    return ledger;
  };

  it("finds a character in the log", async () => {
    const ledger = await tampered(
      "UPDATE aliases SET character = (SELECT character FROM aliases WHERE alias = 'inigo') WHERE alias = 'irena'",
      hit("irena", 2),
    );
    await expect(bring(ledger, csv("character,amount,type", "irena,1,L"))).resolves.toMatchObject({
      sheets: [{ character: "irena", track: { lethal: 3 } }],
    });
  });

  it("does not take one whom they have lost for a stranger", async () => {
    const ledger = await tampered("DELETE FROM characters WHERE id = 'irena'", hit("irena", 2));
    expect(await bring(ledger, ONE_HIT, { dryRun: true })).toMatchObject({
      ok: true,
      unknownCharacters: [],
      sheets: [{ character: "irena", track: { lethal: 3 } }],
    });
  });

  it("reads in the log when the open session began", async () => {
    const turns = Array.from({ length: 12 }, (_, nth) => ({ type: "SetTurn", turn: nth + 1 }));
    const ledger = await tampered(
      "UPDATE chronicle_sessions SET started_at = '1990-01-01'",
      { type: "StartSession" },
      ...turns,
    );
    const older = csv("session,date,character,amount,type", "1,2001-01-01,Irena,1,L", "2,2001-01-08,Irena,1,L");
    expect(await bring(ledger, older)).toMatchObject({ ok: false, needs: ["endSession"] });
  });
});

describe("an import, on a log that was put back", () => {
  it("decides on what the log holds now", async () => {
    const [data, kept] = [scratch(), join(scratch(), "events.db")];
    await (await madrid({ data })).close();
    copyFileSync(join(data, "events.db"), kept);
    const before = await open({ data });
    await bring(before, ONE_HIT);
    await play(before, hit("irena", 3));
    await before.table("madrid");
    await before.close();
    for (const end of ["-wal", "-shm"]) rmSync(join(data, `events.db${end}`), { force: true });
    copyFileSync(kept, join(data, "events.db"));

    const ledger = await open({ data });
    expect(await bring(ledger, ONE_HIT)).toMatchObject({ imported: 1, sheets: [{ entry: 2, track: { lethal: 1 } }] });
  });

  it("writes nothing if the stream has grown again to the same length", async () => {
    const data = scratch();
    const ledger = await madrid({ data });
    await play(ledger, hit("irena", 2));
    const log = logOf(ledger);
    const { append } = log;
    vi.spyOn(log, "append").mockImplementationOnce(async (appends) => {
      const db = new Database(join(data, "events.db"));
      db.exec("DROP TRIGGER events_are_never_deleted; DELETE FROM events WHERE type = 'DamageApplied'").close();
      await play(await open({ data }), hit("irena", 5));
      return append(appends);
    });
    await expect(bring(ledger, ONE_HIT)).rejects.toMatchObject({ code: "conflict" });
    expect(await ledger.sheet("madrid", "irena")).toMatchObject({ entry: 2, track: { lethal: 5 } });
  });
});

describe.each(stores)("an import on $name, in a race with a command", ({ create }) => {
  /** Another ledger sends the command after the first hundred rows. */
  const raced = async (command) => {
    const store = await create();
    const [ledger, other] = [await madrid(store.options()), await open(store.options())];
    await play(ledger, { type: "StartSession" });
    const log = logOf(ledger);
    const { append } = log;
    vi.spyOn(log, "append").mockImplementationOnce((appends) => append(appends).finally(() => play(other, command)));
    return ledger;
  };
  const fedIn = async (ledger) =>
    (await entered(ledger)).filter(({ type }) => type === "GainBlood").map(({ session }) => session);

  it("goes on past one that leaves its characters and its session alone", async () => {
    const ledger = await raced({ type: "SetTurn", turn: 1 });
    expect(await bring(ledger, FEEDINGS)).toMatchObject({ ok: true, imported: 150 });
    expect(await fedIn(ledger)).toHaveLength(150);
  });

  it.each([hit("irena", 1), { type: "EndSession" }])("stops at a $type, and is then finished", async (command) => {
    const ledger = await raced(command);
    await expect(bring(ledger, FEEDINGS)).rejects.toMatchObject({ code: "conflict" });
    expect(await fedIn(ledger)).toEqual(Array(100).fill(1));
    expect(await bring(ledger, FEEDINGS)).toMatchObject({ imported: 50, already: 100 });
    expect((await fedIn(ledger)).slice(100)).toEqual(Array(50).fill(command.type === "EndSession" ? null : 1));
    expect(await ledger.verify()).toMatchObject({ ok: true });
  });
});

it("records whom an attacker's name means, as a command does", async () => {
  const ledger = await madrid();
  await play(ledger, { type: "ChangeCharacter", character: "inigo", name: "Montoya" });
  await bring(ledger, csv("character,amount,type,attacker", "Irena,1,L,Montoya"));
  await play(ledger, { ...hit("irena", 1), attacker: "Montoya" });
  const [imported, typed] = (await entered(ledger)).slice(-2).map(({ events }) => events[0].attackerCharacter);
  expect([imported, typed]).toEqual(["inigo", "inigo"]);
});
