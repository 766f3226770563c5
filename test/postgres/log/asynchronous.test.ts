import { expect, it, vi } from "vitest";
import { contextOf } from "../../../ledger/open.ts";
import { feed, hit } from "../../domain/vocabulary.ts";
import { everyRow } from "../../ledger/reading.ts";
import { MADRID, on, open, play } from "../../support/ledger.ts";
import { scratch } from "../../support/scratch.ts";
import { ownServer, patiently, standbyOf, urlOn } from "./servers.ts";

const lostRows = async (ledger) => {
  const rows = [];
  for await (const page of (await ledger.lostEntries()).pages) rows.push(...page);
  return rows.map(({ character, entry, command }) => `${character}#${entry} ${JSON.parse(command).note}`).sort();
};

it("reports what an asynchronous standby of PostgreSQL lacks as lost, also what the views had yet to hold", async () => {
  const primary = await ownServer();
  const standby = await standbyOf(primary, "async");
  const start = () => open({ data: scratch(), postgresLog: urlOn(standby.port, primary.port) });
  const [one, other] = [await start(), await start()];
  await play(one, ...MADRID);
  await patiently(async () =>
    expect(await standby.sql("SELECT count(*) > 0 FROM vitae_log.events WHERE type = 'SessionStarted'", "log")).toBe(
      "t",
    ),
  );
  await standby.sql("ALTER SYSTEM SET primary_conninfo = ''");
  await standby.sql("SELECT pg_reload_conf()");
  await patiently(async () => expect(await primary.sql("SELECT count(*) FROM pg_stat_replication")).toBe("0"));

  const blow = (note) => on("irena", hit(1, "bashing", { note }));
  await play(one, ...blow("projected"));
  expect((await one.sheet("madrid", "irena")).track.bashing).toBe(1);
  await other.chronicles();
  // From here the views are held back, as they are for a moment after any answer.
  const pauses = [one, other].map((ledger) =>
    vi.spyOn(contextOf(ledger).core.views, "catchUp").mockRejectedValue(new Error("not yet")),
  );
  await play(one, ...blow("first"));
  await play(other, ...blow("between"));
  await play(one, ...blow("last"), { type: "RecordTogether", commands: on("rafael", feed(1, { note: "grouped" })) });
  await play(one, { type: "RevertEntry", character: "irena", entry: 2 });
  primary.kill();
  await standby.promote();
  await play(other, ...blow("after"));
  for (const pause of pauses) pause.mockRestore();

  const counts = async (ledger) =>
    (await ledger.losses()).flatMap(({ chronicles }) => chronicles.map(({ entries }) => entries)).sort();
  expect([await counts(one), await counts(other)]).toEqual([
    [1, 4],
    [1, 1],
  ]);
  expect(await lostRows(one)).toEqual([
    "irena#2 projected",
    "irena#3 first",
    "irena#5 last",
    "irena#6 undefined",
    "rafael#2 grouped",
  ]);
  expect(await lostRows(other)).toEqual(["irena#2 projected", "irena#4 between"]);
  expect(await one.sheet("madrid", "irena")).toMatchObject({ entry: 2, track: { bashing: 1 } });
  expect((await one.verify()).ok).toBe(false);

  // Irena's second entry is another by now, so the revert must not be sent again as it was.
  expect(await one.restoreLost()).toMatchObject({ refused: [{ detail: expect.stringContaining("irena#6") }] });
  expect(await other.restoreLost()).toMatchObject({ refused: [] });
  const standing = (await everyRow(one, "audit")).flatMap(({ note, revertedBy }) => (note && !revertedBy ? note : []));
  expect(standing.sort()).toEqual(["after", "between", "first", "grouped", "last", "projected"]);
  await one.rebuild();
  expect([await one.losses(), (await one.verify()).ok]).toEqual([[], true]);
});
