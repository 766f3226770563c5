import { describe, expect, it } from "vitest";
import { become, change, feed, revert } from "../domain/vocabulary.ts";
import { on, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { logOf, storedEvents } from "./reading.ts";
import { failAppends, madridOn, register, send } from "./setting.ts";

const NIGHT = { type: "StartNight" };
const UNDO = { type: "UndoLatest" };

const pools = async (ledger) =>
  Object.fromEntries(
    (await ledger.table("madrid")).filter(({ npc }) => !npc).map((s) => [s.character, s.blood.current]),
  );

const ofAna = ({ stream }) => stream.endsWith("/ana");

describe.each(stores)("a night on $name", (store) => {
  /** Irena has paid and Ana has not. */
  const interrupted = async () => {
    const setting = await madridOn(store, register("Ana"));
    const mend = failAppends(setting.ledger, ofAna);
    const answer = await send(setting.ledger, NIGHT);
    mend();
    expect(answer.code).toBe("outcome-unknown");
    expect(await pools(setting.ledger)).toEqual({ irena: 9, ana: 10 });
    return { ...setting, id: answer.id };
  };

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
    const { charges, sheets } = await play(ledger, { ...NIGHT, nights: 3, except: ["INIGO"] });
    expect(charges).toEqual([
      { character: "irena", name: "Irena", due: 3, paid: 3, short: false },
      { character: "ana", name: "Ana", due: 3, paid: 3, short: false },
    ]);
    expect(sheets.map(({ blood }) => blood.current)).toEqual([7, 7]);
  });

  it("takes what there is from one who is short, and leaves them active", async () => {
    const { ledger } = await madridOn(store, register("Ana", { blood: 1 }));
    const { charges, sheets } = await play(ledger, { ...NIGHT, nights: 2 });
    expect(charges[1]).toMatchObject({ due: 2, paid: 1, short: true });
    expect(sheets[1]).toMatchObject({ condition: "active", blood: { current: 0 } });
    expect((await play(ledger, NIGHT)).charges[1]).toMatchObject({ paid: 0, short: true });
  });

  it("does not begin if an exception names nobody, or for a preview", async () => {
    const { ledger } = await madridOn(store);
    const before = await storedEvents(ledger);
    expect((await send(ledger, { ...NIGHT, except: ["Irina"] })).code).toBe("not-found");
    expect((await send(ledger, NIGHT, { dryRun: true })).charges).toMatchObject([{ character: "irena", paid: 1 }]);
    expect(await storedEvents(ledger)).toEqual(before);
  });

  it("is finished, once interrupted, by a retry with its id", async () => {
    const { ledger, id } = await interrupted();
    expect((await play(ledger, { ...NIGHT, id })).charges).toHaveLength(2);
    expect(await pools(ledger)).toEqual({ irena: 9, ana: 9 });
  });

  it("is finished by the next, at its own price and without newcomers", async () => {
    const ledger = await (await interrupted()).restart();
    await play(ledger, { type: "SetHouseRules", wakingBloodCost: 3 }, register("Beto"));
    const answer = await play(ledger, { ...NIGHT, nights: 2, id: "finish" });
    expect(await send(ledger, { ...NIGHT, nights: 2, id: "finish" })).toEqual(answer);
    expect(await pools(ledger)).toEqual({ irena: 9, ana: 9, beto: 10 });
    await play(ledger, NIGHT);
    expect(await pools(ledger)).toEqual({ irena: 6, ana: 6, beto: 7 });
  });

  it("charges nobody twice when only its last mark was lost", async () => {
    const { ledger } = await madridOn(store);
    const mend = failAppends(ledger, ({ type }) => type === "NightCompleted");
    expect((await send(ledger, NIGHT)).code).toBe("outcome-unknown");
    mend();
    await play(ledger, NIGHT);
    expect(await pools(ledger)).toEqual({ irena: 9 });
  });

  it("is not followed by another when the loser of a race to finish it retries", async () => {
    const { ledger, another } = await interrupted();
    const [other, log] = [await another(), logOf(ledger)];
    const { append } = log;
    log.append = async (batch) => {
      if (batch[0].type === "NightResumed") return append(batch);
      log.append = append;
      await play(other, NIGHT);
      return append(batch);
    };
    const answer = await play(ledger, { ...NIGHT, id: "loser" });
    expect(await send(ledger, { ...NIGHT, id: "loser" })).toEqual(answer);
    expect(await pools(ledger)).toEqual({ irena: 9, ana: 9 });
  });

  it("is not followed by another when a command that was cut off while finishing it retries", async () => {
    const { ledger } = await interrupted();
    const mend = failAppends(ledger, ofAna);
    expect((await send(ledger, { ...NIGHT, id: "second" })).code).toBe("outcome-unknown");
    mend();
    await play(ledger, NIGHT);
    expect((await play(ledger, { ...NIGHT, id: "second" })).events[0]).toEqual({ type: "NightResumed", night: 1 });
    expect(await pools(ledger)).toEqual({ irena: 9, ana: 9 });
  });

  it("is undone whole, one night at a time, and the next is charged as usual", async () => {
    const { ledger } = await madridOn(store, register("Ana", { blood: 1 }), NIGHT, NIGHT);
    expect((await play(ledger, UNDO)).undone).toMatchObject([
      { character: "irena", entry: 3, events: [{ type: "WakingPaid", points: 1 }] },
      { character: "ana", entry: 3, events: [{ type: "WakingPaid", points: 0 }] },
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
    const { code, id } = await send(ledger, UNDO);
    mend();
    expect(code).toBe("outcome-unknown");
    expect((await play(ledger, { ...UNDO, id }, { ...UNDO, id })).undone).toHaveLength(2);
    expect(await pools(ledger)).toEqual({ irena: 9, ana: 9 });
  });
});
