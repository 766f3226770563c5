import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { change, correct, feed, hit, spend } from "../domain/vocabulary.ts";
import { a, b, threeOn, together, UNDO } from "../ledger/acting.ts";
import { CAMPAIGN } from "../ledger/campaign.ts";
import { failAppends, irena, madrid, register, send } from "../ledger/setting.ts";
import { blocks } from "../manual/pages.ts";
import { MADRID, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { inMadrid } from "../support/seeded-cli.ts";
import { stores } from "../support/stores.ts";
import { PASSWORD } from "./cluster.js";
import { ask, build, connect, expectMirrorOf, mirrorOnce, postgres } from "./mirrored.ts";

const SHOT = irena(hit(2, "lethal", { source: "pistol", attacker: "Rafael" }));
const names = async () => (await ask("SELECT DISTINCT name FROM entries ORDER BY 1")).map(({ name }) => name);
const levelsTaken = async () => (await ask("SELECT coalesce(sum(levels), 0) AS n FROM net_summary"))[0].n;

describe.each([true, false])("with npcs %s", (npcs) => {
  it("equals the views and the statistics after each command of a campaign, with no rebuild", async () => {
    const ledger = await open();
    await mirrorOnce(ledger, { npcs });
    const first = await build();
    for (const command of CAMPAIGN) {
      await play(ledger, command);
      await mirrorOnce(ledger, { npcs });
      await expectMirrorOf(ledger, npcs);
    }
    expect(await build()).toBe(first);
  });

  it("credits older hits to an attacker who joins later", async () => {
    const { ledger } = await madrid(irena(hit(1, "lethal", { attacker: "the Sheriff" })));
    await mirrorOnce(ledger, { npcs });
    await play(ledger, register("The Sheriff", { npc: true }));
    await mirrorOnce(ledger, { npcs });
    expect(await ask("SELECT attacker FROM net_attackers")).toEqual([{ attacker: npcs ? "The Sheriff" : null }]);
    await expectMirrorOf(ledger, npcs);
  });
});

it("builds its tables anew after an erasure, and so drops the files that held the text", async () => {
  const { ledger } = await madrid({ ...SHOT, note: "call 555-0199" });
  await mirrorOnce(ledger);
  const first = await build();
  const { standIn } = await ledger.erase("madrid", { entry: "irena#2", confirm: true });
  await mirrorOnce(ledger);
  expect(await ask("SELECT note FROM entries WHERE note IS NOT NULL")).toEqual([{ note: standIn }]);
  expect(await build()).not.toBe(first);
});

it("has real types, and keeps text as text", async () => {
  const note = "\\N\t'); DROP TABLE entries; --\r\n\\.\n🦇";
  const { ledger } = await madrid({ ...SHOT, note, occurredAt: "1243-03-01T22:00Z" });
  await mirrorOnce(ledger);
  expect(await ask("SELECT npc, late, occurred_at, applied, note FROM entries WHERE entry = 2")).toEqual([
    { npc: false, late: false, occurred_at: new Date("1243-03-01T22:00Z"), applied: 2, note },
  ]);
  await play(ledger, irena(feed(1, { note: "a\0b", occurredAt: "0001-01-01T00:00+14:00" })));
  await mirrorOnce(ledger);
  await expectMirrorOf(ledger);
});

it("answers the queries of its page, after a mend of rows that it already held", async () => {
  const { ledger } = await madrid(SHOT, irena(spend(1)), irena(hit(1, "bashing")));
  await mirrorOnce(ledger);
  await play(ledger, irena(correct(2, hit(1, "lethal"))));
  await mirrorOnce(ledger);
  expect(await Promise.all(blocks("docs/postgres.md", "sql").map((sql) => ask(sql)))).toEqual([
    [{ name: "Irena", levels: 2 }],
    [{ purpose: "Celerity", points: 1 }],
  ]);
});

it("adds up a purpose however it was spelt, and respells it after an undo", async () => {
  const use = (character, purpose) => ({ character, ...spend(1), purpose });
  const { ledger } = await madrid(use("rafael", "Curación"), { type: "StartSession" }, use("irena", "curacion"));
  const purposes = async () => {
    await mirrorOnce(ledger, { npcs: true });
    return ask("SELECT purpose, sum(points) AS points FROM net_purposes GROUP BY purpose");
  };
  expect(await purposes()).toEqual([{ purpose: "Curación", points: 2 }]);
  await play(ledger, { type: "RevertEntry", character: "rafael" });
  expect(await purposes()).toEqual([{ purpose: "curacion", points: 1 }]);
});

it("drops whoever becomes an NPC, and brings in whoever stops being one", async () => {
  const { ledger } = await madrid(SHOT, { character: "rafael", ...hit(1, "lethal", { attacker: "Irena" }) });
  await mirrorOnce(ledger);
  expect(await names()).toEqual(["Irena"]);
  await play(ledger, irena(change({ npc: true })), { character: "rafael", ...change({ npc: false }) });
  await mirrorOnce(ledger);
  expect(await names()).toEqual(["Rafael"]);
  const tables = await ask("SELECT tablename FROM pg_tables WHERE schemaname = 'vitae'");
  for (const { tablename } of tables) expect(JSON.stringify(await ask(`TABLE ${tablename}`))).not.toMatch(/irena/i);
});

it("shows no half of an action, and finishes one that its writer left open", async () => {
  const { ledger } = await threeOn(stores[1]);
  const mend = failAppends(ledger, ({ stream }) => stream.endsWith("b"));
  await mirrorOnce(ledger);
  await send(ledger, together(a(hit(1, "lethal")), b(hit(1, "lethal"))));
  await expect(mirrorOnce(ledger)).rejects.toMatchObject({ code: "unavailable" });
  expect(await levelsTaken()).toBe(0);
  mend();
  await mirrorOnce(ledger);
  expect(await levelsTaken()).toBe(2);
});

describe.each(stores)("two mirrors on $name", (store) => {
  it("share the work, each row once", async () => {
    const { ledger, another } = await threeOn(store);
    const other = await another();
    const builds = new Set();
    for (const command of [a(hit(2, "lethal")), together(a(feed(1)), b(spend(1))), UNDO, UNDO]) {
      await Promise.all([mirrorOnce(ledger), play(other, command), mirrorOnce(other), mirrorOnce(ledger)]);
      builds.add(await build());
    }
    await mirrorOnce(ledger);
    await expectMirrorOf(ledger);
    expect(builds.size).toBe(1);
  });
});

it("gives way to a mirror with other settings", async () => {
  const { ledger } = await madrid();
  const [stop, onLevel, onFailure] = [new AbortController(), vi.fn(), vi.fn()];
  const following = mirrorOnce(ledger, { once: false, npcs: true, signal: stop.signal, onLevel, onFailure });
  await vi.waitFor(() => expect(onLevel).toHaveBeenCalled(), 30_000);
  await mirrorOnce(ledger);
  await play(ledger, SHOT);
  await vi.waitFor(() => expect(onFailure.mock.lastCall[0].en).toMatch(/Another mirror/), 30_000);
  stop.abort();
  await following;
  expect(await names()).toEqual(["Irena"]);
});

describe("a rebuild", () => {
  it("follows another log, while readers keep the old rows and what they built on them", async () => {
    await mirrorOnce((await madrid(SHOT)).ledger);
    await ask("CREATE VIEW public.mine AS SELECT name FROM vitae.sheets", "postgres");
    const [reader, other] = [await connect(), await open()];
    onTestFinished(() => reader.end());
    await play(other, { type: "CreateChronicle", name: "Madrid" }, register("Tomás"));
    await reader.query("BEGIN; SELECT FROM sheets");
    const rebuilding = mirrorOnce(other);
    await vi.waitFor(async () => expect(await ask("SELECT FROM pg_locks WHERE NOT granted")).not.toEqual([]), 30_000);
    expect([await names(), await levelsTaken()]).toEqual([["Irena"], 2]);
    await reader.query("COMMIT");
    await rebuilding;
    await expectMirrorOf(other);
    expect(await ask("TABLE public.mine", "postgres")).toEqual([{ name: "Tomás" }]);
    expect(await ask(`SELECT FROM pg_tables WHERE schemaname = 'vitae' AND tablename LIKE '%_entries'`)).toHaveLength(
      1,
    );
  });

  it.each([
    ["another version", "UPDATE vitae.mirror SET layout = 'older'"],
    ["a dropped view", "DROP VIEW vitae.levels"],
    ["a view with other columns", "ALTER VIEW vitae.blood RENAME change TO delta; DELETE FROM vitae.mirror"],
  ])("follows %s", async (_, sql) => {
    const { ledger } = await madrid(SHOT);
    await mirrorOnce(ledger);
    const first = await build();
    await ask(sql, "postgres");
    await mirrorOnce(ledger);
    expect(await build()).not.toBe(first);
    await expectMirrorOf(ledger);
  });

  it("waits while the log is known to have lost entries", async () => {
    const [data, older] = [scratch(), join(scratch(), "older")];
    const session = async (work) => {
      const ledger = await open({ data });
      await work(ledger).finally(ledger.close);
    };
    await session((ledger) => play(ledger, ...MADRID));
    copyFileSync(join(data, "events.db"), older);
    await session((ledger) => play(ledger, SHOT).then(() => mirrorOnce(ledger)));
    copyFileSync(older, join(data, "events.db"));
    const ledger = await open({ data });
    for (const npcs of [false, true]) {
      await expect(mirrorOnce(ledger, { npcs })).rejects.toThrow(/lost entries/);
      await play(ledger, irena(feed(1)));
    }
    expect([(await ledger.losses()).length, await levelsTaken()]).toEqual([1, 2]);
    await ledger.rebuild();
    await mirrorOnce(ledger);
    expect(await levelsTaken()).toBe(0);
    await expectMirrorOf(ledger);
  });
});

it("makes its schema where it may, and nothing outside it", async () => {
  await ask("CREATE DATABASE fresh OWNER vitae_mirror", "postgres");
  await mirrorOnce((await madrid()).ledger, { url: postgres.url("vitae_mirror", "fresh") });
  const schemas = `SELECT DISTINCT relnamespace::regnamespace::text AS name FROM pg_class
    WHERE relowner = 'vitae_mirror'::regrole AND relnamespace <> 'pg_toast'::regnamespace`;
  expect(await ask(schemas, "postgres", "fresh")).toEqual([{ name: "vitae" }]);
});

it("lets the reader change nothing", async () => {
  await mirrorOnce((await madrid()).ledger);
  for (const sql of ["DELETE FROM entries", "DELETE FROM mirror", "CREATE TABLE mine ()", "DROP VIEW sheets"]) {
    await expect(ask(sql)).rejects.toMatchObject({ code: "42501" });
  }
});

it("says why it failed, without the password", async () => {
  const vitae = await inMadrid();
  const url = postgres.url("vitae_mirror");
  expect(await vitae.does(`mirror --once --postgres ${url}`)).toMatch(/level with the log, at 4 entries/);
  for (const [wrong, why] of [
    [url.replace("vitae_mirror", "nobody"), /password authentication failed/],
    [`${url}-other`, /"vitae-other" does not exist/],
    [postgres.url("vitae_reader") + "?sslmode=verify-full", /SSL/],
  ]) {
    const { status, err } = await vitae.run("mirror --once", { env: { VITAE_POSTGRES: wrong } });
    expect([status, err]).toEqual([1, expect.stringMatching(why)]);
    expect(err).not.toContain(PASSWORD.slice(0, 3));
  }
});

it("lets a server answer while PostgreSQL is down, shows that in /metrics, and catches up", async () => {
  const vitae = await inMadrid();
  const server = await vitae.serves("serve", { VITAE_POSTGRES: postgres.url("vitae_mirror") });
  const shows = (pattern) =>
    vi.waitFor(async () => expect(await (await fetch(`${server.url}/metrics`)).text()).toMatch(pattern), 30_000);
  await shows(/^vitae_mirror_up 1$/m);
  await postgres.crash();
  try {
    await vitae.does("hit irena 2 lethal");
    await shows(/^vitae_mirror_up 0$[^]*^vitae_mirror_lag_entries 1$/m);
  } finally {
    await postgres.start();
  }
  await shows(/^vitae_mirror_up 1$[^]*^vitae_mirror_lag_entries 0$/m);
  expect(await levelsTaken()).toBe(2);
  server.child.kill("SIGTERM");
  const { status, out, err } = await server.ended;
  expect([status, err]).toEqual([0, expect.stringContaining("mirror could not be written")]);
  expect(out + err).not.toContain(PASSWORD.slice(0, 3));
});

it("gives the same rows from a worker thread", async () => {
  const ledger = await open({ data: scratch(), threads: true });
  for (const commands of [CAMPAIGN, [UNDO]]) {
    await play(ledger, ...commands);
    await mirrorOnce(ledger);
    await expectMirrorOf(ledger);
  }
});
