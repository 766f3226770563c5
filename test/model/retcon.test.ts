import { describe, expect, it } from "vitest";
import { outlineOf } from "../../ledger/debug/changes.ts";
import { hit, spend, spread } from "../domain/vocabulary.ts";
import { a, b, pools, threeOn, UNDO } from "../ledger/acting.ts";
import { logOf } from "../ledger/reading.ts";
import { send } from "../ledger/setting.ts";
import { play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { UNSETTLED } from "./referee.ts";
import { unsteady } from "./unsteady.ts";

// Had A spent 6, she could not have given B the 5 that he went on to spend. So this retcon mends both, in four steps.
const PAST = [b(spend(6, spread)), a(spend(1)), a({ type: "TransferBlood", to: "b", points: 5 }), b(spend(8, spread))];
const RETCON = a({ type: "Retcon", entry: 2, with: spend(6, spread), id: "once" });
const [BEFORE, AFTER] = [
  [4, 1, 10],
  [4, 4, 10],
];

const outlines = async (ledger) => (await ledger.table("madrid")).map(outlineOf);

/** Holds a ledger's `nth` append from now until `meanwhile` is done. */
const holdAppend = (ledger, nth, meanwhile) => {
  const log = logOf(ledger);
  const { append } = log;
  log.append = async (...given) => {
    if (nth-- === 0) await meanwhile();
    return append(...given);
  };
};

const expectSound = async (ledger) =>
  expect(await ledger.verify({ redecide: true })).toMatchObject({ ok: true, unfinished: [] });

describe.each(stores)("a retcon on $name", (store) => {
  // The spend fits only the pool from before the retcon, which therefore has to take it back.
  it("carries its change over a command that lands between its plan and its write", async () => {
    const { ledger, another } = await threeOn(store, ...PAST);
    const other = await another();
    holdAppend(ledger, 0, () => play(other, a(spend(4, spread))));
    await play(ledger, { ...RETCON, with: spend(7, spread) });
    expect(await pools(other)).toEqual([3, 4, 10]);
    await play(other, UNDO);
    expect(await pools(ledger)).toEqual([0, 1, 10]);
    await expectSound(ledger);
  });

  it("is refused, and changes nothing, if it expected no such command", async () => {
    const { ledger, another } = await threeOn(store, ...PAST);
    const other = await another();
    holdAppend(ledger, 0, () => play(other, a(hit(1, "lethal"))));
    expect(await send(ledger, { ...RETCON, expectedAction: "b#4" })).toMatchObject({ code: "conflict" });
    expect(await pools(other)).toEqual(BEFORE);
    await expectSound(ledger);
  });

  it("counts once when two ledgers are sent it at the same time", async () => {
    const { ledger, another } = await threeOn(store, ...PAST);
    const [one, two] = await Promise.all([ledger, await another()].map((each) => play(each, RETCON)));
    expect([two.action, await pools(ledger)]).toEqual([one.action, AFTER]);
  });

  it("counts once, whichever append fails and whether or not that lands", async () => {
    const { ledger, another } = await threeOn(store, ...PAST);
    const [other, weather, before] = [await another(), unsteady(ledger), await outlines(ledger)];
    const appends = logOf(ledger).atomic ? 1 : 6;
    for (let nth = 0; nth < 2 * appends; nth++) {
      const retcon = { ...RETCON, id: `try-${nth}` };
      weather({ outage: { after: nth >> 1, lands: nth % 2 === 1, lasts: true } });
      expect(UNSETTLED).toContain((await send(ledger, retcon)).code);
      weather();
      const { action, entries } = await play(other, retcon);
      expect([entries.length, await pools(ledger)]).toEqual([4, AFTER]);
      expect(await play(ledger, retcon)).toMatchObject({ action, notices: [{ code: "repeated" }] });
      await play(ledger, UNDO);
      expect(await outlines(other)).toEqual(before);
    }
    await expectSound(other);
  });
});

it("a retcon that is overtaken half-way on EventStoreDB takes its steps back, and is decided afresh", async () => {
  const { ledger, another } = await threeOn(stores[1], ...PAST);
  const other = await another();
  // The spend is decided before the retcon begins, and written after the retcon's first step, which is on B.
  const [decided, begun] = [0, 1].map(() => {
    const gate = {};
    return Object.assign(gate, { passed: new Promise((open) => (gate.open = open)) });
  });
  holdAppend(other, 0, () => (decided.open(), begun.passed));
  const spent = play(other, a(spend(4, spread)));
  await decided.passed;
  holdAppend(ledger, 2, () => (begun.open(), spent));
  await play(ledger, { ...RETCON, with: spend(7, spread) });
  expect(await pools(other)).toEqual([3, 4, 10]);
  const actions = [];
  await ledger.subscribe("all", (batch) => actions.push(...batch.actions), { once: true });
  expect(actions.filter(({ type }) => type === "Retcon").map(({ abandoned }) => abandoned)).toEqual([true, false]);
  expect((await ledger.script("madrid")).reproduces).toBe(true);
  await play(ledger, UNDO);
  expect(await pools(ledger)).toEqual([0, 1, 10]);
  await expectSound(ledger);
});
