import { describe, expect, it } from "vitest";
import { feed, heal, hit, revert, spend } from "../domain/vocabulary.ts";
import { play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { drawn, everyRow, everything } from "./reading.ts";
import { irena, madridOn, register, send } from "./setting.ts";

const range = (count, from = 0) => Array.from({ length: count }, (_, n) => from + n);
const outcomes = (answers) => answers.map(({ code = "ok" }) => code).sort();

describe.each(stores)("on $name", (store) => {
  const several = async (count, ...commands) => {
    const { ledger, another } = await madridOn(store, ...commands);
    return [ledger, ...(await Promise.all(range(count - 1).map(() => another())))];
  };
  const race = (ledgers, commands) =>
    Promise.all(commands.map((command, n) => send(ledgers[n % ledgers.length], command)));

  it.each([1, 4])("sixteen writers through %i ledgers all succeed, in one order", async (count) => {
    const ledgers = await several(count);
    const answers = await race(
      ledgers,
      range(16).map((n) => irena(hit(1, "bashing", { note: `${n}` }))),
    );
    expect(answers.map(({ sheet }) => sheet.entry).sort((a, b) => a - b)).toEqual(range(16, 2));
    for (const ledger of ledgers) {
      const steps = await everyRow(ledger, "replay", { command: "ApplyDamage" });
      expect(steps.map(({ after }) => after)).toEqual(steps.map(({ note }) => answers[note].sheet));
      expect(steps.at(-1).after.openCases).toHaveLength(9);
    }
    expect((await ledgers[0].verify()).ok).toBe(true);
  });

  it("racing heals never overspend", async () => {
    const ledgers = await several(2, register("Ana", { blood: 3, track: { lethal: 6 } }));
    const answers = await race(ledgers, Array(8).fill({ character: "ana", ...heal(1) }));
    expect(outcomes(answers)).toEqual([...Array(5).fill("not-enough-blood"), "ok", "ok", "ok"]);
    expect(await ledgers[1].sheet("madrid", "ana")).toMatchObject({ blood: { current: 0 }, track: { lethal: 3 } });
  });

  it.each([
    ["turn-limit", irena(spend(1, { turn: "1" }))],
    ["conflict", irena(hit(1, "lethal", { expectedEntry: 2 }))],
    ["cannot-revert", irena(revert(2))],
    ["already-exists", register("Ana")],
    ["not-allowed", { type: "EndSession" }],
  ])("of racers for one thing, one wins and the rest are %s", async (code, command) => {
    const answers = await race(await several(2, irena(hit(1, "lethal"))), Array(4).fill(command));
    expect(outcomes(answers)).toEqual([code, code, code, "ok"].sort());
  });

  it("a write on one ledger is read at once on the other", async () => {
    const ledgers = await several(2);
    for (const n of range(6)) {
      const { sheet } = await play(ledgers[n % 2], irena(hit(1, "lethal")));
      expect(await ledgers[1 - (n % 2)].sheet("madrid", "irena")).toEqual(sheet);
    }
    expect(await everything(ledgers[0])).toEqual(await everything(ledgers[1]));
  });

  it("neither a refusal nor a preview rests on what a ledger remembers", async () => {
    const [one, other] = await several(2);
    await play(other, irena(hit(2, "lethal")));
    expect(drawn((await play(one, irena(heal(1)))).sheet)).toBe("L");
    await play(other, irena(feed(1)));
    expect((await send(one, irena(spend(1)), { dryRun: true })).sheet.blood.current).toBe(9);
  });

  it("a session and house rules set on one ledger hold at once on the other", async () => {
    const [one, other] = await several(2);
    await play(other, { type: "StartSession" }, { type: "SetHouseRules", wakingBloodCost: 4 });
    await play(one, { type: "StartNight" });
    expect((await other.audit("madrid", { entry: 2 })).rows).toMatchObject([{ session: 2, after: { blood: 6 } }]);
  });

  it("seals made amid writes all verify", async () => {
    const ledgers = await several(3);
    const answers = await race(
      ledgers,
      range(20).map((n) => (n % 4 === 3 ? { type: "StartSession" } : irena(feed(1)))),
    );
    expect(outcomes(answers)).toEqual(Array(20).fill("ok"));
    expect(await ledgers[0].verify()).toMatchObject({ ok: true, seals: 5 });
  });
});
