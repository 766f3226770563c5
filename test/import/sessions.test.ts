import { expect, it } from "vitest";
import { sessionChanges } from "../../wording/import-sessions.ts";
import { play } from "../support/ledger.ts";
import { bring, csv, entered, madrid, problemsOf } from "./files.ts";

const logOf = (...sessions) =>
  csv("session,character,amount,type", ...sessions.map((session) => `${session},Irena,1,B`));

const placed = async (ledger) =>
  (await entered(ledger)).map(({ session, late }) => (late ? `${session} late` : session));

const sessionsOf = async (ledger) =>
  (await ledger.sessions("madrid")).map(({ number, seal }) => (seal ? number : `${number} open`));

it("starts and ends sessions as their column changes, and seals each", async () => {
  const ledger = await madrid();
  expect(await bring(ledger, logOf("", "Sesión 1", "", "2.0", "#5"))).toMatchObject({ sessions: [1, 2, 5] });
  expect(await placed(ledger)).toEqual([null, 1, 1, 2, 5]);
  expect(await sessionsOf(ledger)).toEqual([1, 2, 5]);
  expect(await ledger.sheet("madrid", "irena", { at: "session:1" })).toMatchObject({ track: { bashing: 3 } });
  expect(await ledger.verify({ seal: (await ledger.sessions("madrid"))[2].seal })).toMatchObject({ ok: true });
});

it("dates a session by its first and last rows", async () => {
  const ledger = await madrid();
  await bring(
    ledger,
    csv("session,date,character,amount,type", "1,2020-01-04T20:00Z,Irena,1,B", "1,2020-01-05T01:00Z,Irena,1,B"),
  );
  expect(await ledger.sessions("madrid")).toMatchObject([
    { startedAt: "2020-01-04T20:00:00.000Z", endedAt: "2020-01-05T01:00:00.000Z" },
  ]);
});

it("enters a row late in a session that has ended", async () => {
  const ledger = await madrid();
  await play(ledger, { type: "StartSession" }, { type: "EndSession" });
  await bring(ledger, logOf(1, 2, 3, 2, 3));
  expect(await placed(ledger)).toEqual(["1 late", 2, 3, "2 late", 3]);
  expect(await sessionsOf(ledger)).toEqual([1, 2, 3]);
});

it("adds to the table's open session, and leaves it open", async () => {
  const ledger = await madrid();
  await play(ledger, { type: "StartSession" }, { type: "StartSession" });
  await bring(ledger, logOf("", 1, 2));
  expect(await placed(ledger)).toEqual([2, "1 late", 2]);
  expect(await sessionsOf(ledger)).toEqual([1, "2 open"]);
});

it("ends the open session when the file goes on past it", async () => {
  const ledger = await madrid();
  await play(ledger, { type: "StartSession" });
  await bring(ledger, logOf(1, 2));
  expect(await placed(ledger)).toEqual([1, 2]);
  expect(await sessionsOf(ledger)).toEqual([1, 2]);
});

it("will not end an open session that the file knows nothing of", async () => {
  const ledger = await madrid();
  await play(ledger, { type: "StartSession", number: 41 });
  expect(problemsOf(await bring(ledger, logOf(1, 2)))).toEqual([
    expect.stringMatching(/^2: Session 41 is open.*End it first/),
  ]);
  expect(await sessionsOf(ledger)).toEqual(["41 open"]);
});

it("names every session that it would start or end", async () => {
  const ledger = await madrid();
  await play(ledger, { type: "StartSession" }, { type: "StartSession" });
  const report = await bring(ledger, logOf(1, 2, 3, 4), { dryRun: true });
  expect(report).toMatchObject({ sessionsStarted: [3, 4], sessionsEnded: [2, 3, 4] });
  expect(sessionChanges(report).map(({ en }) => en)).toEqual([
    "The open session, 2, would be ended and sealed.",
    "Sessions to start, end and seal: 3-4.",
  ]);
  expect(await sessionsOf(ledger)).toEqual([1, "2 open"]);
});

const datedLog = (...rows) => csv("session,date,character,amount,type", ...rows.map((row) => `${row},Irena,1,B`));

it("ends the open session for an older file only when told to, and never before its start", async () => {
  const ledger = await madrid();
  await play(ledger, { type: "StartSession" });
  const old = datedLog("1,2020-01-04", "2,2020-01-11");
  expect(await bring(ledger, old)).toMatchObject({ ok: false, needs: ["endSession"], problems: [{ line: 2 }] });
  expect(await sessionsOf(ledger)).toEqual(["1 open"]);
  expect(await bring(ledger, old, { endSession: true })).toMatchObject({ ok: true, sessionsEnded: [1, 2] });
  for (const { startedAt, endedAt } of await ledger.sessions("madrid")) expect(endedAt >= startedAt).toBe(true);
});

it("takes a row of the day that the open session began as part of it", async () => {
  const ledger = await madrid();
  await play(ledger, { type: "StartSession", occurredAt: "2020-01-04T20:00" });
  expect(await bring(ledger, datedLog("1,2020-01-04", "2,2020-01-11", "2,2020-01-10"))).toMatchObject({ ok: true });
  for (const { startedAt, endedAt } of await ledger.sessions("madrid")) expect(endedAt >= startedAt).toBe(true);
});

it("leaves the table's session alone when a file is imported again", async () => {
  const ledger = await madrid();
  await bring(ledger, logOf(1, 2));
  await play(ledger, { type: "StartSession" });
  expect(await bring(ledger, logOf(1, 2))).toMatchObject({ ok: true, already: 2 });
  expect(await sessionsOf(ledger)).toEqual([1, 2, "3 open"]);
});

it("refuses a column that numbers rows rather than sessions", async () => {
  await expect(bring(await madrid(), logOf(...Array(5001).keys()))).rejects.toThrow("more than 5000 sessions");
});
