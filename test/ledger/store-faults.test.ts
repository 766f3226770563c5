import { describe, expect, it, vi } from "vitest";
import { feed, heal, hit } from "../domain/vocabulary.ts";
import { startDouble } from "../esdb/double/cluster.ts";
import { MADRID, on, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { drawn, everything } from "./reading.ts";
import { irena, register, send } from "./setting.ts";

// The real adapter, with less patience, so that it gives up on a dead server without holding up the suite.
vi.mock("../../store/esdb/esdb-log.ts", async (original) => {
  const { openEsdbLog } = await original();
  return {
    openEsdbLog: (url, options) => openEsdbLog(url, { ...options, patienceMs: url.includes(",") ? 20_000 : 300 }),
  };
});

const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 });

/** A ledger on several nodes outlasts any fault. One on a single node soon gives up. */
const madridOnDouble = async (size) => {
  const double = await startDouble({ size });
  const another = () => open({ data: scratch(), esdb: double.url });
  const ledger = await another();
  await play(ledger, ...MADRID);
  return { double, ledger, another };
};

const SHOT = irena(hit(1, "lethal"));

it("neither loses nor doubles an entry through lost replies, cut reads and a new leader", async () => {
  const { double, ledger } = await madridOnDouble(2);
  const faults = ["cut after commit", "timeout after commit", "cut before commit", "timeout before commit"];
  for (const fault of faults) {
    double.leader.faults.append.push(fault);
    await play(ledger, SHOT);
  }
  double.leader.faults.read.push("cut");
  expect(drawn(await ledger.sheet("madrid", "irena"))).toBe("LLLL");
  double.elect(double.nodes[1]);
  await play(ledger, SHOT);
  expect(await ledger.verify()).toMatchObject({ ok: true, entries: 9 });
});

it("answers outcome-unknown with an id that makes the retry count once, on any ledger", async () => {
  const { double, ledger, another } = await madridOnDouble(1);
  double.leader.faults.append.push("shut after commit");
  const { ok, code, id, detail } = await send(ledger, SHOT);
  expect([ok, code, detail]).toEqual([false, "outcome-unknown", expect.stringContaining(id)]);
  await double.start();
  for (const each of [ledger, await another()]) {
    expect((await eventually(() => play(each, { ...SHOT, id }))).sheet).toMatchObject({
      entry: 2,
      track: { lethal: 1 },
    });
  }
});

it("is unavailable while the store is down, and recovers by itself", async () => {
  const { double, ledger, another } = await madridOnDouble(1);
  const before = await everything(ledger);
  await double.stop();
  const startedMeanwhile = await another();
  const codes = await Promise.all(
    [ledger, startedMeanwhile].flatMap((each) =>
      [send(each, SHOT), each.table("madrid").catch((error) => error)].map(async (answer) => (await answer).code),
    ),
  );
  expect(codes).toEqual(Array(4).fill("unavailable"));
  await double.start();
  for (const each of [ledger, startedMeanwhile]) expect(await eventually(() => everything(each))).toEqual(before);
  expect((await play(ledger, SHOT)).sheet.entry).toBe(2);
});

it("refuses a URL that is none in one line", async () => {
  await expect(open({ data: scratch(), esdb: "nonsense" })).rejects.toMatchObject({
    name: "LedgerError",
    message: expect.stringMatching(/^.+$/),
  });
});

describe("when the store is put back to an earlier day under a running ledger", () => {
  const rolledBack = async (...lost) => {
    const setting = await madridOnDouble(2);
    const { database } = setting.double;
    const kept = database.records.length;
    await play(setting.ledger, ...lost);
    await everything(setting.ledger);
    database.rollBackTo(kept);
    return setting;
  };

  it("no refusal rests on a lost entry", async () => {
    const { ledger } = await rolledBack(irena({ type: "SetCondition", condition: "dead" }));
    expect((await play(ledger, SHOT)).sheet).toMatchObject({ entry: 2, condition: "active" });
  });

  it("no entry goes to a lost session or a lost chronicle", async () => {
    const { ledger } = await rolledBack(
      { type: "StartSession" },
      { type: "CreateChronicle", chronicle: "lisboa", name: "Lisboa" },
    );
    expect((await send(ledger, register("Ana", { chronicle: "lisboa" }))).code).toBe("not-found");
    await play(ledger, SHOT);
    expect((await ledger.audit("madrid", { entry: 2 })).rows).toMatchObject([{ session: 1 }]);
  });

  it("nothing is folded onto a lost entry", async () => {
    const { ledger, another } = await rolledBack(irena(hit(5, "bashing")));
    await play(await another(), ...on("irena", hit(2, "lethal"), feed(1)));
    expect(drawn((await play(ledger, irena(heal(1)))).sheet)).toBe("L");
    expect((await ledger.rebuild()).accepted).toHaveLength(1);
    expect((await ledger.verify()).ok).toBe(true);
  });

  it("nothing is chained onto a lost entry whose revision another has taken", async () => {
    const { ledger, another } = await rolledBack(irena(hit(5, "bashing")));
    await play(await another(), irena(hit(2, "lethal")));
    expect(drawn((await play(ledger, irena(hit(1, "bashing")))).sheet)).toBe("LLB");
    expect((await ledger.rebuild()).accepted).toHaveLength(1);
    expect((await ledger.verify()).ok).toBe(true);
  });
});
