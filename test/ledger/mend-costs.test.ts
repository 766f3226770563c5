import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { CharacterLineage } from "../../domain/history/character-lineage.ts";
import { contextOf } from "../../ledger/open.ts";
import { become, correct, feed, hit, revert } from "../domain/vocabulary.ts";
import { on, play } from "../support/ledger.ts";
import { withDatabase } from "./forgery.ts";
import { drawn, logOf } from "./reading.ts";
import { irena, madrid, send } from "./setting.ts";

// A mend costs what it changes, counted in the events read from the log.

const reinstate = (entry?) => ({ type: "ReinstateEntry", entry });
const FEEDINGS = { type: "RecordTogether", commands: on("irena", ...Array(200).fill(feed(1))) };
const EARLY = on("irena", hit(2, "lethal"), become("torpor"), become("active"));

const sendCounting = async (ledger, command, sender = ledger) => {
  const spy = vi.spyOn(logOf(ledger), "readStream");
  const answer = await send(sender, irena(command));
  const ownReads = spy.mock.settledResults.filter((_, nth) => spy.mock.calls[nth][0].endsWith("irena"));
  spy.mockRestore();
  return { ...answer, read: ownReads.flatMap(({ value }) => value).length };
};

it("reads a few entries of a long stream, whichever it mends", async () => {
  const { ledger } = await madrid(...EARLY, FEEDINGS, FEEDINGS, FEEDINGS);
  await ledger.chronicles();
  const idle = await sendCounting(ledger, reinstate());
  expect([idle.code, idle.read < 10]).toEqual(["cannot-revert", true]);
  // The views do not see these in time, so each is also read from the stream's tail.
  for (const mend of [revert(4), reinstate(), revert(2), reinstate(2), correct(2, hit(1, "lethal"))]) {
    const { ok, read } = await sendCounting(ledger, mend);
    expect([mend, ok, read < 100]).toEqual([mend, true, true]);
  }
});

it("refuses a player before it reads any history", async () => {
  const { ledger } = await madrid(...EARLY, FEEDINGS);
  vi.spyOn(contextOf(ledger).core.views, "peek").mockReturnValue(undefined);
  const player = ledger.as({ name: "Marta", role: "player", chronicle: "madrid", characters: ["irena"] });
  for (const mend of [revert(2), revert()]) {
    const { code, read } = await sendCounting(ledger, mend, player);
    expect([code, read < 10]).toEqual(["forbidden", true]);
  }
});

it("reads no more for the last correction of a chain than for an early one", async () => {
  const { ledger } = await madrid(irena(hit(2, "lethal")));
  const reads = [];
  for (let entry = 2; entry < 42; entry++) {
    await ledger.chronicles();
    reads.push((await sendCounting(ledger, correct(entry, hit(1 + (entry % 2), "lethal")))).read);
  }
  expect(Math.max(...reads.slice(5))).toBe(Math.max(...reads.slice(0, 5)));
  expect(await sendCounting(ledger, reinstate(2))).toMatchObject({ figures: { by: 42 } });
});

describe("a mend by id", () => {
  const BACK = on("irena", hit(2, "lethal"), correct(2, hit(1, "bashing")), revert(3), reinstate(2));

  it("is decided from the log while the views fail", async () => {
    const { ledger, options } = await madrid(...BACK);
    await ledger.chronicles();
    withDatabase(join(options.data, "views.db"), (db) => db.exec("DROP TABLE entry_statuses"));
    expect(await send(ledger, irena(reinstate(3)))).toMatchObject({ code: "cannot-revert", figures: { by: 5 } });
    expect(drawn((await play(ledger, irena(revert(2)))).sheet)).toBe("");
  });

  it("does not rest on views of another history", async () => {
    const { ledger, options } = await madrid(...BACK);
    await ledger.chronicles();
    const forged = "DELETE FROM entry_statuses; UPDATE streams SET hash = 'other' WHERE name LIKE '%irena'";
    withDatabase(join(options.data, "views.db"), (db) => db.exec(forged));
    expect(await send(ledger, irena(revert(3)))).toMatchObject({ code: "cannot-revert", figures: { by: 4 } });
  });

  it("settles two forms that an older version let stand, which verify names", async () => {
    const { ledger } = await madrid(...BACK);
    const unchecked = vi.spyOn(CharacterLineage.prototype, "replacementOf").mockReturnValue(undefined);
    expect(drawn((await play(ledger, irena(reinstate(3)))).sheet)).toBe("LLB");
    unchecked.mockRestore();
    const countedTwice = [{ chronicle: "madrid", detail: expect.stringContaining("irena#5, irena#6") }];
    expect(await ledger.verify()).toMatchObject({ ok: true, countedTwice });
    await play(ledger, irena(revert(6)));
    expect(await ledger.verify()).toMatchObject({ ok: true, countedTwice: [] });
    expect((await send(ledger, irena(reinstate(6)))).code).toBe("cannot-revert");
  });
});
