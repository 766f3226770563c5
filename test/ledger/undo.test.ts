import { describe, expect, it } from "vitest";
import { become, correct, heal, hit, revert, rule } from "../domain/vocabulary.ts";
import { on, open, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { drawn, repeatOf, takenBack, withoutNotices } from "./reading.ts";
import { failAppends, irena, madridOn, send } from "./setting.ts";

const UNDO = { type: "UndoLatest" };

describe.each(stores)("undo on $name", (store) => {
  const MOVED = on("irena", hit(9, "lethal", { source: "pistol" }), { type: "MoveHit", to: "rafael" });
  const lethal = async (ledger) =>
    (await ledger.table("madrid")).map(({ track, openCases }) => [track.lethal, openCases.length]);

  it("gives a moved hit back, and only a second undo removes it", async () => {
    const { ledger } = await madridOn(store, ...MOVED);
    expect((await play(ledger, UNDO)).events).toMatchObject([
      { type: "EntryReverted" },
      { type: "EntryReinstated", entry: 2 },
      { source: "pistol" },
      { levels: 2 },
    ]);
    expect(await lethal(ledger)).toEqual([
      [7, 1],
      [0, 0],
    ]);
    await play(ledger, UNDO);
    expect(await lethal(ledger)).toEqual([
      [0, 0],
      [0, 0],
    ]);
  });

  it("finishes the undo of a move that was cut off, once", async () => {
    const { ledger } = await madridOn(store, ...MOVED);
    const mend = failAppends(ledger, ({ type }) => type === "EntryReinstated");
    const id = "undo";
    expect((await send(ledger, { ...UNDO, id })).ok).toBe(false);
    mend();
    const first = await play(ledger, { ...UNDO, id });
    expect(await play(ledger, { ...UNDO, id })).toEqual(repeatOf(first));
    expect(await lethal(ledger)).toEqual([
      [7, 1],
      [0, 0],
    ]);
  });

  it("puts a moved hit back as it was, even on the dead", async () => {
    const { ledger } = await madridOn(store, MOVED[0], irena(become("dead")), MOVED[1]);
    await play(ledger, UNDO);
    expect(await lethal(ledger)).toEqual([
      [7, 1],
      [0, 0],
    ]);
  });

  it("steps back through the chronicle, says what it took back, and retires whoever was registered", async () => {
    const { ledger } = await madridOn(
      store,
      irena(hit(2, "lethal")),
      ...on("rafael", hit(1, "bashing")),
      irena(heal(1)),
    );
    const first = await play(ledger, { ...UNDO, reason: "misheard" });
    expect(first).toMatchObject({
      events: [{ type: "EntryReverted", entry: 3, reason: "misheard" }],
      sheet: { track: { lethal: 2 }, blood: { current: 10 } },
      reverses: "irena#3",
    });
    expect(takenBack(await play(ledger, UNDO))).toEqual(["rafael#2"]);
    expect(takenBack(await play(ledger, UNDO))).toEqual(["irena#2"]);
    expect(await play(ledger, UNDO)).toMatchObject({
      sheet: { retired: true },
      reverses: "rafael#1",
    });
    expect((await play(ledger, UNDO)).reverses).toBe("irena#1");
    expect((await send(ledger, UNDO)).code).toBe("cannot-revert");
  });

  it("has nothing to take back in a new chronicle, whatever happens in others", async () => {
    const ledger = await open((await store.create()).options());
    await play(ledger, { type: "CreateChronicle", name: "Madrid" });
    const lisboa = [
      { type: "CreateChronicle", name: "Lisboa" },
      { type: "RegisterCharacter", name: "Irena" },
      irena(hit(1, "lethal")),
    ];
    await play(ledger, ...lisboa.map((command) => ({ ...command, chronicle: "lisboa" })));
    expect((await send(ledger, UNDO)).code).toBe("cannot-revert");
  });

  it("takes back one action when one id reaches two ledgers", async () => {
    const { ledger, another } = await madridOn(store, ...on("irena", hit(1, "lethal"), hit(1, "bashing")));
    const answers = await Promise.all([ledger, await another()].map((each) => send(each, { ...UNDO, id: "tap" })));
    expect(withoutNotices(answers[1])).toEqual(withoutNotices(answers[0]));
    expect(drawn(await ledger.sheet("madrid", "irena"))).toBe("L");
  });

  it("puts back what a correction replaced", async () => {
    const { ledger } = await madridOn(store, ...on("irena", hit(3, "bashing"), correct(2, hit(1, "lethal"))));
    expect(drawn((await play(ledger, UNDO)).sheet)).toBe("BBB");
  });

  it("knows after a restart what is reverted and what is ruled on", async () => {
    const { restart } = await madridOn(
      store,
      ...on("irena", hit(1, "bashing"), revert(), hit(9, "lethal"), rule(4, "torpor")),
    );
    const ledger = await restart();
    for (const entry of [1, 2, 3, 4]) expect((await send(ledger, irena(revert(entry)))).code).toBe("cannot-revert");
    expect((await send(ledger, irena(revert(6)))).code).toBe("not-found");
    const { sheet } = await play(ledger, ...on("irena", revert(5), revert(4)));
    expect(sheet).toMatchObject({ level: null, condition: "active", openCases: [] });
  });

  it("gives a healed level back to the hit that paid for a reverted one", async () => {
    const { ledger } = await madridOn(
      store,
      ...on("irena", hit(1, "lethal"), hit(2, "lethal"), heal(1), revert(2), revert(4)),
    );
    expect((await ledger.boxes("madrid", "irena")).map(({ entry }) => entry)).toEqual([3, 3]);
  });
});
