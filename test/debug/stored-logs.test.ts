import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { playDemo } from "../../api/demo/demo.ts";
import { outlineOf } from "../../ledger/debug/changes.ts";
import { contextOf } from "../../ledger/open.ts";
import { become, heal, hit, revert } from "../domain/vocabulary.ts";
import { a, b, c, NIGHT, threeOn, together, UNDO } from "../ledger/acting.ts";
import { forgedCopy, rechain } from "../ledger/forgery.ts";
import { MADRID, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { esdbStores } from "../support/stores.ts";
import { irena, madrid, send } from "./table.ts";

const fixture = (name) => open({ data: forgedCopy(join(import.meta.dirname, "../fixtures/format-1", name)) });

const expectToRerun = async (ledger) => {
  const { ok, redecided } = await ledger.verify({ redecide: true });
  expect(redecided.differences).toEqual([]);
  expect(ok && redecided.commands).toBeGreaterThan(5);
  for (const { chronicle } of await ledger.chronicles()) {
    for (const { number } of await ledger.sessions(chronicle)) {
      const { reproduces, sheets } = await ledger.script(chronicle, { session: number });
      const table = await ledger.table(chronicle, { at: `session:${number}`, retired: true });
      expect({ number, reproduces, sheets }).toEqual({ number, reproduces: true, sheets: table.map(outlineOf) });
    }
    for (const { character, entry, command } of (await ledger.audit(chronicle, { command: "ApplyDamage" })).rows) {
      if (command.type !== "ApplyDamage") continue;
      const same = hit(command.levels, command.damage);
      expect((await ledger.whatIf(chronicle, { character, entry, with: same })).differences).toEqual([]);
    }
  }
};

describe("redecides, scripts and reruns", () => {
  it("the demo", async () => {
    const ledger = await open({ memory: true });
    await playDemo(ledger);
    await expectToRerun(ledger);
  });

  it("a log of format 1, whose move follows the hit", async () => {
    const ledger = await fixture("events.db");
    await expectToRerun(ledger);
    const { sheets } = await ledger.whatIf("madrid", { character: "pilar", entry: 2, with: hit(1, "aggravated") });
    expect(sheets.find(({ character }) => character === "андрей").otherwise.track).toMatchObject({
      aggravated: 1,
      bashing: 0,
    });
  });

  it("work that format 1 left unfinished, before and after it is finished and undone", async () => {
    const ledger = await fixture("unfinished.db");
    await expectToRerun(ledger);
    for (const { chronicle } of await ledger.chronicles()) {
      for (const command of [{ type: "StartSession" }, NIGHT, UNDO, UNDO])
        await ledger.execute({ chronicle, ...command });
    }
    await expectToRerun(ledger);
  });

  it.each([
    ["was finished over another's entry", hit(6, "bashing"), ["a#2", "b#2", "b#3", "c#2"]],
    ["was abandoned", become("dead"), ["a#2", "b#2", "a#3"]],
  ])("an action that %s", async (_, intruding, made) => {
    const { ledger, another } = await threeOn(esdbStores[0]);
    const other = await another();
    // The intruder is decided first, and held back until the group's first step is written.
    const [ours, theirs] = [ledger, other].map((each) => contextOf(each).core.log);
    const [append, intrude] = [ours.append, theirs.append];
    let release, intruded;
    await new Promise((held) => {
      vi.spyOn(theirs, "append").mockImplementationOnce(async (...given) => {
        await new Promise((resolve) => held((release = resolve)));
        return intrude(...given);
      });
      intruded = send(other, b(intruding));
    });
    vi.spyOn(ours, "append").mockImplementation(async (...given) => {
      const result = await append(...given);
      if (given[0][0].batch[0].stream.endsWith("/a")) await (release(), intruded);
      return result;
    });
    await send(ledger, together(...[a, b, c].map((each) => each(hit(2, "lethal")))));
    const { rows } = await ledger.audit("madrid", { session: 1 });
    expect(rows.map(({ character, entry }) => `${character}#${entry}`)).toEqual(made);
    await expectToRerun(ledger);
  });
});

it("lists each entry that other rules made, a reversal too, and no entry that merely came after", async () => {
  const data = scratch();
  const ledger = await open({ data });
  await play(ledger, ...MADRID, ...[hit(3, "lethal"), heal(1), heal(1), revert(), hit(1, "bashing")].map(irena));
  await ledger.close();
  const underOtherRules = forgedCopy(join(data, "events.db"), (db) => {
    const edit = (type, column, path, value) =>
      db.exec(`UPDATE events SET ${column} = json_set(${column}, '${path}', ${value})
        WHERE position = (SELECT min(position) FROM events WHERE type = '${type}')`);
    edit("BloodSpent", "envelope", "$.command.points", 2);
    edit("EntryReverted", "data", "$.blood", 0);
    rechain(db, "vitae/madrid/irena");
  });
  const forged = await open({ data: underOtherRules });
  expect(await forged.verify()).toMatchObject({ ok: true, redecided: null });
  const { ok, redecided } = await forged.verify({ redecide: true });
  expect({ ok, ...redecided }).toMatchObject({
    ok: false,
    commands: 9,
    differing: 2,
    differences: [
      { chronicle: "madrid", character: "irena", entry: 3, outcome: "refused", refusal: { code: "turn-limit" } },
      { entry: 5, outcome: "differs", recorded: [{ blood: 0 }], otherwise: [{ blood: 1 }] },
    ],
  });
  expect(await forged.script("madrid")).toMatchObject({ reproduces: false });
});

it("opens a script with the table as it stood, and goes back only as far as the session's mends", async () => {
  const ledger = await madrid(...[hit(9, "lethal"), heal(1), hit(1, "bashing")].map(irena), { type: "StartSession" });
  await play(
    ledger,
    irena({ type: "RuleOnOverflow", case: 2, outcome: "upgrade" }),
    { type: "StartSession" },
    irena(revert(5)),
  );
  const opening = async (session) => (await ledger.script("madrid", { session })).opening.map(({ type }) => type);
  expect(await opening(2)).not.toContain("SpendBloodToHeal");
  expect(await opening(3)).toEqual([...(await opening(2)), "RuleOnOverflow"]);
  await expectToRerun(ledger);
});
