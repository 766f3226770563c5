import { copyFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { keepIfLost } from "../../projections/engine/lost.ts";
import { folderAt } from "../../store/node/folder.ts";
import { hit } from "../domain/vocabulary.ts";
import { startDouble } from "../esdb/double/cluster.ts";
import { commandLine } from "../support/cli.ts";
import { serving } from "../support/http.ts";
import { MADRID, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { withDatabase } from "./forgery.ts";
import { drawn, logOf } from "./reading.ts";
import { irena, madrid } from "./setting.ts";

const SHOT = irena(hit(2, "lethal", { source: "pistol" }));
const copies = (data) => readdirSync(data).filter((name) => /^lost-.*\.db$/.test(name));
const missing = async (ledger) =>
  (await ledger.losses()).map(({ chronicles }) => chronicles.map((each) => [each.chronicle, each.entries]));

/** A closed data folder whose log was put back to before some commands. `newer` is the log that had them. */
const putBack = async (...lost) => {
  const { ledger, options } = await madrid();
  const [events, older, newer] = [join(options.data, "events.db"), join(scratch(), "older"), join(scratch(), "newer")];
  await ledger.close();
  copyFileSync(events, older);
  const later = await open(options);
  await play(later, ...lost);
  await later.close();
  copyFileSync(events, newer);
  copyFileSync(older, events);
  return { ...options, events, older, newer, reopen: () => open(options) };
};

const lostRows = async (ledger) => {
  const rows = [];
  for await (const page of (await ledger.lostEntries()).pages) rows.push(...page);
  return rows;
};

describe("a log that was put back", () => {
  it("is played on as it is, and fails verify until a rebuild accepts the loss", async () => {
    const { data, reopen } = await putBack(SHOT, { type: "StartNight" });
    const ledger = await reopen();
    expect(drawn(await ledger.sheet("madrid", "irena"))).toBe("");
    await play(ledger, irena(hit(1, "bashing")));
    const [loss] = await ledger.losses();
    expect(loss).toMatchObject({
      copy: join(data, copies(data)[0]),
      chronicles: [{ chronicle: "madrid", entries: 3 }],
      lastStore: null,
    });
    expect(loss.detail).toContain(`3 entries of madrid, the last recorded at ${loss.chronicles[0].lastAt}`);
    expect(await ledger.verify()).toMatchObject({ ok: false, fault: { detail: loss.detail } });

    expect((await ledger.rebuild()).accepted).toMatchObject([{ copy: loss.copy }]);
    expect([await ledger.losses(), (await ledger.verify()).ok, copies(data).length]).toEqual([[], true, 1]);
    expect((await lostRows(ledger)).map(({ summary }) => summary)).toEqual([
      "took 2 lethal (pistol)",
      "1 night passed, at 1 blood each vampire",
      "paid 1 blood to wake",
    ]);
  });

  it("gives a lost hit as a command that can be sent again", async () => {
    const ledger = await (await putBack(SHOT)).reopen();
    const [row] = await lostRows(ledger);
    expect(drawn((await play(ledger, JSON.parse(row.command))).sheet)).toBe("LL");
  });

  it("warns no more once it is whole again, and warns anew, from the same copy, if it is lost again", async () => {
    const { data, events, older, newer, reopen } = await putBack(SHOT);
    const seenWith = async (file) => {
      copyFileSync(file, events);
      const ledger = await reopen();
      await ledger.table("madrid");
      const found = await missing(ledger);
      await ledger.close();
      return [found, copies(data).map((name) => statSync(join(data, name)).mtimeMs)];
    };
    const [first, made] = await seenWith(older);
    expect(first).toEqual([[["madrid", 1]]]);
    expect(await seenWith(newer)).toEqual([[], made]);
    expect(await seenWith(older)).toEqual([first, made]);
  });

  it("is noticed before views of an older version are rebuilt", async () => {
    const { data, reopen } = await putBack(SHOT);
    withDatabase(join(data, "views.db"), (db) => db.exec("UPDATE checkpoint SET versions = 'audit:1'"));
    const ledger = await reopen();
    await ledger.table("madrid");
    expect(await missing(ledger)).toEqual([[["madrid", 1]]]);
  });

  it.each(["the copy", "its flag"])("is noticed after a kill that came just after %s", async (last) => {
    const { data, reopen } = await putBack(SHOT);
    const ledger = await reopen();
    await keepIfLost(folderAt(data), logOf(ledger));
    if (last === "the copy") rmSync(join(data, `${copies(data)[0]}.unresolved`));
    await ledger.table("madrid");
    expect([await missing(ledger), copies(data).length]).toEqual([[[["madrid", 1]]], 1]);
  });

  it("is kept once by two ledgers on one folder", async () => {
    const { data, reopen } = await putBack(SHOT);
    const both = [await reopen(), await reopen()];
    await Promise.all(both.map((ledger) => ledger.table("madrid")));
    expect([await missing(both[1]), readdirSync(data).filter((name) => name.startsWith("lost-")).length]).toEqual([
      [[["madrid", 1]]],
      2,
    ]);
  });

  it("shows in the server's log and metrics, and to a Storyteller without the owner's paths", async () => {
    const { data, reopen } = await putBack(SHOT);
    const ledger = await reopen();
    const { token } = await ledger.issueToken("madrid", { name: "Marta", role: "storyteller" });
    const { owner, as, logged } = await serving(ledger);
    expect((await owner.get("/metrics")).text).toContain("\nvitae_lost_entries 1\n");
    expect(logged.filter(({ msg }) => msg.includes("has lost 1 entry of madrid"))).toHaveLength(1);
    expect((await owner.get("/v1/losses/entries")).text).toContain("took 2 lethal (pistol)");
    const { fault } = (await as(token).post("/v1/chronicles/madrid/verify", {})).body;
    expect(fault.detail).toContain("has lost 1 entry of madrid");
    expect(fault.detail).not.toContain(data);
  });
});

it("is told by each command, with a deleted log too", async () => {
  const vitae = commandLine();
  await vitae.does("create Madrid", "add Irena", "hit irena 2 lethal");
  rmSync(join(vitae.data, "events.db"));
  const warning = expect.stringMatching(/lost 3 entries of madrid.*lost-\w+\.db.*vitae rebuild/);
  expect(await vitae.run("show")).toMatchObject({ status: 1, err: warning });
  expect(await vitae.run("verify")).toMatchObject({ status: 1, out: warning });
  expect(await vitae.run("lost")).toMatchObject({
    out: expect.stringMatching(/irena +owner +took 2 lethal/),
    err: warning,
  });
  expect(await vitae.run("rebuild")).toMatchObject({ out: expect.stringContaining("accepted"), err: "" });
  expect(await vitae.run("verify")).toMatchObject({ status: 0, err: "" });
});

describe("on EventStoreDB", () => {
  const played = async (size = 1) => {
    const double = await startDouble({ size });
    const options = { data: scratch(), esdb: double.url.replace("://", "://admin:hunter2@") };
    const ledger = await open(options);
    await play(ledger, ...MADRID);
    const kept = double.database.records.length;
    await play(ledger, SHOT);
    await ledger.table("madrid");
    return { double, options, ledger, kept };
  };

  it("a server that was rolled back, or emptied, is noticed by a running ledger", async () => {
    const { double, ledger, kept } = await played();
    double.database.rollBackTo(kept);
    await ledger.table("madrid");
    expect(await missing(ledger)).toEqual([[["madrid", 1]]]);
    double.database.rollBackTo(0);
    await ledger.chronicles();
    expect((await missing(ledger)).flat().sort()).toEqual([
      ["madrid", 4],
      ["madrid", 5],
    ]);
  });

  it("a forgotten --esdb is named first, without the login, and giving it again ends the warning", async () => {
    const { double, options, ledger } = await played();
    await ledger.close();
    const forgetful = await open({ data: options.data });
    expect(await forgetful.chronicles()).toEqual([]);
    const address = /\/\/([^?]+)/.exec(double.url)[1];
    expect((await forgetful.losses())[0].detail).toMatch(
      `This folder was last used with EventStoreDB at ${address}; pass --esdb`,
    );
    await forgetful.close();
    expect(
      readdirSync(options.data).filter((name) => readFileSync(join(options.data, name)).includes("hunter2")),
    ).toEqual([]);
    expect(await (await open(options)).losses()).toEqual([]);
  });

  it("a change of leader and a store that is down raise no alarm", async () => {
    const { double, options, ledger } = await played(2);
    double.elect(double.nodes[1]);
    await ledger.table("madrid");
    await double.stop();
    await expect(ledger.losses()).rejects.toMatchObject({ code: "unavailable" });
    await double.start();
    await vi.waitFor(async () => expect(await ledger.losses()).toEqual([]), { timeout: 20_000 });
    expect(copies(options.data)).toEqual([]);
  });

  it("the same history raises no alarm when it is moved to another store, or into a new folder", async () => {
    const { options, ledger } = await played();
    const [archive, sqlite] = [join(scratch(), "archive"), await open()];
    await ledger.backup(archive);
    await ledger.close();
    await sqlite.restore(archive);
    expect(await sqlite.losses()).toEqual([]);
    await sqlite.close();
    copyFileSync(join(sqlite.data, "events.db"), join(options.data, "events.db"));
    const moved = await open({ data: options.data });
    expect([drawn(await moved.sheet("madrid", "irena")), await moved.losses(), copies(options.data)]).toEqual([
      "LL",
      [],
      [],
    ]);
  });
});

it.each([
  ["deleted", (file) => rmSync(file)],
  ["no database", (file) => writeFileSync(file, "garbage ".repeat(999))],
  ["of an older version", (file) => withDatabase(file, (db) => db.exec("UPDATE checkpoint SET versions = ''"))],
  [
    "wrong about their checkpoint",
    (file) => withDatabase(file, (db) => db.exec(`UPDATE checkpoint SET hash = '${"0".repeat(64)}'`)),
  ],
])("raises no alarm for views that are %s", async (_, spoil) => {
  const { ledger, options } = await madrid(SHOT);
  await ledger.close();
  spoil(join(options.data, "views.db"));
  const again = await open(options);
  expect([await again.losses(), (await again.verify()).ok, copies(options.data)]).toEqual([[], true, []]);
});
