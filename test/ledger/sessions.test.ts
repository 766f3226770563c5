import { describe, expect, it } from "vitest";
import { correct, feed, hit, ignorePain, spend } from "../domain/vocabulary.ts";
import { on, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { everyRow, places } from "./reading.ts";
import { irena, madridOn, send } from "./setting.ts";

const [START, END] = [{ type: "StartSession" }, { type: "EndSession" }];

describe.each(stores)("a session on $name", (store) => {
  it("is carried by the entries made while it is open", async () => {
    const { ledger } = await madridOn(store, irena(feed(1)), END, irena(feed(1)));
    await play(ledger, { ...START, number: 7, title: "Ashes" }, irena(feed(1)));
    const rows = await everyRow(ledger, "audit", { character: "irena" });
    expect(rows.map(({ session }) => session)).toEqual([null, 1, null, 7]);
    expect(await ledger.sessions("madrid")).toMatchObject([
      { number: 1, title: null, seal: expect.stringMatching(/^[0-9a-f]{64}$/) },
      { number: 7, title: "Ashes", endedAt: null, seal: null },
    ]);
    expect((await send(ledger, { ...START, number: 1 })).code).toBe("already-exists");
  });

  it("is the one that another ledger has just started", async () => {
    const { ledger, another } = await madridOn(store, irena(feed(1)));
    await play(await another(), START);
    await play(ledger, irena(feed(1)));
    expect((await everyRow(ledger, "audit", { character: "irena" })).map(({ session }) => session)).toEqual([
      null,
      1,
      2,
    ]);
  });

  it("ends with a seal, the open cases and those who still ignore pain", async () => {
    const { ledger } = await madridOn(store, irena(ignorePain(true)), ...on("rafael", hit(9, "lethal")));
    const answer = await play(ledger, END);
    expect(answer.openCases).toEqual([{ character: "rafael", name: "Rafael", case: 2, damage: "lethal", levels: 2 }]);
    expect(answer.ignoringPain).toEqual([{ character: "irena", name: "Irena" }]);
    expect(await ledger.verify({ seal: ` ${answer.seal.toUpperCase()} ` })).toMatchObject({
      ok: true,
      sealed: { chronicle: "madrid", session: 1 },
    });
    expect((await send(ledger, END)).code).toBe("not-allowed");
  });

  it("is sealed by the next one's start if it was left open", async () => {
    const { ledger } = await madridOn(store);
    const { events, seal } = await play(ledger, START);
    expect(events.map(({ type }) => type)).toEqual(["SessionEnded", "SessionStarted"]);
    expect((await ledger.sessions("madrid"))[0].seal).toBe(seal);
    expect((await ledger.verify({ seal })).sealed.session).toBe(1);
  });

  it("seals the heads of only the streams that changed, between sessions too", async () => {
    const { ledger } = await madridOn(store);
    const sealed = async (...commands) =>
      (await play(ledger, ...commands, END)).events[0].heads.map((head) => `${head.character}@${head.revision}`);
    expect(await sealed()).toEqual(["irena@0", "rafael@0"]);
    expect(await sealed(irena(hit(8, "lethal")), START)).toEqual(["irena@2"]);
    expect(await sealed(START)).toEqual([]);
  });

  it("takes a forgotten hit late, and keeps its seal", async () => {
    const { ledger } = await madridOn(store);
    const { seal } = await play(ledger, START);
    await play(ledger, ...on("irena", hit(1, "lethal", { forSession: 1 }), hit(1, "lethal", { forSession: 2 })));
    expect(await everyRow(ledger, "audit", { session: 1 })).toMatchObject([{ entry: 2, late: true }]);
    expect(await everyRow(ledger, "audit", { session: 2 })).toMatchObject([{ entry: 3, late: false }]);
    expect((await send(ledger, irena(hit(1, "lethal", { forSession: 3 })))).code).toBe("not-found");
    expect((await ledger.verify({ seal })).ok).toBe(true);
  });

  it("passes from an entry to its correction", async () => {
    const { ledger } = await madridOn(store, irena(hit(3, "lethal")), START, irena(correct(2, hit(1, "lethal"))));
    expect(places(await everyRow(ledger, "audit", { session: 1 }))).toEqual(["irena#2", "irena#3"]);
  });

  it("starts the count of a turn afresh", async () => {
    const celerity = irena(spend(1, { turn: "1" }));
    const { restart } = await madridOn(store, celerity);
    const ledger = await restart();
    expect((await send(ledger, celerity)).code).toBe("turn-limit");
    expect((await play(ledger, START, celerity)).sheet.blood.current).toBe(8);
  });
});
