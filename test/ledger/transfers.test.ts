import { describe, expect, it } from "vitest";
import { become, change, correct, feed, give, lose, revert } from "../domain/vocabulary.ts";
import { play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { a, b, c, move, pools, REDO, threeOn, together, tracks, UNDO } from "./acting.ts";
import { everyRow, repeatOf } from "./reading.ts";
import { register, send } from "./setting.ts";

const THIRSTY = b(lose(6));
const transfer = (points, fields = {}) => ({ type: "TransferBlood", points, ...fields });

describe.each(stores)("a transfer on $name", (store) => {
  it("moves blood, and is undone and redone whole", async () => {
    const { ledger } = await threeOn(store, THIRSTY, a(give(3, "b")));
    expect(await pools(ledger)).toEqual([7, 7, 10]);
    await play(ledger, UNDO);
    expect(await pools(ledger)).toEqual([10, 4, 10]);
    await play(ledger, REDO);
    expect(await pools(ledger)).toEqual([7, 7, 10]);
  });

  it("is reverted, put back and corrected from either side", async () => {
    const { ledger } = await threeOn(store, THIRSTY, a(give(3, "b", { harm: 1 })));
    for (const [command, blood, track] of [
      [b(revert()), [10, 4], ""],
      [a({ type: "ReinstateEntry" }), [7, 7], "L"],
      [b({ ...correct(3, transfer(8)), keep: true }), [2, 10], "L"],
      [a(correct(5, transfer(1, { to: "B" }))), [9, 5], ""],
      [UNDO, [2, 10], "L"],
      [UNDO, [7, 7], "L"],
      [a(revert(2)), [10, 4], ""],
    ]) {
      await play(ledger, command);
      expect([(await pools(ledger)).slice(0, 2), (await tracks(ledger))[0]]).toEqual([blood, track]);
    }
  });

  it("answers a retry after a restart as it did at first", async () => {
    const { ledger, restart } = await threeOn(store, THIRSTY);
    const command = a(give(3, "b", { id: "sip" }));
    const first = await play(ledger, command);
    const again = await restart();
    expect(await send(again, command)).toEqual(repeatOf(first));
    expect(await pools(again)).toEqual([7, 7, 10]);
  });
});

describe("a transfer", () => {
  const table = async (...commands) => (await threeOn(stores[0], ...commands)).ledger;

  it("records what the taker cannot hold, and undoes only what was held", async () => {
    const ledger = await table(b(lose(1)));
    expect((await play(ledger, a(give(3, "b")))).events[1]).toMatchObject({ points: 1, surplus: 2 });
    expect(await pools(ledger)).toEqual([7, 10, 10]);
    await play(ledger, UNDO);
    expect(await pools(ledger)).toEqual([10, 9, 10]);
  });

  it("takes from a mortal, who has only the harm to show for it", async () => {
    const ledger = await table(THIRSTY, register("Elena", { kind: "mortal" }));
    const { sheets } = await play(ledger, { character: "elena", ...give(4, "b", { harm: 2 }) });
    expect(sheets).toMatchObject([{ blood: null, track: { lethal: 2 } }, { blood: { current: 8 } }]);
    expect((await send(ledger, move("elena", "a", 2))).code).toBe("not-allowed");
    await play(ledger, { character: "elena", ...change({ kind: "vampire" }) }, b(revert()));
    expect(await pools(ledger)).toEqual([10, 4, 10, 0]);
  });

  it("drains one in torpor to the last point of the reserve, and no further", async () => {
    const ledger = await table(a(change({ generation: 15 })), a(become("torpor")), a(give(10, "b")));
    expect(await pools(ledger)).toEqual([0, 10, 10]);
    expect((await send(ledger, a(give(1, "b")))).code).toBe("not-enough-blood");
  });

  it.each([
    ["to the dead", [b(become("dead"))], a(give(1, "b")), "character-dead"],
    ["from the dead", [a(become("dead"))], a(give(1, "b")), "character-dead"],
    ["in a group that cannot pay", [], together(a(give(6, "b")), a(give(6, "c"))), "not-enough-blood"],
    ["reverted once the blood is gone", [THIRSTY, a(give(3, "b")), b(lose(7))], a(revert()), "cannot-revert"],
    ["corrected to a feeding", [THIRSTY, a(give(3, "b"))], b(correct(3, feed(1))), "not-allowed"],
    ["corrected to another taker", [a(give(3, "b"))], a(correct(2, give(3, "c"))), "not-allowed"],
  ])("is refused %s, and nothing moves", async (_, given, command, code) => {
    const ledger = await table(...given);
    const before = await ledger.table("madrid");
    expect((await send(ledger, command)).code).toBe(code);
    expect(await ledger.table("madrid")).toEqual(before);
  });

  const player = (ledger) => ledger.as({ name: "Ana", role: "player", chronicle: "madrid", characters: ["a"] });

  it("lets a player give and take that back, and never take", async () => {
    const ledger = await table(THIRSTY);
    expect((await send(player(ledger), b(give(1, "a")))).code).toBe("forbidden");
    await play(player(ledger), a(give(3, "b")), a(revert()), a(give(2, "b")));
    await play(ledger, b(lose(1)));
    expect((await send(player(ledger), a(revert()))).code).toBe("forbidden");
    expect(await pools(ledger)).toEqual([8, 5, 10]);
  });

  it("links its halves, and names no NPC to a player", async () => {
    const npc = register("Zacarias", { npc: true });
    const ledger = await table(npc, a(give(2, "zacarias", { harm: 1 })), { character: "zacarias", ...give(1, "a") });
    await play(ledger, a(correct(2, transfer(3, { to: "zacarias" }))), c(give(1, "a")));
    const seenBy = async (reader) => {
      const exported = [];
      for (const view of ["entries", "blood"])
        for await (const rows of (await reader.export("madrid", view)).pages) exported.push(...rows);
      const rows = await everyRow(reader, "replay");
      return { rows, exported, stats: await reader.stats("madrid", "summary"), recap: await reader.recap("madrid") };
    };
    const whole = await seenBy(ledger);
    expect(whole.rows.at(-1).link).toEqual({ character: "c", entry: 2 });
    expect(whole.exported).toContainEqual(
      expect.objectContaining({ character: "a", lost: 2, partner: "zacarias", spent: 0 }),
    );
    expect(JSON.stringify(await seenBy(player(ledger)))).not.toMatch(/zacarias/i);
  });
});
