import * as E from "fp-ts/lib/Either.js";
import { describe, expect, it } from "vitest";
import { Chronicle, mustHaveSession } from "../../domain/chronicle/chronicle.ts";
import { ChronicleEvent } from "../../domain/events.ts";
import { applyChronicleEntry, decideChronicle, UNCREATED } from "../../domain/index.ts";

const SEALING = { heads: [{ character: "irena", revision: 3, hash: "ab12" }], digest: "cd34" };

const create = { type: "CreateChronicle", name: " Madrid " };
const setRules = (fields) => ({ type: "SetHouseRules", ...fields });
const start = (fields = {}) => ({ type: "StartSession", ...fields });
const end = { type: "EndSession" };
const night = (fields = {}) => ({ type: "StartNight", ...fields });

const after = (...history) =>
  history.reduce((chronicle, command) => {
    const { right: events } = decideChronicle(command, chronicle, SEALING);
    const next = applyChronicleEntry(chronicle, events);
    expect([...events.flatMap((event) => ChronicleEvent.faults(event, [])), ...Chronicle.faults(next, [])]).toEqual([]);
    return next;
  }, UNCREATED);

const expectDecision = (chronicle, command) => expect(decideChronicle(command, chronicle, SEALING));
const events = (...decided) => E.right(decided);
const refusal = (code, reason, facts = {}) => E.left({ code, reason, ...facts });

describe("a chronicle", () => {
  it("is created with the usual costs on the record", () => {
    const houseRules = { aggravatedBloodCost: 5, wakingBloodCost: 1 };
    expectDecision(UNCREATED, create).toEqual(events({ type: "ChronicleCreated", name: "Madrid", houseRules }));
    expect(after(create)).toEqual({
      entry: 1,
      name: "Madrid",
      houseRules,
      session: null,
      usedSessions: [],
      night: 0,
      unfinishedNight: null,
    });
  });

  it("is created once", () => {
    expectDecision(after(create), create).toEqual(refusal("already-exists", "chronicleExists", { name: "Madrid" }));
  });

  it.each([setRules({ wakingBloodCost: 2 }), start(), end, night()])("has to exist for $type", (command) => {
    expectDecision(UNCREATED, command).toEqual(refusal("not-found", "unknownChronicle"));
  });

  it("changes only the house rules given, and needs one", () => {
    const changed = after(create, setRules({ aggravatedBloodCost: 0 }), setRules({ wakingBloodCost: 2 }));
    expect(changed.houseRules).toEqual({ aggravatedBloodCost: 0, wakingBloodCost: 2 });
    expectDecision(changed, setRules({})).toEqual(refusal("invalid", "nothingGiven"));
  });
});

describe("a session", () => {
  const ended = (number) => ({ type: "SessionEnded", number, ...SEALING });

  it("is numbered after the highest so far, or with any unused number", () => {
    expectDecision(after(create), start({ title: "Elysium" })).toEqual(
      events({ type: "SessionStarted", number: 1, title: "Elysium" }),
    );
    expect(after(create, start({ number: 7 }), start({ number: 0 }), start())).toMatchObject({
      session: 8,
      usedSessions: [7, 0, 8],
    });
  });

  it("never takes a used number, or one past the limit", () => {
    expectDecision(after(create, start(), start()), start({ number: 1 })).toEqual(
      refusal("already-exists", "sessionExists", { session: 1, next: 3 }),
    );
    expectDecision(after(create, start({ number: 1_000_000 })), start()).toEqual(
      refusal("not-allowed", "noMoreSessions", { limit: 1_000_000 }),
    );
  });

  it("first ends and seals one left open", () => {
    expectDecision(after(create, start()), start()).toEqual(events(ended(1), { type: "SessionStarted", number: 2 }));
  });

  it("ends once", () => {
    expectDecision(after(create, start({ number: 0 })), end).toEqual(events(ended(0)));
    expectDecision(after(create, start(), end), end).toEqual(refusal("not-allowed", "noOpenSession"));
  });

  it("takes late entries only if it was held", () => {
    const chronicle = after(create, start(), end);
    expect(mustHaveSession(chronicle, 1)).toEqual(E.right(null));
    expect(mustHaveSession(chronicle, 2)).toEqual(refusal("not-found", "unknownSession", { session: 2 }));
  });
});

describe("a night", () => {
  it("costs the house price for each night passed, and excepts characters by id", () => {
    expectDecision(after(create), night()).toEqual(
      events({ type: "NightStarted", night: 1, nights: 1, due: 1, except: [] }),
    );
    expect(
      after(create, setRules({ wakingBloodCost: 2 }), night({ nights: 3, except: ["Íñigo Núñez"] })).unfinishedNight,
    ).toEqual({ night: 1, due: 6, except: ["inigo-nunez"] });
  });

  it("has to be finished before another starts", () => {
    const interrupted = after(create, night());
    expectDecision(interrupted, night({ nights: 2 })).toEqual(events({ type: "NightResumed", night: 1 }));
    expect(after(create, night(), night())).toEqual({ ...interrupted, entry: 3 });

    const finished = applyChronicleEntry(interrupted, [{ type: "NightCompleted", night: 1 }]);
    expectDecision(finished, night()).toMatchObject(events({ type: "NightStarted", night: 2 }));
  });
});

describe("a chronicle's record", () => {
  const STARTED = { type: "ActionStarted" };
  const ended = (fields = {}) => ({ type: "ActionEnded", outcome: "done", ...fields });
  const folded = (...records) =>
    records.reduce((chronicle, record) => applyChronicleEntry(chronicle, [record]), after(create));

  it("holds an action open until its end", () => {
    expect(folded(STARTED).openAction).toBe(2);
    expect(folded(STARTED, ended())).toStrictEqual({ ...after(create), entry: 3 });
  });

  it.each([
    ["another action", [STARTED, ended()], 2],
    ["an undo", [STARTED, ended({ reverses: "action:2" })], undefined],
    ["a night", [{ type: "NightStarted", night: 1, due: 1, except: [] }], undefined],
  ])("that remembers an action which was cut off forgets it at an undo or a night (%s)", (_, since, cutOff) => {
    expect(folded(STARTED, ended({ cutOff: true }), ...since).cutOff).toBe(cutOff);
  });

  it.each(["TextErased", "PlacesErased"])("is as it was after %s", (type) => {
    expect(folded({ type })).toEqual({ ...after(create), entry: 2 });
  });

  it("tells of a night of hunting and of private sheets only where they apply", () => {
    expect(after(create, setRules({ privateSheets: true }), night({ hunting: true }))).toMatchObject({
      houseRules: { privateSheets: true },
      unfinishedNight: { due: 0, hunting: true },
    });
    expect(after(create, night({ hunting: false })).unfinishedNight.hunting).toBeUndefined();
  });

  it("counts turns on through a session's end, if no fight ends with it", () => {
    expect(after(create, start(), end).countsFrom).toBeUndefined();
  });
});
