import { statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { describe, expect, it, vi } from "vitest";
import { finishOpenActions } from "../../ledger/commands/finish.ts";
import { contextOf } from "../../ledger/open.ts";
import { become, correct, feed, heal, hit, inTurn, revert, rule, spend } from "../domain/vocabulary.ts";
import { unsteady } from "../model/unsteady.ts";
import { on, open, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { a, b, c, move, NIGHT, pools, REDO, threeOn, together, tracks, UNDO } from "./acting.ts";
import { withDatabase } from "./forgery.ts";
import { everyRow } from "./reading.ts";
import { register, send, setClock } from "./setting.ts";

// The ways in which work across characters can make or lose a level or a point of blood.

const TWO = a(hit(2, "lethal"));

/** How many turns of the event loop the second racer starts after the first, or before it. */
const HEAD_STARTS = [0, 1, 3, 8, -1, -3];

const race = (headStart, ...racers) =>
  Promise.all(
    racers.map(async (run, place) => {
      for (let turn = 0; turn < (place === 0 ? -headStart : headStart); turn++) await setImmediate();
      return run();
    }),
  );

describe.each(stores)("on $name", (store) => {
  it("a hit can be moved again each time that its move is undone", async () => {
    const { ledger } = await threeOn(store, TWO);
    for (const [to, moved] of [
      ["b", ["", "LL", ""]],
      ["b", ["", "LL", ""]],
      ["c", ["", "", "LL"]],
    ]) {
      await play(ledger, move("a", to, 2));
      expect(await tracks(ledger)).toEqual(moved);
      await play(ledger, UNDO);
      expect(await tracks(ledger)).toEqual(["LL", "", ""]);
    }
  });

  it("each undo of a chain of moves hands the hit back one step", async () => {
    const { ledger } = await threeOn(store, TWO, move("a", "b"), move("b", "c"), move("c", "a"));
    for (const expected of [
      ["", "", "LL"],
      ["", "LL", ""],
      ["LL", "", ""],
      ["", "", ""],
    ]) {
      await play(ledger, UNDO);
      expect(await tracks(ledger)).toEqual(expected);
    }
  });

  it.each([
    ["a hit", [hit(3, "lethal")], correct(2, hit(1, "lethal"))],
    ["a hit that overflowed", [hit(9, "lethal")], correct(2, hit(1, "bashing"))],
    ["a hit that was partly healed", [hit(3, "lethal"), heal(1)], correct(2, hit(2, "lethal"))],
    ["a heal", [hit(3, "lethal"), heal(1)], correct(3, spend(1))],
    ["a correction", [spend(1), correct(2, hit(2, "bashing"))], correct(3, feed(1))],
  ])("undoing the correction of %s puts back what it replaced", async (_, history, correction) => {
    const { ledger } = await threeOn(store, ...on("a", ...history));
    const present = async () => {
      const { openCases } = await ledger.sheet("madrid", "a");
      return [await tracks(ledger), await pools(ledger), openCases.map(({ damage, levels }) => [damage, levels])];
    };
    const before = await present();
    await play(ledger, a(correction));
    expect(await present()).not.toEqual(before);
    await play(ledger, UNDO);
    expect(await present()).toEqual(before);
  });

  describe.each([1, 2])("through %i ledgers", (count) => {
    /** Races two commands from the same start, once for each head start. `check` puts the start back. */
    const racing = async (history, commands, check) => {
      const { ledger, another, options } = await threeOn(store, ...history);
      const ledgers = [ledger, count === 1 ? ledger : await another()];
      for (const headStart of HEAD_STARTS) {
        const racers = commands().map((command, place) => () => send(ledgers[place], command));
        await check(ledger, await race(headStart, ...racers), options);
      }
    };

    it("an undo that races a move takes back the whole move, or what came before it", async () => {
      const commands = () => [move("a", "b"), UNDO];
      await racing([TWO, c(hit(1, "bashing"))], commands, async (ledger, [moved, undone]) => {
        const rows = await everyRow(ledger, "audit");
        const [movedAt, undoneAt] = [moved, undone].map(({ action }) => rows.findIndex((row) => row.action === action));
        expect(await tracks(ledger)).toEqual(movedAt < undoneAt ? ["LL", "", "B"] : ["", "LL", ""]);
        if (undoneAt < movedAt) await play(ledger, UNDO, c(hit(1, "bashing")));
      });
    });

    it("an undo that races a night leaves everyone charged, or nobody", async () => {
      await racing(
        [c(hit(1, "bashing"))],
        () => [NIGHT, UNDO],
        async (ledger) => {
          const nightStands = (await tracks(ledger))[2] === "";
          expect(await pools(ledger)).toEqual(nightStands ? [9, 9, 9] : [10, 10, 10]);
          if (nightStands) await play(ledger, UNDO, c(hit(1, "bashing")));
        },
      );
    });

    it("two undos at once take back two actions, each whole", async () => {
      await racing(
        [TWO, c(hit(1, "bashing")), move("a", "b")],
        () => [UNDO, UNDO],
        async (ledger) => {
          expect(await tracks(ledger)).toEqual(["LL", "", ""]);
          await play(ledger, REDO, REDO);
        },
      );
    });

    it("a hit that is moved two ways at once arrives once, and the views stay", async () => {
      const commands = () => [move("a", "b", 2), move("a", "c", 2)];
      const files = new Set();
      await racing([TWO], commands, async (ledger, answers, { data }) => {
        expect(answers.map(({ code = "ok" }) => code).sort()).toEqual(["cannot-revert", "ok"]);
        expect(await tracks(ledger)).toEqual(["", ...answers.map(({ ok }) => (ok ? "LL" : ""))]);
        const { ino, birthtimeMs } = statSync(join(data, "views.db"));
        expect(files.add(`${ino} ${birthtimeMs}`).size).toBe(1);
        await play(ledger, UNDO);
      });
    });
  });

  it.each([0, 1, 2, 3, 4])("a night cut off after %i appends is whole or absent after a restart", async (after) => {
    const { ledger, restart } = await threeOn(store);
    unsteady(ledger)({ outage: { after, lasts: true } });
    await send(ledger, { ...NIGHT, id: "dusk" });
    const again = await restart();
    await play(again, c(hit(1, "bashing")));
    expect(await pools(again)).toEqual(after === 0 ? [10, 10, 10] : [9, 9, 9]);
    await play(again, { ...NIGHT, id: "dusk" });
    expect(await pools(again)).toEqual([9, 9, 9]);
    expect((await again.verify()).ok).toBe(true);
  });

  it("closing waits for a night that is under way", async () => {
    const crowd = Array.from({ length: 60 }, (_, number) => register(`Kindred ${number}`));
    const { ledger, restart } = await threeOn(store, ...crowd);
    unsteady(ledger)({ delays: [5] });
    const night = send(ledger, NIGHT);
    expect(await pools(await restart())).toEqual(Array(63).fill(9));
    expect((await night).ok).toBe(true);
  });

  it.each([
    ["a revert", a(revert(2)), 7],
    ["a correction", a(correct(2, spend(1))), 6],
  ])("%s refunds what the log says, whatever the views say", async (_, command, blood) => {
    const { ledger, options } = await threeOn(store, a(spend(1)), a(spend(3, { spread: true })));
    await ledger.table("madrid");
    await ledger.close();
    const { changes } = withDatabase(join(options.data, "views.db"), (db) =>
      db
        .prepare(
          `UPDATE journal SET events = replace(events, '"points":1', '"points":4') WHERE events LIKE '%"points":1%'`,
        )
        .run(),
    );
    expect(changes).toBe(1);
    expect((await play(await open(options), command)).sheet.blood.current).toBe(blood);
  });
});

it("verify reports an action that stopped midway on EventStoreDB", async () => {
  const { ledger } = await threeOn(stores[1]);
  const weather = unsteady(ledger);
  weather({ outage: { after: 2, lasts: true } });
  expect((await send(ledger, together(TWO, b(hit(1, "lethal")), c(hit(1, "lethal"))))).code).toBe("outcome-unknown");
  weather();
  expect((await ledger.verify()).unfinished).toMatchObject([{ chronicle: "madrid" }]);
  await play(ledger, a(feed(1)));
  expect((await ledger.verify()).unfinished).toEqual([]);
  expect(await tracks(ledger)).toEqual(["LL", "L", "L"]);
});

describe("a command after an action that was cut off on EventStoreDB", () => {
  const cutOff = async (command, after = 2) => {
    const { ledger, restart } = await threeOn(stores[1], a(spend(1)), together(b(spend(1)), c(spend(1))));
    unsteady(ledger)({ outage: { after, lasts: true } });
    expect((await send(ledger, command)).code).toBe("outcome-unknown");
    return restart();
  };
  const TRANSFER = { type: "TransferBlood", to: "c", points: 1 };
  const refused = { code: "conflict", detail: expect.stringContaining("has now been finished") };

  it.each([
    ["a night", NIGHT, { ...NIGHT, nights: 2 }, [8, 8, 8], [6, 6, 6]],
    ["an undo", UNDO, UNDO, [9, 10, 10], [10, 10, 10]],
    ["a group", together(a(feed(1)), b(feed(1))), together(a(feed(1)), b(feed(1))), [10, 10, 9], [10, 10, 9]],
  ])("says so, and does not record %s twice unless it is sent once more", async (_, first, second, once, twice) => {
    const ledger = await cutOff(first);
    expect(await send(ledger, second)).toMatchObject(refused);
    expect(await pools(ledger)).toEqual(once);
    await play(ledger, second);
    expect(await pools(ledger)).toEqual(twice);
  });

  it.each([
    ["another's hit", (ledger) => play(ledger, c(hit(1, "bashing")))],
    ["a new session", (ledger) => play(ledger, { type: "StartSession" })],
    ["a server's start", (ledger) => finishOpenActions(contextOf(ledger).core)],
  ])("is refused as well where %s has finished the night, and a dry run does not use that up", async (_, finish) => {
    const ledger = await cutOff(NIGHT);
    await finish(ledger);
    expect(await ledger.execute({ chronicle: "madrid", ...NIGHT }, { dryRun: true })).toMatchObject(refused);
    expect(await send(ledger, NIGHT)).toMatchObject(refused);
    expect(await pools(ledger)).toEqual([8, 8, 8]);
    await play(ledger, NIGHT);
    expect(await pools(ledger)).toEqual([7, 7, 7]);
    expect((await ledger.verify()).ok).toBe(true);
  });

  it.each([
    ["was answered under its id", { ...NIGHT, id: "dusk" }, [7, 7, 7]],
    ["was undone", UNDO, [8, 8, 8]],
  ])("starts the next night at once if that one %s", async (_, next, left) => {
    const ledger = await cutOff({ ...NIGHT, id: "dusk" });
    await play(ledger, next, NIGHT);
    expect(await pools(ledger)).toEqual(left);
  });

  it("is answered if it is the retry of a night before that one", async () => {
    const { ledger, restart } = await threeOn(stores[1], { ...NIGHT, id: "first" });
    unsteady(ledger)({ outage: { after: 2, lasts: true } });
    await send(ledger, NIGHT);
    expect((await play(await restart(), { ...NIGHT, id: "first" })).notices).toMatchObject([{ code: "repeated" }]);
  });

  it("is recorded if it is another's transfer, and answered if it is a retry", async () => {
    await play(await cutOff(a(TRANSFER)), b(TRANSFER));
    const retried = await play(await cutOff({ ...NIGHT, id: "dusk" }), { ...NIGHT, id: "dusk" });
    expect(retried.notices).toMatchObject([{ code: "repeated" }]);
  });
});

const three = (...commands) => threeOn(stores[0], ...commands);

it.each([spend(1, { forSession: 1 }), spend(1, { forSession: 1, turn: "3" }), heal(1, { forSession: 1, turn: "8" })])(
  "a late spend leaves the running turn's count alone: %j",
  async (late) => {
    const { ledger } = await three(TWO, { type: "StartSession" }, a(spend(1, inTurn("3"))), a(late));
    expect((await send(ledger, a(spend(1, inTurn("3"))))).code).toBe("turn-limit");
  },
);

it("the dead are neither ruled into torpor nor offered it", async () => {
  const { ledger } = await three(...on("a", hit(8, "lethal"), hit(1, "lethal"), rule(2, "death")));
  expect((await send(ledger, a(rule(3, "torpor")))).ok).toBe(false);
  const { condition, openCases } = await ledger.sheet("madrid", "a");
  expect(condition).toBe("dead");
  expect(JSON.stringify(openCases[0].options)).toContain("dismiss");
  expect(JSON.stringify(openCases[0].options)).not.toContain("torpor");
  expect((await play(ledger, a(become("active")), a(rule(3, "torpor")))).sheet.condition).toBe("torpor");
});

it("one entry under a clock that is a year ahead does not date the later ones", async () => {
  setClock("2026-03-01T20:00:00Z");
  const { ledger } = await three();
  vi.setSystemTime("2027-03-01T20:00:00Z");
  await play(ledger, a(feed(1)), NIGHT);
  vi.setSystemTime("2026-03-01T21:00:00Z");
  await play(ledger, TWO, together(a(hit(1, "bashing")), b(hit(1, "bashing"))));
  expect((await everyRow(ledger, "audit")).slice(-3).map(({ occurredAt }) => occurredAt)).toEqual(
    Array(3).fill("2026-03-01T21:00:00.000Z"),
  );
  const trackAt = async (at) => (await ledger.sheet("madrid", "a", { at })).track;
  expect(await trackAt("2026-03-01T21:30:00Z")).toMatchObject({ lethal: 2, bashing: 1 });
  expect(await trackAt("2026-03-01T20:30:00Z")).toMatchObject({ lethal: 0, bashing: 0 });
});
