import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { feed, hit } from "../domain/vocabulary.ts";
import { startDouble } from "../esdb/double/cluster.ts";
import { commandLine } from "../support/cli.ts";
import { MADRID, on, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { delays, eventCount, expectSound, peek, sized, wholeAudit, withLedger } from "./harness.ts";

const KILLS = sized(3, 20);

const prepared = async (...commands) => {
  const data = scratch();
  await withLedger(data, async (ledger) => {
    await play(ledger, ...MADRID);
    await Promise.all(commands.map((command) => play(ledger, command)));
  });
  return data;
};

const long = () => prepared(...on("irena", hit(2, "lethal"), ...Array(6000).fill(feed(1))));

/**
 * Kills a command soon after it has `begun`, each time on a fresh copy of `data`. `check` says whether the work was
 * indeed left half-done, and mends it.
 */
const killing = async ({ annotate }, { data, line, begun, within, check }) => {
  let midway = 0;
  for (const delay of delays(KILLS, within)) {
    const vitae = commandLine();
    if (data) cpSync(data, vitae.data, { recursive: true });
    const { child, ended } = vitae.start(line);
    while (child.exitCode === null && !begun(vitae)) await sleep(1);
    await sleep(delay);
    child.kill("SIGKILL");
    await ended;
    if (await check(vitae)) midway++;
    await withLedger(vitae.data, expectSound);
  }
  expect(midway).toBeGreaterThan(0);
  await annotate(`${midway} of ${KILLS} kills fell in the middle of the work`);
};

it("finishes a killed import, with each row once and in order", async (test) => {
  const [data, file] = [await prepared(), join(scratch(), "log.csv")];
  const notes = Array.from({ length: 3000 }, (_, nth) => `row ${nth}`);
  const rows = notes.map((note, nth) => `${nth % 2 ? "Irena" : "Rafael"},1,,feed,${1 + Math.floor(nth / 100)},${note}`);
  writeFileSync(file, ["character,amount,type,action,session,note", ...rows].join("\n"));
  const before = eventCount(data);
  await killing(test, {
    ...{ data, line: `import ${file}`, within: 200, begun: (vitae) => eventCount(vitae.data) > before },
    check: async (vitae) => {
      await withLedger(vitae.data, expectSound);
      const { imported } = await vitae.json(`import ${file}`);
      const audit = await withLedger(vitae.data, wholeAudit);
      expect(audit.slice(2).map(({ note, session }) => [note, session])).toEqual(
        notes.map((note, nth) => [note, 1 + Math.floor(nth / 100)]),
      );
      return imported > 0;
    },
  });
});

it("answers in full after a killed rebuild", async (test) => {
  const data = await long();
  const audit = await withLedger(data, wholeAudit);
  const unfinished = (vitae) => peek(vitae.data, "views.db", "SELECT NOT indexed FROM checkpoint") === 1;
  await killing(test, {
    ...{ data, line: "rebuild", within: 150, begun: unfinished },
    check: async (vitae) => {
      const midway = unfinished(vitae);
      expect(await withLedger(vitae.data, wholeAudit)).toEqual(audit);
      return midway;
    },
  });
});

it("leaves no archive under its name after a killed backup, unless it is whole", async (test) => {
  await killing(test, {
    ...{ data: await long(), line: "backup madrid.jsonl", within: 80 },
    begun: ({ folder }) => readdirSync(folder).some((name) => name.startsWith("madrid.jsonl")),
    check: async (vitae) => {
      const midway = !existsSync(join(vitae.folder, "madrid.jsonl"));
      if (midway) await vitae.does("backup madrid.jsonl");
      expect((await vitae.json("restore madrid.jsonl --data elsewhere")).events).toBe(eventCount(vitae.data));
      return midway;
    },
  });
});

it("never takes a killed restore for a shorter campaign, and finishes it", async (test) => {
  const archive = join(scratch(), "madrid.jsonl");
  const audit = await withLedger(await long(), async (ledger) => (await ledger.backup(archive), wholeAudit(ledger)));
  await killing(test, {
    ...{ line: `restore ${archive}`, within: 150, begun: (vitae) => eventCount(vitae.data) > 0 },
    check: async (vitae) => {
      const { status, err } = await vitae.run("show");
      if (status !== 0) {
        expect(err).toContain("run vitae restore again");
        await vitae.does(`restore ${archive}`);
      }
      expect(await withLedger(vitae.data, wholeAudit)).toEqual(audit);
      return status !== 0;
    },
  });
});

it.each(["restore ARCHIVE", "lost --restore"])(
  "finishes a killed %s on EventStoreDB, with every hash",
  async (typed) => {
    const [{ url, database }, archive] = [await startDouble(), join(scratch(), "madrid.jsonl")];
    const vitae = commandLine({ VITAE_ESDB: url });
    const options = { data: vitae.data, esdb: url };
    const first = await open(options);
    await play(first, ...MADRID);
    const kept = database.records.length;
    await play(first, { type: "StartNight" }, ...on("irena", ...Array(150).fill(feed(1))));
    const audit = await wholeAudit(first);
    await first.backup(archive);
    await first.close();
    database.rollBackTo(kept);

    const line = typed.replace("ARCHIVE", archive);
    const { child, ended } = vitae.start(line);
    while (child.exitCode === null && database.records.length < kept + 10) await sleep(1);
    child.kill("SIGKILL");
    await ended;
    expect(database.records.length).toBeLessThan(kept + 150);
    await vitae.does(line);
    const ledger = await open(options);
    expect(await wholeAudit(ledger)).toEqual(audit);
    await expectSound(ledger);
  },
);
