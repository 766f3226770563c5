import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { openLedger } from "../../api/index.ts";
import { hit, spend } from "../domain/vocabulary.ts";
import { together } from "../ledger/acting.ts";
import { CAMPAIGN } from "../ledger/campaign.ts";
import { MADRID, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { irena, madrid, PLAYER, rafael, send } from "./table.ts";

describe("a ledger in memory", () => {
  it("plays, verifies, rebuilds and backs up as one on disk does, and shares nothing", async () => {
    const [ledger, onDisk] = [await open({ memory: true }), await open()];
    await play(ledger, ...CAMPAIGN);
    expect(await ledger.verify()).toMatchObject({ ok: true, viewsChecked: true });
    await ledger.rebuild();
    const file = join(scratch(), "events.db");
    await ledger.backup(file);
    await onDisk.restore(file);
    expect(await onDisk.table("madrid")).toEqual(await ledger.table("madrid"));
    expect(await (await open({ memory: true })).chronicles()).toEqual([]);
    expect(existsSync(":memory:")).toBe(false);
  });

  it("takes no folder", () =>
    expect(openLedger({ memory: true, data: scratch() })).rejects.toMatchObject({ code: "invalid" }));
});

describe("meta", () => {
  const meta = { roll: [8, 10, 1], by: { bot: "ñ" }, botch: false };
  const metas = async (ledger) => (await ledger.audit("madrid", { session: 1 })).rows.map((row) => row.meta);

  it("comes back in the answer and on every entry of the action", async () => {
    const ledger = await madrid();
    expect(await play(ledger, irena(hit(1, "lethal", { meta })))).toMatchObject({ meta });
    await play(
      ledger,
      irena({ type: "MoveHit", to: "rafael", meta: { n: 1 } }),
      { ...together(irena(hit(1, "lethal")), irena(hit(1, "lethal", { meta }))), meta: { n: 2 } },
      { type: "StartNight", meta: { n: 3 } },
      { type: "UndoLatest" },
    );
    expect(await metas(ledger)).toEqual([meta, { n: 1 }, { n: 1 }, { n: 2 }, meta, { n: 3 }, null]);
  });

  it("is hidden from a player, in the audit and in the feed", async () => {
    const meta = { secret: "Rafael waits" };
    const ledger = await madrid(irena(hit(1, "lethal", { meta })), { type: "StartNight", meta });
    const seen = async (reader) => {
      const messages = [];
      for await (const message of await reader.feed("madrid", { after: MADRID.length })) {
        if (messages.push(message) === 3) break;
      }
      return JSON.stringify([messages, await reader.replay("madrid")]);
    };
    expect(await seen(ledger.as(PLAYER))).not.toContain("secret");
    expect(JSON.parse(await seen(ledger))[0][1]).toMatchObject({ type: "chronicle", meta });
  });

  it("is as it was when sent, and is part of what a retry must repeat", async () => {
    const ledger = await madrid();
    const mine = { dice: [1] };
    const sent = send(ledger, irena(hit(1, "lethal", { id: "a", meta: mine })));
    mine.dice.push(2);
    await sent;
    expect(await metas(ledger)).toEqual([{ dice: [1] }]);
    expect(await send(ledger, irena(hit(1, "lethal", { id: "a", meta: mine })))).toMatchObject({ code: "id-reused" });
  });

  it("is refused unless it is JSON within its limits", async () => {
    const ledger = await madrid();
    const loop = {};
    loop.loop = loop;
    const sized = (bytes) => ({ a: "é".repeat((bytes - 8) / 2) });
    for (const meta of [sized(2050), loop, [1], "x", { at: new Date() }, { n: NaN }, { n: 1n }, { half: "\ud800" }]) {
      expect((await send(ledger, irena(hit(1, "lethal", { meta })))).detail).toContain("at most 2048 bytes");
    }
    expect(await send(ledger, irena(hit(1, "lethal", { meta: sized(2048) })))).toMatchObject({ ok: true });
  });
});

it("finds a command's entries by its id and by its action, and no NPC's for a player", async () => {
  const ledger = await madrid(irena(hit(1, "lethal", { id: "shot" })));
  const { action } = await play(ledger, { ...together(irena(hit(1, "lethal")), rafael(hit(1, "lethal"))), id: "fire" });
  const found = async (reader, filter) =>
    (await reader.audit("madrid", filter)).rows.map((row) => `${row.character}#${row.entry}`);
  expect(await found(ledger, { id: "shot" })).toEqual(["irena#2"]);
  expect(await found(ledger, { action: "irena#2" })).toEqual(["irena#2"]);
  expect(await found(ledger, { id: "fire" })).toEqual(["irena#3", "rafael#2"]);
  expect(await found(ledger, { action, order: "desc" })).toEqual(["rafael#2", "irena#3"]);
  expect(await found(ledger.as(PLAYER), { action })).toEqual(["irena#3"]);
  expect(await found(ledger, { action: "nonsense" })).toEqual([]);
});

it("gives a refusal's figures, and its place in a group", async () => {
  const ledger = await madrid();
  const [once, figures] = [irena(spend(1, { turn: "1" })), { points: 1, spent: 1, limit: 1 }];
  expect(await send(ledger, together(once, once))).toMatchObject({ code: "turn-limit", figures, place: 2 });
  expect(await send(ledger, together(once, { ...once, character: "nobody" }))).toMatchObject({ place: 2 });
  expect(await send(ledger.as(PLAYER), together(irena(spend(1, { override: "x" }))))).toMatchObject({ place: 1 });
  await play(ledger, once);
  expect(await send(ledger, once)).toEqual({ ok: false, code: "turn-limit", detail: expect.any(String), figures });
});
