import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { become, change, feed, hit } from "../domain/vocabulary.ts";
import { MADRID, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { a, b, c, move, NIGHT, threeOn, together, UNDO } from "./acting.ts";
import { drawn, everyRow, logOf, places } from "./reading.ts";
import { failAppends, irena, madrid, register, send } from "./setting.ts";

const batchesOf = async (ledger, options = {}, name = "mine") => {
  const batches = [];
  await ledger.subscribe(name, (batch) => batches.push(batch), { once: true, ...options });
  return batches;
};

const actionsOf = async (...args) => (await batchesOf(...args)).flatMap(({ actions }) => actions);

const told = (actions) => actions.map(({ type, entries }) => [type, ...places(entries)].join(" "));

const LISBOA = [{ type: "CreateChronicle", name: "Lisboa" }, register("Ana")].map((command) => ({
  ...command,
  chronicle: "lisboa",
}));

describe.each(stores)("a subscription on $name", (store) => {
  it("gives whole actions of every chronicle, and resumes after a restart", async () => {
    const { ledger, restart } = await threeOn(store);
    expect(await batchesOf(ledger)).toMatchObject([{ reset: true, actions: { length: 5 } }]);
    await play(ledger, a(hit(2, "lethal")), move("a", "b"), ...LISBOA, NIGHT, UNDO);
    const again = await restart();
    const [{ reset, actions }] = await batchesOf(again);
    expect(reset).toBe(false);
    expect(told(actions)).toEqual([
      "ApplyDamage a#2",
      "MoveHit a#3 b#2",
      "CreateChronicle",
      "RegisterCharacter ana#1",
      "StartNight a#4 b#3 c#2",
      "UndoLatest a#5 b#4 c#3",
    ]);
    expect(actions[1].entries.map(({ before, after }) => [before, after].map(drawn))).toEqual([
      ["LL", ""],
      ["", "LL"],
    ]);
    expect(actions[1].action).toBe(actions[1].entries[0].action);
    expect(await batchesOf(again)).toEqual([]);
  });

  it("follows other writers until the ledger closes", async () => {
    const { ledger, another } = await threeOn(store);
    const heard = [];
    const running = ledger.subscribe("mine", ({ actions }) => heard.push(told(actions)), { from: "now" });
    await vi.waitFor(() => expect(heard).toEqual([[]]));
    await play(await another(), a(feed(1)));
    await vi.waitFor(() => expect(heard).toEqual([[], ["GainBlood a#2"]]), 5000);
    await ledger.close();
    await running;
    await expect(batchesOf(ledger)).rejects.toMatchObject({ code: "unavailable" });
  });
});

describe("an action that stops half-way on EventStoreDB", () => {
  /** A group stops after its first step, and then a command that was already on its way reaches `b`. */
  const interrupted = async (intruder) => {
    const { ledger, another } = await threeOn(stores[1]);
    await batchesOf(ledger);
    const other = await another();
    const { append } = logOf(other);
    let release;
    logOf(other).append = (...args) => new Promise((resolve) => (release = resolve)).then(() => append(...args));
    const onItsWay = play(other, b(intruder));
    await vi.waitFor(() => expect(release).toBeDefined());
    const mend = failAppends(ledger, ({ stream }) => stream.endsWith("b"));
    await send(ledger, together(a(hit(1, "lethal")), b(hit(1, "lethal"))));
    mend();
    release();
    await onItsWay;
    return ledger;
  };

  it("comes once it has ended, after what fell between its marks", async () => {
    const ledger = await interrupted(feed(1));
    expect(told(await actionsOf(ledger))).toEqual(["GainBlood b#2"]);
    await play(ledger, c(feed(1)));
    expect(told(await actionsOf(ledger))).toEqual(["RecordTogether a#2 b#3", "GainBlood c#2"]);
  });

  it("says that it was abandoned, and leaves the sheets as they were", async () => {
    const ledger = await interrupted(become("dead"));
    await play(ledger, c(feed(1)));
    const actions = await actionsOf(ledger);
    expect(told(actions)).toEqual(["SetCondition b#2", "RecordTogether a#2 a#3", "GainBlood c#2"]);
    expect(actions.map(({ abandoned }) => abandoned)).toEqual([false, true, false]);
    expect(actions[1].entries.map(({ after }) => drawn(after))).toEqual(["L", ""]);
  });
});

it("keeps an action whole that is longer than a batch, and resumes after any action", async () => {
  const many = together(...Array.from({ length: 150 }, () => irena(feed(1))));
  const { ledger } = await madrid(many, irena(feed(1)), many);
  const all = await actionsOf(ledger, { checkpoint: null });
  expect(all.map(({ entries }) => entries.length)).toEqual([0, 1, 1, 0, 150, 1, 150]);
  for (const [nth, { checkpoint }] of all.entries()) {
    expect(told(await actionsOf(ledger, { checkpoint }))).toEqual(told(all.slice(nth + 1)));
  }
});

it("gives each entry of format 1 once, with its moves and nights whole", async () => {
  const ledger = await open();
  await ledger.restore(join(import.meta.dirname, "../fixtures/format-1/archive.jsonl"));
  const actions = (await actionsOf(ledger)).filter(({ chronicle, entries }) => chronicle === "madrid" && entries[0]);
  const rows = await everyRow(ledger, "audit");
  expect(places(actions.flatMap(({ entries }) => entries))).toEqual(places(rows));
  expect(actions.map(({ action }) => action)).toEqual([...new Set(rows.map(({ action }) => action))]);
  expect(actions.length).toBeLessThan(rows.length);
});

it("gives a batch again after its handler failed, and passes the error on", async () => {
  const { ledger } = await madrid();
  const full = Object.assign(new Error("disk full"), { syscall: "write" });
  await expect(ledger.subscribe("mine", () => Promise.reject(full))).rejects.toBe(full);
  expect(await actionsOf(ledger)).toHaveLength(4);
});

it("obeys the role, and keeps a checkpoint for each", async () => {
  const rafael = { character: "rafael", ...hit(1, "lethal") };
  const { ledger } = await madrid(...LISBOA, together(rafael, irena(hit(1, "lethal", { attacker: "Rafael" }))), rafael);
  const viewer = ledger.as({ name: "Overlay", role: "viewer", chronicle: "madrid" });
  const seen = await actionsOf(viewer);
  expect(told(seen).slice(-2)).toEqual(["StartSession", "RecordTogether irena#2"]);
  expect(JSON.stringify(seen)).not.toMatch(/rafael|lisboa/i);
  await play(ledger, irena(change({ npc: true })));
  const hidden = (await actionsOf(viewer)).at(-1);
  expect(hidden).toMatchObject({ refresh: true, entries: [] });
  expect(JSON.stringify(hidden)).not.toMatch(/irena/i);
  expect(await actionsOf(ledger)).toHaveLength(9);
});

describe("a change of who is in sight", () => {
  const rafael = (command) => ({ character: "rafael", ...command });
  const VIEWER = { name: "Overlay", role: "viewer", chronicle: "madrid" };

  it("starts a projection again, so that it has all that its caller may see", async () => {
    const { ledger } = await madrid(rafael(hit(2, "lethal")), irena(hit(1, "lethal")));
    const [viewer, totals, resets] = [ledger.as(VIEWER), new Map(), []];
    const project = ({ reset, actions }) => {
      resets.push(reset);
      if (reset) totals.clear();
      for (const { character, events } of actions.flatMap(({ entries }) => entries))
        totals.set(character, (totals.get(character) ?? 0) + (events[0].levels ?? 0));
    };
    const after = async (...commands) => {
      await play(ledger, ...commands);
      await viewer.subscribe("mine", project, { once: true });
      return Object.fromEntries(totals);
    };
    expect(await after(irena(feed(1)))).toEqual({ irena: 1 });
    expect(await after(register("Ana"), { ...register("Thug"), npc: true })).toEqual({ irena: 1, ana: 0 });
    expect(await after(rafael(change({ npc: false })))).toEqual({ irena: 1, ana: 0, rafael: 2 });
    expect(await after(UNDO)).toEqual({ irena: 1, ana: 0 });
    expect(await after({ type: "SetHouseRules", privateSheets: true })).toEqual({});
    expect(resets).toEqual([true, false, true, true, true]);
  });

  it("counts a player's change of characters, and nothing for one who sees everyone", async () => {
    const { ledger } = await madrid(register("Ana"), { type: "SetHouseRules", privateSheets: true });
    const playing = (...characters) => ledger.as({ ...VIEWER, role: "player", characters });
    await Promise.all([batchesOf(playing("irena")), batchesOf(ledger)]);
    expect(told(await actionsOf(playing("ana")))).toContain("RegisterCharacter ana#1");
    await play(ledger, rafael(change({ npc: false })));
    expect(await batchesOf(ledger)).toMatchObject([{ reset: false, actions: { length: 1 } }]);
  });

  it("tells one who follows from now, who gets no history and misses nothing", async () => {
    const { ledger } = await madrid(rafael(hit(2, "lethal")));
    await batchesOf(ledger.as(VIEWER), { from: "now" });
    await play(ledger, irena(feed(1)), rafael(change({ npc: false })));
    const batches = await batchesOf(ledger.as(VIEWER), { from: "now" });
    expect(batches.map(({ reset, sightChanged, actions }) => [reset, sightChanged, ...told(actions)])).toEqual([
      [true, true],
      [false, false, "GainBlood irena#2", "ChangeCharacter rafael#3"],
    ]);
  });
});

it("carries on in a restored copy of its log, and starts again in any other", async () => {
  const { ledger } = await madrid();
  const file = join(scratch(), "backup.jsonl");
  const [{ checkpoint: early }] = await batchesOf(ledger);
  await ledger.backup(file);
  await play(ledger, irena(feed(1)));
  const [{ checkpoint: late }] = await batchesOf(ledger);
  const [copy, other] = [await open(), await open()];
  await copy.restore(file);
  await play(copy, irena(hit(1, "lethal")));
  await play(other, ...MADRID);
  expect(await batchesOf(copy, { checkpoint: early })).toMatchObject([{ reset: false, actions: { length: 1 } }]);
  expect(await batchesOf(copy, { checkpoint: late })).toMatchObject([{ reset: true, actions: { length: 5 } }]);
  expect(await batchesOf(other, { checkpoint: early, from: "now" })).toMatchObject([{ reset: true, actions: [] }]);
});

it("ends at its signal, and refuses bad options", async () => {
  const { ledger } = await madrid();
  const stop = new AbortController();
  await ledger.subscribe("mine", () => stop.abort(), { signal: stop.signal });
  expect(await batchesOf(ledger)).toEqual([]);
  await expect(batchesOf(ledger, { from: "yesterday" })).rejects.toMatchObject({ code: "invalid" });
  await expect(batchesOf(ledger, {}, "")).rejects.toMatchObject({ code: "invalid" });
});

it("keeps its checkpoint in a ledger in memory, for that ledger alone", async () => {
  const [ledger, other] = [await open({ memory: true }), await open({ memory: true })];
  for (const each of [ledger, other]) {
    await play(each, ...MADRID);
    expect(await actionsOf(each)).toHaveLength(4);
  }
  expect(await batchesOf(ledger)).toEqual([]);
  expect(existsSync(":memory:")).toBe(false);
});

it("does not start again while the log is known to have lost what it saw", async () => {
  const { ledger, options } = await madrid();
  const [events, older] = [join(options.data, "events.db"), join(scratch(), "older")];
  await ledger.close();
  copyFileSync(events, older);
  const later = await open(options);
  await play(later, irena(feed(1)));
  await batchesOf(later).finally(later.close);
  copyFileSync(older, events);
  const putBack = await open(options);
  await expect(batchesOf(putBack)).rejects.toThrow(/lost entries/);
  await putBack.rebuild();
  expect(await batchesOf(putBack)).toMatchObject([{ reset: true, actions: { length: 4 } }]);
});

it("gives an action the same whenever it is read", async () => {
  const { ledger } = await madrid(irena(hit(1, "lethal")));
  const first = await actionsOf(ledger, { checkpoint: null });
  await play(ledger, UNDO, irena(change({ name: "Elena" })));
  expect((await actionsOf(ledger, { checkpoint: null })).slice(0, first.length)).toEqual(first);
});

it("gives a night and a move of format 1 as one action each", async () => {
  const ledger = await open();
  await ledger.restore(join(import.meta.dirname, "../fixtures/format-1/unfinished.jsonl"));
  const actions = (await actionsOf(ledger)).filter(({ chronicle }) => chronicle === "toledo");
  const shapes = actions.map(({ type, entries, events }) => [type, entries.length, events.map(({ type }) => type)]);
  expect(shapes).toContainEqual(["StartNight", 2, ["NightStarted", "NightCompleted"]]);
  expect(shapes).toContainEqual(["MoveHit", 2, []]);
});
