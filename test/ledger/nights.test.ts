import { describe, expect, it } from "vitest";
import { become, change, feed, revert } from "../domain/vocabulary.ts";
import { on, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { storedEvents } from "./reading.ts";
import { failAppends, madridOn, register, send } from "./setting.ts";

const NIGHT = { type: "StartNight" };
const UNDO = { type: "UndoLatest" };

const pools = async (ledger) =>
  Object.fromEntries(
    (await ledger.table("madrid")).filter(({ npc }) => !npc).map((s) => [s.character, s.blood.current]),
  );

const ofAna = ({ stream }) => stream.endsWith("/ana");

describe.each(stores)("a night on $name", (store) => {
  it("charges only the active, unretired vampires of the players", async () => {
    const { ledger } = await madridOn(
      store,
      ...["Ana", "Torpid", "Dead", "Retired", "Íñigo"].map((name) => register(name)),
      ...["ghoul", "mortal"].map((kind) => register(kind, { kind })),
      ...[
        ...on("torpid", become("torpor")),
        ...on("dead", become("dead")),
        ...on("retired", change({ retired: true })),
      ],
    );
    const { entries, sheets } = await play(ledger, { ...NIGHT, nights: 3, except: ["INIGO"] });
    expect(entries).toMatchObject([
      { character: "irena", name: "Irena", events: [{ due: 3, points: 3 }] },
      { character: "ana", name: "Ana", events: [{ due: 3, points: 3 }] },
    ]);
    expect(sheets.map(({ blood }) => blood.current)).toEqual([7, 7]);
  });

  it("takes what there is from one who is short, and leaves them active", async () => {
    const { ledger } = await madridOn(store, register("Ana", { blood: 1 }));
    const { entries, sheets } = await play(ledger, { ...NIGHT, nights: 2 });
    expect(entries[1].events).toMatchObject([{ due: 2, points: 1 }]);
    expect(sheets[1]).toMatchObject({ condition: "active", blood: { current: 0 } });
    expect((await play(ledger, NIGHT)).entries[1].events).toMatchObject([{ due: 1, points: 0 }]);
  });

  it("does not begin if an exception names nobody, or for a preview", async () => {
    const { ledger } = await madridOn(store);
    const before = await storedEvents(ledger);
    expect((await send(ledger, { ...NIGHT, except: ["Irina"] })).code).toBe("not-found");
    expect((await send(ledger, NIGHT, { dryRun: true })).entries).toMatchObject([
      { character: "irena", events: [{ points: 1 }] },
    ]);
    expect(await storedEvents(ledger)).toEqual(before);
  });

  it("charges each once when it is sent again after a failure at any point", async () => {
    for (const fails of [ofAna, ({ type }) => type === "NightCompleted"]) {
      const { ledger, restart } = await madridOn(store, register("Ana"));
      failAppends(ledger, fails);
      expect((await send(ledger, { ...NIGHT, id: "dusk" })).ok).toBe(false);
      const again = await restart();
      expect((await play(again, { ...NIGHT, id: "dusk" })).entries).toHaveLength(2);
      expect(await pools(again)).toEqual({ irena: 9, ana: 9 });
    }
  });

  it("is undone whole, one night at a time, and the next is charged as usual", async () => {
    const { ledger } = await madridOn(store, register("Ana", { blood: 1 }), NIGHT, NIGHT);
    expect((await play(ledger, UNDO)).entries).toMatchObject([
      { character: "irena", events: [{ entry: 3, blood: 1 }] },
      { character: "ana", events: [{ entry: 3, blood: 0 }] },
    ]);
    await play(ledger, UNDO);
    expect(await pools(ledger)).toEqual({ irena: 10, ana: 1 });
    await play(ledger, NIGHT);
    expect(await pools(ledger)).toEqual({ irena: 9, ana: 0 });
  });

  it("stands whole if one charge cannot be given back", async () => {
    const smallerPoolAgain = on("ana", revert(2));
    const { ledger } = await madridOn(store, register("Ana"), ...on("ana", change({ bloodMax: 11 }), feed(1)), NIGHT);
    await play(ledger, ...smallerPoolAgain);
    expect((await send(ledger, UNDO)).code).toBe("cannot-revert");
    expect(await pools(ledger)).toEqual({ irena: 9, ana: 10 });
  });

  it("is wholly undone by a retry after an interrupted undo, which goes no further back", async () => {
    const { ledger } = await madridOn(store, register("Ana"), NIGHT, NIGHT);
    const mend = failAppends(ledger, ofAna);
    const id = "undo";
    expect((await send(ledger, { ...UNDO, id })).ok).toBe(false);
    mend();
    expect((await play(ledger, { ...UNDO, id }, { ...UNDO, id })).entries).toHaveLength(2);
    expect(await pools(ledger)).toEqual({ irena: 9, ana: 9 });
  });
});
