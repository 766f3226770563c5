import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { LIMITS } from "../../domain/limits.ts";
import { secretsIn } from "../../ledger/commands/secrets.ts";
import { chain, gather, headAfter } from "../../store/entry.ts";
import { feed, hit } from "../domain/vocabulary.ts";
import { startDouble } from "../esdb/double/cluster.ts";
import { MADRID, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { logOf } from "./reading.ts";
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

it("finds an older version's entry that EventStoreDB cannot take before it writes, and says what would", async () => {
  const [{ ledger }, double, file] = [await madrid(irena(feed(1))), await startDouble(), join(scratch(), "old.jsonl")];
  const [log, stream] = [logOf(ledger), "vitae/madrid/irena"];
  const last = gather(await log.readStream(stream, 0, 9)).at(-1);
  const stamp = { ...last.stamp, entry: 3, commandId: "another", actor: `"${"€".repeat(LARGEST_APPEND / 3)}` };
  const batch = chain(stream, headAfter(last), stamp, last.events, secretsIn(stream));
  await log.append([{ batch, follows: last.last.hash }]);
  await ledger.backup(file);
  expect((await (await open()).restore(file)).chronicles).toEqual(["madrid"]);

  const restore = async (options) => (await open({ data: scratch(), esdb: double.url + options })).restore(file);
  const { code, message } = await restore("").catch((error) => error);
  expect([code, message]).toEqual(["invalid", expect.stringContaining(`Entry 3 of ${stream}`)]);
  expect(double.database.records.filter((record) => record.stream.startsWith("vitae/"))).toEqual([]);

  // The size that it names is the server's own, to the byte.
  const [advice, bytes] = /maxAppendSize=(\d+)/.exec(message);
  double.database.maxAppendSize = bytes - 1;
  await expect(restore(`&${advice}`)).rejects.toThrow("MaxAppendSize");
  double.database.maxAppendSize = Number(bytes);
  expect((await restore(`&${advice}`)).chronicles).toEqual(["madrid"]);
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

it("refuses a retcon that reaches back over too many entries, and takes one just within reach", async () => {
  const ledger = await open({ memory: true });
  await play(ledger, ...MADRID, irena(hit(1, "lethal")), irena(hit(1, "lethal")));
  const commands = Array(LIMITS.group).fill(irena({ type: "IgnorePain", on: true }));
  for (let left = LIMITS.retconSpan - 1; left > 0; left -= LIMITS.group)
    await play(ledger, { type: "RecordTogether", commands: commands.slice(0, left) });
  const retcon = (entry) => send(ledger, irena({ type: "Retcon", entry, with: hit(2, "lethal") }));
  expect(await retcon(2)).toMatchObject({ code: "invalid", figures: { limit: LIMITS.retconSpan } });
  expect(await retcon(100)).toMatchObject({ ok: true });
});
