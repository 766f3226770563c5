import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { feed, heal, hit } from "../domain/vocabulary.ts";
import { on, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { forgedCopy, rechain, rewriteHistory, withDatabase } from "./forgery.ts";
import { irena, madrid, send } from "./setting.ts";

const IRENA = "stream = 'vitae/madrid/irena'";
const LIGHTER_HIT = `UPDATE events SET data = replace(data, '"levels":3', '"levels":1') WHERE ${IRENA} AND revision = 1`;

/** Irena's revisions: 0 registers, 1 is a hit, 2 and 3 a heal, 4 a feeding; then the seal; then 5, a hit. */
const forged = async (forge) => {
  const { ledger, options } = await madrid(...on("irena", hit(3, "lethal"), heal(1), feed(1)));
  const { seal } = await play(ledger, { type: "EndSession" });
  await play(ledger, irena(hit(1, "bashing")));
  await ledger.close();
  const data = forgedCopy(join(options.data, "events.db"), typeof forge === "string" ? (db) => db.exec(forge) : forge);
  return { copy: await open({ data }), seal };
};

it("passes a faithful copy", async () => {
  const { copy, seal } = await forged("");
  expect(await copy.verify({ seal })).toEqual({
    ...{
      ok: true,
      attested: 0,
      countedTwice: [],
      fault: null,
      events: 10,
      entries: 9,
      streams: 3,
      seals: 1,
      viewsChecked: true,
      unfinished: [],
      redecided: null,
    },
    sealed: { chronicle: "madrid", session: 1 },
  });
});

it("refuses plain UPDATE and DELETE on the log", async () => {
  const { options } = await madrid();
  for (const sql of ["UPDATE events SET type = 'x'", "DELETE FROM events"]) {
    expect(() => withDatabase(join(options.data, "events.db"), (db) => db.exec(sql))).toThrow("append-only");
  }
});

describe("without a seal, verify names the first bad entry", () => {
  const swap = (column, a, b) =>
    `UPDATE events SET ${column} = -1 WHERE ${column} = ${a} AND ${IRENA};
     UPDATE events SET ${column} = ${a} WHERE ${column} = ${b} AND ${IRENA};
     UPDATE events SET ${column} = ${b} WHERE ${column} = -1`;

  it.each([
    ["an edited event", LIGHTER_HIT, 2],
    [
      "an edited actor",
      `UPDATE events SET texts = replace(texts, 'owner', 'Marta') WHERE ${IRENA} AND revision > 2`,
      3,
    ],
    ["texts removed", `UPDATE events SET texts = NULL WHERE ${IRENA} AND revision = 1`, 2],
    ["an event that is no longer JSON", `UPDATE events SET data = '{' WHERE ${IRENA} AND revision = 4`, 4],
    ["a dropped entry", `DELETE FROM events WHERE ${IRENA} AND revision = 1`, 2],
    ["half an entry dropped", `DELETE FROM events WHERE ${IRENA} AND revision = 3`, 3],
    ["two events with their revisions swapped", swap("revision", 1, 4), 2],
    ["two events swapped in the log", swap("position", 5, 8), 2],
    ["a chronicle's stream removed", "DELETE FROM events WHERE stream = 'vitae/madrid'", 1],
  ])("for %s", async (_, forge, entry) => {
    const { copy } = await forged(forge);
    const { ok, fault } = await copy.verify();
    expect([ok, fault]).toMatchObject([false, { chronicle: "madrid", character: "irena", entry }]);
    expect(fault.detail).toContain(`madrid/irena#${entry}`);
  });
});

describe("with a seal, verify finds", () => {
  it.each([
    [
      "a stream's tail cut off",
      `DELETE FROM events WHERE ${IRENA} AND revision >= 4`,
      { character: "irena", entry: 4 },
    ],
    ["a stream removed", "DELETE FROM events WHERE stream = 'vitae/madrid/rafael'", { character: "rafael", entry: 1 }],
    [
      "a stream's chain recomputed",
      (db) => rechain(db.exec(LIGHTER_HIT), "vitae/madrid/irena"),
      { character: "irena" },
    ],
  ])("%s", async (_, forge, fault) => {
    const { copy, seal } = await forged(forge);
    expect(await copy.verify({ seal })).toMatchObject({ ok: false, fault });
  });

  const recomputeAll = (db) => rewriteHistory(db.exec(LIGHTER_HIT));

  it.each([
    ["the log's tail cut off", "DELETE FROM events WHERE position >= 8"],
    ["every chain and the session's heads recomputed", recomputeAll],
    ["the whole chronicle removed", "DELETE FROM events"],
  ])("%s, which passes without one", async (_, forge) => {
    const { copy, seal } = await forged(forge);
    expect((await copy.verify()).ok).toBe(true);
    expect(await copy.verify({ seal })).toMatchObject({
      ok: false,
      fault: { detail: expect.stringContaining("seal") },
    });
  });

  it("nothing of what came after it", async () => {
    const { copy, seal } = await forged(`DELETE FROM events WHERE ${IRENA} AND revision = 5`);
    expect((await copy.verify({ seal })).ok).toBe(true);
  });
});

it("refuses half a seal", async () => {
  const { copy, seal } = await forged("");
  await expect(copy.verify({ seal: seal.slice(0, 32) })).rejects.toMatchObject({ code: "invalid" });
});

describe("a character whose chain is broken", () => {
  const hole = `DELETE FROM events WHERE ${IRENA} AND revision = 1`;
  const edit = (revision, to) => `UPDATE events SET data = ${to} WHERE ${IRENA} AND revision = ${revision}`;

  it.each([
    ["an edited hit", LIGHTER_HIT, 2, 0],
    ["a hole", hole, 2, 0],
    ["an edit to an entry's second event", edit(3, `'{"healed":[]}'`), 3, 3],
    ["an event that is no longer JSON", edit(4, "'{'"), 4, 2],
    ["an edited registration", edit(0, `replace(data, 'Irena', 'Elena')`), 1, 0],
  ])("by %s is unavailable from there, and the others play on", async (_, forge, entry, lethal) => {
    const { copy } = await forged(forge);
    const detail = expect.stringMatching(new RegExp(`madrid/irena#${entry} .* vitae restore`));
    await expect(copy.sheet("madrid", "irena")).rejects.toMatchObject({ code: "unavailable", message: detail });
    expect(await send(copy, irena(feed(1)))).toMatchObject({ code: "unavailable", detail });
    const table = await copy.table("madrid");
    expect(table.find(({ character }) => character === "irena")).toMatchObject({
      unavailable: entry,
      track: { lethal },
    });
    await expect(copy.backup(join(scratch(), "archive"))).rejects.toMatchObject({ code: "unavailable" });

    const night = [{ type: "StartSession" }, { type: "StartNight" }, { type: "EndSession" }];
    await play(copy, ...on("rafael", hit(1, "lethal")), ...night);
    expect(await copy.sheet("madrid", "rafael")).toMatchObject({ track: { lethal: 1 } });
    expect(table.find(({ character }) => character === "rafael")).not.toHaveProperty("unavailable");
  });

  it("keeps every other entry's seq", async () => {
    const [sound, broken] = await Promise.all(["", LIGHTER_HIT].map(async (forge) => (await forged(forge)).copy));
    expect(await broken.sessions("madrid")).toMatchObject([{ endedSeq: (await sound.sessions("madrid"))[0].endedSeq }]);
  });
});

it("stops a chronicle whose own chain is broken, and no other", async () => {
  const { copy } = await forged("UPDATE events SET data = replace(data, '5', '1') WHERE type = 'ChronicleCreated'");
  const message = expect.stringContaining("madrid#1 ");
  await expect(copy.table("madrid")).rejects.toMatchObject({ code: "unavailable", message });
  expect(await send(copy, irena(feed(1)))).toMatchObject({ code: "unavailable" });
  await play(copy, { type: "CreateChronicle", chronicle: "lisboa", name: "Lisboa" });
  expect(await copy.table("lisboa")).toEqual([]);
});
