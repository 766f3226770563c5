import { describe, expect, it, vi } from "vitest";
import { StoreError } from "../../store/log.ts";
import { feed, hit } from "../domain/vocabulary.ts";
import { play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { logOf } from "./reading.ts";
import { irena, madrid, madridOn, register, send } from "./setting.ts";

const take = async (messages, count = Infinity) => {
  const taken = [];
  for await (const message of messages) if (taken.push(message) === count) break;
  return taken;
};

describe.each(stores)("the feed on $name", (store) => {
  it("carries its chronicle's entries from now on, whoever writes them", async () => {
    const { ledger, another } = await madridOn(store);
    const heard = take(await ledger.feed("madrid"), 3);
    const other = await another();
    const { sheet } = await play(ledger, irena(hit(1, "lethal")));
    await play(
      other,
      { type: "CreateChronicle", chronicle: "lisboa", name: "Lisboa" },
      register("Ana", { chronicle: "lisboa" }),
    );
    await play(other, irena(feed(1)), { type: "EndSession" });
    expect(await heard).toMatchObject([
      { type: "entry", step: { type: "ApplyDamage", after: sheet } },
      { type: "entry", step: { type: "GainBlood", before: sheet } },
      { type: "chronicle", actor: "owner", events: [{ type: "SessionEnded" }] },
    ]);
  });

  it("resumes on another ledger from any message", async () => {
    const { ledger, another } = await madridOn(store, irena(hit(1, "lethal")));
    const [whole, other] = [await take(await ledger.feed("madrid", { after: 0 }), 5), await another()];
    for (const n of [1, 2, 3, 4]) {
      expect(await take(await other.feed("madrid", { after: whole[n - 1].seq }), 5 - n)).toEqual(whole.slice(n));
    }
  });
});

it("misses and repeats nothing while it catches up with a writer", async () => {
  const { ledger } = await madrid();
  const burst = () => Promise.all(Array.from({ length: 110 }, () => send(ledger, irena(feed(1)))));
  await burst();
  const [heard] = await Promise.all([take(await ledger.feed("madrid", { after: 0 }), 224), burst()]);
  expect(heard.map(({ seq }) => seq)).toEqual(Array.from({ length: 224 }, (_, n) => n + 1));
});

it("tells a reader who is ahead of the log to read the table again", async () => {
  const { ledger } = await madrid();
  const messages = (await ledger.feed("madrid", { after: 99 }))[Symbol.asyncIterator]();
  expect((await messages.next()).value).toEqual({ type: "refresh", seq: 4 });
  await play(ledger, irena(feed(1)));
  expect((await messages.next()).value).toMatchObject({ type: "entry", seq: 5 });
});

it("ends at its signal, even with messages in hand", async () => {
  const { ledger } = await madrid();
  const stop = new AbortController();
  const heard = [];
  for await (const { seq } of await ledger.feed("madrid", { after: 0, signal: stop.signal })) {
    if (heard.push(seq) === 2) stop.abort();
  }
  expect(heard).toEqual([1, 2]);
});

it("ends when the ledger closes", async () => {
  const { ledger } = await madrid();
  const heard = take(await ledger.feed("madrid"));
  await ledger.close();
  expect(await heard).toEqual([]);
});

it("fails as any query does", async () => {
  const { ledger } = await madrid();
  await expect(ledger.feed("paris")).rejects.toMatchObject({ code: "not-found" });
  for (const after of [-1, NaN, "3"])
    await expect(ledger.feed("madrid", { after })).rejects.toMatchObject({ code: "invalid" });
  const messages = await ledger.feed("madrid");
  vi.spyOn(logOf(ledger), "readAll").mockRejectedValue(new StoreError("unavailable", "unplugged"));
  await expect(take(messages)).rejects.toMatchObject({ name: "LedgerError", code: "unavailable" });
});
