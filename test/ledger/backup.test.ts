import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { StoreError } from "../../store/log.ts";
import { feed, hit } from "../domain/vocabulary.ts";
import { MADRID, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { esdbStores, postgres, stores } from "../support/stores.ts";
import { CAMPAIGN } from "./campaign.ts";
import { everyRow, everything, logOf } from "./reading.ts";
import { irena, madrid, madridOn, register, send } from "./setting.ts";

const route = (...through) => ({ name: through.at(-1).name, through });
const ROUTES = [
  ...esdbStores.map((esdb) => route(esdb)),
  ...(stores.includes(postgres) ? [route(postgres), route(esdbStores[0], postgres)] : []),
];

it.for(ROUTES)("moves a campaign to $name and back, playing on at each stop", async ({ through }) => {
  const folder = scratch();
  let from = await open();
  await play(from, ...CAMPAIGN);
  for (const [n, store] of [...through, stores[0]].entries()) {
    const [to, file] = [await open((await store.create()).options()), join(folder, `${n}`)];
    await from.backup(file);
    await to.restore(file);
    expect(await everything(to)).toEqual(await everything(from));
    await to.backup(`${file}.again`);
    expect(readFileSync(`${file}.again`, "utf8")).toBe(readFileSync(file, "utf8"));
    const retried = CAMPAIGN.find(({ id }) => id === "shot-1");
    expect(await send(to, retried)).toEqual(await send(from, retried));
    await play(to, irena(feed(1)), { type: "StartSession" });
    from = to;
  }
  const seals = (await from.sessions("madrid")).flatMap(({ seal }) => seal ?? []);
  expect(seals).toHaveLength(3 + through.length);
  for (const seal of seals) expect((await from.verify({ seal })).ok).toBe(true);
});

describe.each(stores)("a backup on $name", (store) => {
  it("is a prefix of the log in whole entries, while another ledger writes", async () => {
    const { ledger, another } = await madridOn(store);
    const [writer, folder] = [await another(), scratch()];
    let writing = true;
    const written = (async () => {
      while (writing) await play(writer, irena(hit(8, "lethal")));
    })();
    for (const n of [0, 1, 2]) {
      await play(ledger, { type: "StartSession" });
      await ledger.backup(join(folder, `${n}`));
    }
    writing = false;
    await written;
    const whole = (await everyRow(ledger, "audit")).map(({ hash }) => hash);
    for (const n of [0, 1, 2]) {
      const copy = await open();
      await copy.restore(join(folder, `${n}`));
      const part = (await everyRow(copy, "audit")).map(({ hash }) => hash);
      expect(part).toEqual(whole.slice(0, part.length));
      expect(await copy.verify({ views: false })).toMatchObject({ ok: true, seals: n + 1 });
    }
  });
});

it("streams a log of several pages, with progress, and keeps entries whole across them", async () => {
  // The hit's two events are the 1,000th and the 1,001st.
  const unthreaded = () => open({ data: scratch(), threads: false });
  const ledger = await unthreaded();
  await play(ledger, ...MADRID);
  await Promise.all(Array.from({ length: 995 }, (_, n) => send(ledger, register(`Ñu ${n}`))));
  await play(ledger, irena(hit(8, "lethal")));
  const [file, copy, steps] = [join(scratch(), "archive"), await unthreaded(), []];
  const onProgress = ({ step }) => steps.push(step);
  const summary = await ledger.backup(file, { onProgress });
  expect([summary, steps.splice(0)]).toMatchObject([{ events: 1001, chronicles: ["madrid"] }, ["write", "write"]]);
  expect(await copy.restore(file, { onProgress })).toMatchObject(summary);
  expect([...new Set(steps)]).toEqual(["check", "write", "project"]);
  expect(await copy.sheet("madrid", "irena")).toEqual(await ledger.sheet("madrid", "irena"));
});

it("overwrites a file only on request, and never the ledger's own", async () => {
  const { ledger, options } = await madrid();
  const [file, link] = [join(scratch(), "archive"), join(scratch(), "link")];
  writeFileSync(file, "precious");
  await expect(ledger.backup(file)).rejects.toMatchObject({ code: "already-exists" });
  expect(readFileSync(file, "utf8")).toBe("precious");
  expect((await ledger.backup(file, { overwrite: true })).events).toBe(4);
  symlinkSync(options.data, link, "junction");
  for (const own of [join(options.data, "events.db"), join(link, "events.db"), join(link, "events.db-wal")]) {
    await expect(ledger.backup(own, { overwrite: true })).rejects.toMatchObject({ code: "invalid" });
  }
});

it("leaves nothing behind when it fails, and blames the right thing", async () => {
  const { ledger } = await madrid();
  const folder = scratch();
  await expect(ledger.backup(join(folder, "missing", "archive"))).rejects.toThrow(/^Cannot write .*archive \(ENOENT/);
  vi.spyOn(logOf(ledger), "readAll").mockRejectedValueOnce(new StoreError("unavailable", "unplugged"));
  await expect(ledger.backup(join(folder, "archive"))).rejects.toThrow("unplugged");
  expect(readdirSync(folder)).toEqual([]);
});
