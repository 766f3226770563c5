import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { importFile } from "../../api/index.ts";
import { hit } from "../domain/vocabulary.ts";
import { saved } from "../import/files.ts";
import { OWNER_TOKEN, serving } from "../support/http.ts";
import { stores } from "../support/stores.ts";
import { drawn, logOf } from "./reading.ts";
import { irena, madrid, madridOn, register, send } from "./setting.ts";

const NIGHT = { type: "StartNight", chronicle: "madrid" };
const STORYTELLER = { name: "Luz", role: "storyteller", chronicle: "madrid" };

const pools = async (ledger) =>
  (await ledger.table("madrid")).filter(({ npc }) => !npc).map(({ blood }) => blood.current);

/** Slows every write of the log. Resolves when the first one begins. */
const slowWrites = (ledger) =>
  new Promise((begun) => {
    const log = logOf(ledger);
    const { append } = log;
    log.append = (appends) => (begun(null), sleep(150).then(() => append(appends)));
  });

describe.each(stores)("closing a ledger on $name", (store) => {
  it("waits for a night that another caller began", async () => {
    const { ledger, restart } = await madridOn(store, register("Ana"));
    const night = ledger.as(STORYTELLER).execute(NIGHT);
    expect(await pools(await restart())).toEqual([9, 9]);
    expect((await night).ok).toBe(true);
  });

  it("waits for an import", async () => {
    const { ledger, restart } = await madridOn(store);
    const imported = importFile(ledger, "madrid", saved("character,amount,type\nIrena,2,L\n"));
    expect(drawn(await (await restart()).sheet("madrid", "irena"))).toBe("LL");
    expect((await imported).imported).toBe(1);
  });
});

it("waits for a command whose client has gone, after the server has closed", async () => {
  const { ledger, restart } = await madrid(register("Ana"));
  const server = await serving(ledger);
  const [begun, leave] = [slowWrites(ledger), new AbortController()];
  const request = { method: "POST", headers: { authorization: `Bearer ${OWNER_TOKEN}` }, body: JSON.stringify(NIGHT) };
  const sent = fetch(`${server.url}/v1/commands`, { ...request, signal: leave.signal });
  await begun;
  leave.abort();
  await expect(sent).rejects.toThrow("aborted");
  await server.close();
  expect(await pools(await restart())).toEqual([9, 9]);
});

it("refuses what comes once closing has begun, and writes none of it", async () => {
  const { ledger, restart } = await madrid();
  const luz = ledger.as(STORYTELLER);
  const [first, closed] = [send(luz, irena(hit(1, "lethal"))), ledger.close()];
  const late = send(luz, irena(hit(1, "bashing")));
  await expect(luz.table("madrid")).rejects.toMatchObject({ name: "LedgerError", code: "unavailable" });
  expect(await Promise.all([first, late, closed])).toMatchObject([{ ok: true }, { code: "unavailable" }, undefined]);
  expect(drawn(await (await restart()).sheet("madrid", "irena"))).toBe("L");
});

it("stays open when a ledger from `as` is closed", async () => {
  const { ledger } = await madrid();
  await ledger.as(ledger.caller).close();
  expect((await send(ledger, irena(hit(1, "lethal")))).ok).toBe(true);
});
