import { describe, expect, it } from "vitest";
import { LIMITS } from "../../domain/limits.ts";
import { feed, hit } from "../domain/vocabulary.ts";
import { play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { irena, madrid, madridOn, register, send } from "./setting.ts";

const LARGEST_APPEND = 1024 * 1024;

it.each([
  ["a name", LIMITS.name, (n) => register("🦇".repeat(n - 1) + "x")],
  ["a note", LIMITS.note, (n) => irena(hit(1, "lethal", { note: "é".repeat(n) }))],
  ["the levels of a hit", LIMITS.amount, (n) => irena(hit(n, "lethal"))],
  ["a track", LIMITS.boxes, (n) => register("Ana", { boxes: { bruised: n - 6 } })],
])("takes %s of %i and no more", async (_, limit, sized) => {
  const { ledger } = await madrid();
  expect((await send(ledger, sized(limit + 1))).code).toBe("invalid");
  expect((await send(ledger, sized(limit))).ok).toBe(true);
});

describe.each(stores)("on $name", (store) => {
  it("takes the largest group whose entries fit EventStoreDB, and refuses the next alike in a dry run", async () => {
    const { ledger } = await madridOn(store);
    const group = (letters) => ({
      type: "RecordTogether",
      commands: Array.from({ length: 70 }, (_, n) => irena(feed(1, { note: `${n}"${"🦇".repeat(letters)}` }))),
    });
    const refusal = await send(ledger, group(3900));
    expect(refusal).toMatchObject({ code: "invalid", detail: expect.stringContaining(`${LARGEST_APPEND} at most`) });
    expect(await send(ledger, group(3900), { dryRun: true })).toEqual(refusal);
    const [bytes, less] = [refusal, await send(ledger, group(3899))].map(({ detail }) => Number(/\d+/.exec(detail)));
    const most = 3900 - Math.ceil((bytes - LARGEST_APPEND) / (bytes - less));
    expect((await send(ledger, group(most + 1))).code).toBe("invalid");
    expect((await play(ledger, group(most))).entries).toHaveLength(70);
    await play(ledger, { type: "UndoLatest" });
  });
});

it("fills a chronicle to the last place in one rush, and seals it in an append that any store takes", async () => {
  const { ledger, restart } = await madrid();
  const rush = Array.from({ length: LIMITS.characters + 1 }, (_, n) => register(`${n}`.padEnd(LIMITS.name, "x")));
  const answers = await Promise.all([register("Irena"), ...rush].map((command) => send(ledger, command)));
  const refusals = answers.flatMap(({ code }) => code ?? []);
  expect(refusals).toEqual(["already-exists", "not-allowed", "not-allowed", "not-allowed"]);

  const again = await restart();
  expect(await send(again, register("Ana"))).toMatchObject({
    code: "not-allowed",
    detail: expect.stringContaining("5000"),
  });
  const { events } = await play(again, { type: "EndSession" });
  expect(events[0].heads).toHaveLength(LIMITS.characters);
  expect(JSON.stringify(events).length).toBeLessThan(0.9 * LARGEST_APPEND);
  await play(
    again,
    { type: "CreateChronicle", chronicle: "lisboa", name: "Lisboa" },
    register("Ana", { chronicle: "lisboa" }),
  );
});
