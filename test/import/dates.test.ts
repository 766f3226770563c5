import { expect, it } from "vitest";
import { datesOf } from "../../api/files/import/dates.ts";
import { bring, csv, entered, madrid, problemsOf } from "./files.ts";

it.each([
  "2026-03-14",
  "2026/3/14",
  "20260314",
  "14/03/2026",
  "3/14/26",
  "14.03.2026",
  "14-Mar-26",
  "March 14th, 2026",
  "Sat, 14 Mar 2026",
  "sábado, 14 de marzo de 2026",
  "Mar 14 2026",
  "2026-03-14 00:00:00",
])("reads %s as one day", (cell) => {
  expect(datesOf(cell, undefined)).toEqual(["2026-03-14"]);
});

it.each([
  ["2026-03-14T21:30", "2026-03-14T21:30:00"],
  ["3/14/2026 9:30:15 PM", "2026-03-14T21:30:15"],
  ["14/3/2026, 12:05 a. m.", "2026-03-14T00:05:00"],
  ["2026-03-14 21:30:00+01", "2026-03-14T20:30:00.000Z"],
  ["2026-03-14T20:30:00.000Z", "2026-03-14T20:30:00.000Z"],
  ["5/5/98", "1998-05-05"],
])("reads %s as %s", (cell, moment) => {
  expect(datesOf(cell, undefined)).toEqual([moment]);
});

it.each(["2026-02-30", "13/13/2026", "4609", "3/14", "last night", "2026-03-14 25:00", "1/2/3"])(
  "takes %s for no date",
  (cell) => {
    expect(datesOf(cell, undefined)).toEqual([]);
  },
);

const LOG = csv("date,character,amount,type,action", "01/02/2026,Irena,1,L", "25/02/2026,Irena,1,,heal");

it("refuses a date that could be day or month first, with the flag that settles it", async () => {
  const report = await bring(await madrid(), LOG.replace("25/02", "02/02"));
  expect(report).toMatchObject({ ok: false, needs: ["dates"] });
  expect(problemsOf(report)).toEqual([
    '2: The date "01/02/2026" could be day or month first: 2026-02-01 or 2026-01-02.',
  ]);
});

it("holds every date to the order given", async () => {
  const ledger = await madrid();
  expect(problemsOf(await bring(ledger, LOG, { dates: "mdy" }))).toEqual([
    expect.stringMatching(/^3: .* in the order mdy/),
  ]);
  await bring(ledger, LOG, { dates: "dmy" });
  expect((await entered(ledger)).map(({ occurredAt }) => new Date(occurredAt))).toEqual([
    new Date(2026, 1, 1),
    new Date(2026, 1, 25),
  ]);
});

it("carries a date down to the empty cells of its session, and no further", async () => {
  const ledger = await madrid();
  await bring(
    ledger,
    csv("session,date,character,amount,type", "1,2026-03-14,Irena,1,L", ",,Irena,1,L", "2,,Irena,1,L"),
  );
  expect((await entered(ledger)).map(({ command }) => command.occurredAt)).toEqual([
    "2026-03-14",
    "2026-03-14",
    undefined,
  ]);
});
