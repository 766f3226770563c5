import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { become, hit } from "../domain/vocabulary.ts";
import { serving } from "../support/http.ts";
import { on, open, play } from "../support/ledger.ts";
import { esdbStores, stores } from "../support/stores.ts";
import { drawn, logOf, repeatOf } from "./reading.ts";
import { failAppends, irena, madridOn, register, send } from "./setting.ts";

const [UNDO, NIGHT] = [{ type: "UndoLatest" }, { type: "StartNight" }];
const MOVE = irena({ type: "MoveHit", to: "rafael" });

const tracks = async (ledger, chronicle = "madrid") => (await ledger.table(chronicle)).map(drawn);
const pools = async (ledger, chronicle = "madrid") =>
  (await ledger.table(chronicle)).filter(({ npc }) => !npc).map(({ blood }) => blood.current);
const unfinished = async (ledger) => (await ledger.verify()).unfinished.map(({ chronicle }) => chronicle);

describe.each(stores)("what format 1 left half done, on $name", (store) => {
  const restored = async () => {
    const ledger = await open((await store.create()).options());
    await ledger.restore(join(import.meta.dirname, "../fixtures/format-1/unfinished.jsonl"));
    return ledger;
  };
  const [lisboa, toledo] = ["lisboa", "toledo"].map((chronicle) => (command) => ({ ...command, chronicle }));

  it("is named by verify until it is finished, and is then undone whole", async () => {
    const ledger = await restored();
    expect(await unfinished(ledger)).toEqual(["madrid", "lisboa"]);
    const night = await play(ledger, { ...NIGHT, id: "again" });
    expect(night.entries.map(({ character }) => character)).toEqual(["ana"]);
    expect(await play(ledger, { ...NIGHT, id: "again" })).toEqual(repeatOf(night));
    await play(ledger, lisboa({ ...MOVE, entry: 2 }));
    expect([await pools(ledger), await tracks(ledger, "lisboa")]).toEqual([
      [9, 9],
      ["", "LL"],
    ]);
    expect(await unfinished(ledger)).toEqual([]);

    await play(ledger, UNDO, lisboa(UNDO));
    expect([await pools(ledger), await tracks(ledger, "lisboa")]).toEqual([
      [10, 10],
      ["LL", ""],
    ]);
    expect((await ledger.verify()).ok).toBe(true);
  });

  it("can be undone as it stands", async () => {
    const ledger = await restored();
    await play(ledger, lisboa(UNDO));
    expect(await tracks(ledger, "lisboa")).toEqual(["LL", ""]);
    expect(await unfinished(ledger)).toEqual(["madrid"]);
  });

  it("leaves its finished moves and nights to be undone whole", async () => {
    const ledger = await restored();
    expect((await play(ledger, toledo(UNDO))).sheets.map(drawn)).toEqual(["", "LL"]);
    let answer;
    do answer = await play(ledger, toledo(UNDO));
    while (answer.events[0].blood !== 1);
    expect(new Set(await pools(ledger, "toledo"))).toEqual(new Set([10]));
  });
});

describe.each(esdbStores)("an action that stops half-way on $name", (store) => {
  const cutOff = async () => {
    const setting = await madridOn(store, register("Ana"), irena(hit(2, "lethal")));
    failAppends(setting.ledger, ({ type }) => type === "DamageApplied");
    expect((await send(setting.ledger, MOVE)).code).toBe("outcome-unknown");
    return setting.another({ actor: "Marta" });
  };

  it("is named by verify, and finished by anyone's next command in its first sender's name", async () => {
    const other = await cutOff();
    expect(await unfinished(other)).toEqual(["madrid"]);
    await play(other, ...on("ana", hit(1, "bashing")));
    expect(await tracks(other)).toEqual(["", "LL", "B"]);
    expect((await other.audit("madrid", { character: "rafael", entry: 2 })).rows).toMatchObject([{ actor: "owner" }]);
    expect(await unfinished(other)).toEqual([]);
  });

  it("is finished by a server that starts", async () => {
    const other = await cutOff();
    await serving(other);
    await vi.waitFor(async () => expect(await tracks(other)).toEqual(["", "LL", ""]), { timeout: 20_000 });
  });

  it("is taken back if a command that was on its way kills the target, and leaves nothing to undo", async () => {
    const { ledger, another } = await madridOn(store, irena(hit(2, "lethal")));
    const [other, log] = [await another(), logOf(ledger)];
    const { append } = log;
    log.append = async (...given) => {
      log.append = append;
      await play(other, ...on("rafael", become("dead")));
      return append(...given);
    };
    expect((await send(ledger, MOVE)).code).toBe("character-dead");
    expect(await tracks(ledger)).toEqual(["LL", ""]);
    expect((await play(ledger, UNDO)).sheet).toMatchObject({ character: "rafael", condition: "active" });
    await play(ledger, UNDO);
    expect(await tracks(ledger)).toEqual(["", ""]);
    expect(await ledger.verify()).toMatchObject({ ok: true, unfinished: [] });
  });
});
