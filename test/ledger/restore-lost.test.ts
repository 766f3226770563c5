import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { correct, hit, revert, spend } from "../domain/vocabulary.ts";
import { MADRID, on, play } from "../support/ledger.ts";
import { CAMPAIGN } from "./campaign.ts";
import { withDatabase } from "./forgery.ts";
import { drawn, everyRow, storedEvents } from "./reading.ts";
import { rewindable } from "./rewindable.ts";
import { irena, register } from "./setting.ts";

const MOVE = irena({ type: "MoveHit", to: "rafael" });
const TRANSFER = irena({ type: "TransferBlood", to: "rafael", points: 2 });
const UNDO = { type: "UndoLatest" };

const history = async (ledger) => (await storedEvents(ledger)).map(({ id, position, ...event }) => event);
const sheets = async (ledger) =>
  (await ledger.table("madrid")).map((sheet) => `${drawn(sheet)} ${sheet.blood.current}`);
const listed = async (ledger) => {
  const rows = [];
  for await (const page of (await ledger.lostEntries()).pages) rows.push(...page.map(({ summary }) => summary));
  return rows;
};

/** Madrid after `kept`, once the log has lost `lost`. */
const losing = async (create, kept, lost) => {
  const log = await create();
  await play(await log.open(), ...kept);
  const before = await log.mark();
  await play(before.as({ name: "Marta", role: "owner" }), ...lost);
  const was = { history: await history(before), audit: await everyRow(before, "audit") };
  return { log, was, ledger: await log.putBack() };
};

describe.each(rewindable)("lost entries on $name", ({ create }) => {
  it("come back byte for byte where nothing was written since", async () => {
    const { ledger, was } = await losing(create, CAMPAIGN.slice(0, 1), [
      ...CAMPAIGN.slice(1),
      irena(hit(1, "bashing", { note: "ñ", meta: { b: 1, a: [2] } })),
      UNDO,
    ]);
    expect(await ledger.restoreLost()).toMatchObject({ asNew: 0, refused: [] });
    expect(await history(ledger)).toEqual(was.history);
    expect([await ledger.losses(), (await ledger.verify()).ok]).toEqual([[], true]);
  });

  it("come back as new entries after what was written since, with their actor, time and session, and only once", async () => {
    const { ledger, was } = await losing(create, MADRID, [
      ...on("irena", hit(3, "lethal"), correct(2, hit(1, "lethal")), hit(1, "aggravated")),
      ...[MOVE, TRANSFER, irena(spend(1, { turn: "1" })), irena(hit(2, "lethal")), UNDO],
    ]);
    await play(ledger, ...on("irena", hit(1, "bashing"), spend(1, { turn: "1" })), { type: "StartSession" });
    const count = was.audit.length - 2;
    expect(await ledger.restoreLost()).toEqual({ asTheyWere: 0, asNew: count, refused: [] });
    expect(await ledger.restoreLost()).toEqual({ asTheyWere: 0, asNew: 0, refused: [] });
    expect(await sheets(ledger)).toEqual(["LB 6", "A 10"]);
    const facts = (rows) => rows.slice(-count).map(({ character, actor, session }) => [character, actor, session]);
    const audit = await everyRow(ledger, "audit");
    expect(facts(audit)).toEqual(facts(was.audit));
    expect(audit.at(-count).occurredAt).toBe(was.audit.at(-count).occurredAt);
    expect([await ledger.losses(), await listed(ledger), (await ledger.verify()).ok]).toEqual([[], [], true]);
  });
});

const [{ create }] = rewindable;

it("keeps the hashes of a character who was not written to since", async () => {
  const { ledger } = await losing(create, MADRID, [irena(hit(1, "lethal")), ...on("rafael", hit(2, "lethal"))]);
  await play(ledger, irena(hit(1, "bashing")));
  expect(await ledger.restoreLost()).toMatchObject({ asTheyWere: 1, asNew: 1 });
  expect(await sheets(ledger)).toEqual(["LB 10", "LL 10"]);
});

it("enters a lost group in its own session, and passes over a registration and a session's end that were made again", async () => {
  const group = { type: "RecordTogether", commands: [irena(hit(1, "lethal")), ...on("pilar", hit(2, "lethal"))] };
  const { ledger } = await losing(create, MADRID, [register("Pilar"), group, { type: "EndSession" }]);
  await play(ledger, register("Pilar"), irena(hit(1, "bashing")), { type: "StartSession" });
  expect((await ledger.safety("madrid")).warnings).toEqual([expect.stringContaining("4 entries")]);
  expect(await ledger.restoreLost()).toEqual({ asTheyWere: 0, asNew: 2, refused: [] });
  expect(await sheets(ledger)).toEqual(["LB 10", " 10", "LL 10"]);
  expect((await everyRow(ledger, "audit")).slice(-2)).toMatchObject([{ session: 1 }, { session: 1 }]);
  expect([await ledger.chronicles(), await ledger.losses()]).toMatchObject([[{ session: 2 }], []]);
});

it("has a lost undo take back what it took back, and not what was written since", async () => {
  const kept = [...MADRID, ...on("irena", hit(3, "lethal"), correct(2, hit(1, "lethal"))), TRANSFER];
  const { ledger } = await losing(create, kept, [UNDO, UNDO]);
  await play(ledger, irena(hit(1, "bashing")));
  expect((await ledger.restoreLost()).refused).toEqual([]);
  expect(await sheets(ledger)).toEqual(["LLLB 10", " 10"]);
});

it("leaves lost what the rules now refuse, with its mends, until the loss is accepted; a second loss lists its own", async () => {
  const lost = on("irena", spend(9, { spread: true }), revert(2), hit(1, "lethal"));
  const { ledger, log } = await losing(create, MADRID, lost);
  await play(ledger, irena(spend(5, { spread: true })));
  const { asNew, refused } = await ledger.restoreLost();
  expect([asNew, refused.map(({ detail }) => detail.slice(0, 7))]).toEqual([1, ["irena#2", "irena#3"]]);
  expect([(await sheets(ledger))[0], (await ledger.losses())[0].chronicles[0].entries]).toEqual(["L 5", 2]);
  await ledger.acceptLosses();
  await play(await log.mark(), irena(hit(2, "bashing")));
  expect(await listed(await log.putBack())).toEqual(["took 2 bashing"]);
});

it("reads a copy that lacks what 2.0.0 did not keep", async () => {
  const { ledger, log } = await losing(create, MADRID, [irena(hit(1, "lethal")), MOVE, TRANSFER]);
  await ledger.losses();
  const copy = readdirSync(log.options.data).find((name) => /^lost-.*db$/.test(name));
  withDatabase(join(log.options.data, copy), (db) =>
    db.exec("PRAGMA writable_schema = ON; ALTER TABLE journal RENAME rest TO unknown"),
  );
  expect(await ledger.restoreLost()).toMatchObject({ asNew: 5, refused: [] });
  expect(await sheets(ledger)).toEqual([" 8", "L 10"]);
});

it.each([1, 2, 3])("puts a whole campaign of format %i back as it was", async (format) => {
  const log = await create();
  await log.open();
  const before = await log.mark();
  await before.restore(join(import.meta.dirname, `../fixtures/format-${format}/archive.jsonl`));
  const own = async (ledger) => (await history(ledger)).filter(({ stream }) => !stream.includes("@"));
  const was = await own(before);
  const ledger = await log.putBack();
  expect(await ledger.restoreLost()).toMatchObject({ asNew: 0, refused: [] });
  expect(await own(ledger)).toEqual(was);
});
