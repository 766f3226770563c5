import { describe, expect, it } from "vitest";
import { become, feed, heal, hit, revert, rule } from "../domain/vocabulary.ts";
import { on, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { drawn, everyRow, repeatOf, storedEvents, withoutNotices } from "./reading.ts";
import { failAppends, irena, madrid, madridOn, register, send } from "./setting.ts";

const MOVE = irena({ type: "MoveHit", to: "Rafael" });
const TWO_HITS = on("irena", hit(1, "bashing"), hit(2, "lethal"));

const tracks = async (ledger) => (await ledger.table("madrid")).map(drawn);

describe.each(stores)("a move on $name", (store) => {
  it("takes the latest hit across with its details and its session, and links the two entries", async () => {
    const details = { source: "axe", attacker: "Beto", note: "ouch", occurredAt: "1999-01-01T00:00:00.000Z" };
    const { ledger } = await madridOn(store, ...on("irena", hit(2, "lethal", details), feed(1)), {
      type: "StartSession",
    });
    expect((await play(ledger, MOVE)).sheets.map(drawn)).toEqual(["", "LL"]);
    expect((await everyRow(ledger, "audit")).slice(-2)).toMatchObject([
      { character: "irena", entry: 4, reverts: 2, link: { character: "rafael", entry: 2 } },
      {
        link: { character: "irena", entry: 2 },
        session: 1,
        late: true,
        note: "ouch",
        occurredAt: details.occurredAt,
        events: [{ source: "axe", attacker: "Beto" }],
      },
    ]);
  });

  it("takes the whole hit, overflow included", async () => {
    const { ledger } = await madridOn(store, ...on("irena", hit(6, "bashing"), hit(3, "lethal")));
    const { sheet } = await play(ledger, MOVE);
    expect(sheet.openCases).toEqual([]);
    expect(await tracks(ledger)).toEqual(["BBBBBB", "LLL"]);
  });

  it("can pass a hit on, and back", async () => {
    const { ledger } = await madridOn(store, register("Ana"), irena(hit(2, "lethal")), MOVE);
    await play(ledger, { ...MOVE, character: "rafael", to: "ana" }, { ...MOVE, character: "ana", to: "irena" });
    expect(await tracks(ledger)).toEqual(["LL", "", ""]);
  });

  describe.each([{ id: "move" }, { id: "move", entry: 3, expectedEntry: 3 }])("sent with %j", (fields) => {
    it("answers a retry as before", async () => {
      const { ledger } = await madridOn(store, ...TWO_HITS);
      const first = await play(ledger, { ...MOVE, ...fields });
      expect(await play(ledger, { ...MOVE, ...fields })).toEqual({ ...repeatOf(first), id: expect.any(String) });
      expect(await tracks(ledger)).toEqual(["B", "LL"]);
    });

    it("is finished by a retry after an interruption", async () => {
      const { ledger, restart } = await madridOn(store, ...TWO_HITS);
      failAppends(ledger, ({ type }) => type === "DamageApplied");
      const { code } = await send(ledger, { ...MOVE, ...fields });
      const again = await restart();
      const halfway = store === stores[0] ? ["unavailable", "LLB", ""] : ["outcome-unknown", "B", ""];
      expect([code, ...(await tracks(again))]).toEqual(halfway);
      await play(again, { ...MOVE, ...fields });
      expect(await tracks(again)).toEqual(["B", "LL"]);
    });
  });

  it("keeps one id apart for each character that a hit leaves", async () => {
    const { ledger } = await madridOn(store, register("Ana"), ...TWO_HITS, ...on("ana", hit(1, "aggravated")));
    await play(
      ledger,
      { ...MOVE, id: "1" },
      { ...MOVE, character: "ana", id: "1" },
      ...on("rafael", hit(1, "bashing", { id: "1" })),
    );
    expect(await tracks(ledger)).toEqual(["B", "ALLB", ""]);
  });

  it.each([
    [undefined, undefined],
    ["first", "second"],
  ])("moves the next hit when it comes with the ids %s and %s", async (...ids) => {
    const { ledger } = await madridOn(store, ...TWO_HITS, ...ids.map((id) => ({ ...MOVE, id })));
    expect(await tracks(ledger)).toEqual(["", "LLB"]);
  });

  it("lands once when two ledgers race with it", async () => {
    const { ledger, another } = await madridOn(store, ...TWO_HITS);
    const answers = await Promise.all([ledger, await another()].map((each) => send(each, { ...MOVE, id: "move" })));
    expect(withoutNotices(answers[1])).toEqual(withoutNotices(answers[0]));
    expect(await tracks(ledger)).toEqual(["B", "LL"]);
  });
});

it.each([
  ["invalid", [], { to: "IRENA" }],
  ["not-found", [], { to: "nobody" }],
  ["not-found", [], { entry: 9 }],
  ["not-allowed", [irena(heal(1))], { entry: 4 }],
  ["conflict", [], { expectedEntry: 2 }],
  ["character-dead", on("rafael", become("dead")), {}],
  ["cannot-revert", [irena(revert(3))], { entry: 3 }],
  ["cannot-revert", on("irena", hit(9, "lethal"), rule(4, "dismiss")), {}],
])("leaves both alone when a move is refused as %s (%#)", async (code, history, fields) => {
  const { ledger } = await madrid(...TWO_HITS, ...history);
  const before = await storedEvents(ledger);
  expect((await send(ledger, { ...MOVE, ...fields })).code).toBe(code);
  expect(await storedEvents(ledger)).toEqual(before);
});
