import { describe, expect, it } from "vitest";
import { change, correct, feed, heal, hit, ignorePain, inTurn, rule, spend } from "../domain/vocabulary.ts";
import { on, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { drawn, everyRow, repeatOf } from "./reading.ts";
import { madridOn, register, send } from "./setting.ts";

describe.each(stores)("the worked examples on $name", (store) => {
  /** Plays on a fresh vampire. Each sheet that is answered must also be the one read back. */
  const fresh = async (fields = {}) => {
    const { ledger, restart } = await madridOn(store, register("Lucita", fields));
    const read = () => ledger.sheet("madrid", "lucita");
    const after = async (...commands) => {
      const { sheet } = await play(ledger, ...on("lucita", ...commands));
      expect(await read()).toEqual(sheet);
      return sheet;
    };
    const attempt = (command) => send(ledger, { character: "lucita", ...command });
    const audit = () => everyRow(ledger, "audit", { character: "lucita" });
    return { ledger, restart, read, after, attempt, audit };
  };

  it("takes Rafael's shot at Irena from the worksheet to the sheet", async () => {
    const { ledger } = await madridOn(store);
    const rolled = { damage: "lethal", weaponDice: 4, attack: 2, defence: 1, damageRolled: 3, soak: 2 };
    const { levels, command } = await ledger.exchange({ chronicle: "madrid", character: "Irena", ...rolled });
    expect(levels).toBe(1);
    const { sheet } = await play(ledger, command);
    expect(sheet).toMatchObject({ entry: 2, level: "bruised", penalty: 0, blood: { current: 10 }, openCases: [] });
    expect(sheet.track.boxes[0]).toEqual({ level: "bruised", penalty: 0, damage: "lethal", entry: 2 });
  });

  it.each([
    [1, "B"],
    [3, "BBB"],
  ])("records %i bashing as entered", async (levels, track) => {
    expect(drawn(await (await fresh()).after(hit(levels, "bashing")))).toBe(track);
  });

  it("packs the worst damage at the top", async () => {
    const sheet = await (await fresh()).after(hit(2, "bashing"), hit(1, "lethal"), hit(1, "aggravated"));
    expect([drawn(sheet), sheet.level, sheet.penalty]).toEqual(["ALBB", "wounded", -2]);
  });

  it("heals bashing, then lethal", async () => {
    const sheet = await (await fresh()).after(hit(1, "bashing"), hit(2, "lethal"), heal(1), heal(1));
    expect([drawn(sheet), sheet.blood.current]).toEqual(["L", 8]);
  });

  it("heals no aggravated damage with blood", async () => {
    const { after, attempt, read } = await fresh();
    await after(hit(2, "aggravated"));
    expect((await attempt(heal(1))).code).toBe("nothing-to-heal");
    expect((await read()).blood.current).toBe(10);
  });

  it("incapacitates at seven levels, and does no more", async () => {
    expect(await (await fresh()).after(hit(7, "lethal"))).toMatchObject({
      level: "incapacitated",
      penalty: null,
      canAct: false,
      openCases: [],
      condition: "active",
      blood: { current: 10 },
    });
  });

  it("returns the excess to the Storyteller", async () => {
    expect(await (await fresh()).after(hit(6, "lethal"), hit(3, "lethal"))).toMatchObject({
      track: { lethal: 7 },
      openCases: [{ case: 3, damage: "lethal", levels: 2 }],
      condition: "active",
    });
  });

  it("upgrades only on a ruling", async () => {
    const { after } = await fresh();
    const before = await after(hit(7, "bashing"), hit(2, "aggravated"));
    expect(before).toMatchObject({ track: { bashing: 7 }, openCases: [{ damage: "aggravated", levels: 2 }] });
    expect(drawn(await after(rule(3, "upgrade")))).toBe("AABBBBB");
  });

  it("heals all or nothing", async () => {
    const { after, attempt, read } = await fresh({ generation: 8, blood: 1 });
    const before = await after(hit(3, "lethal"));
    expect((await attempt(heal(2))).code).toBe("not-enough-blood");
    expect(await read()).toEqual(before);
  });

  it("adds up one turn's spends", async () => {
    const { after, attempt } = await fresh({ generation: 9 });
    await after(hit(1, "lethal"), spend(1, inTurn("3")), heal(1, inTurn("3")));
    expect((await attempt(spend(1, inTurn("3")))).code).toBe("turn-limit");
  });

  it("lengthens a track on request", async () => {
    const sheet = await (await fresh({ boxes: { bruised: 4 } })).after(hit(9, "lethal"));
    expect(sheet).toMatchObject({ level: "crippled", penalty: -5, openCases: [] });
  });

  it("keeps a thin-blooded reserve for waking", async () => {
    const { ledger, after, attempt, read } = await fresh({ generation: 14, blood: 2 });
    await after(hit(1, "lethal"));
    expect((await attempt(heal(1))).code).toBe("not-enough-blood");
    await play(ledger, { type: "StartNight" });
    expect((await read()).blood.current).toBe(1);
  });

  it("changes a generation from now on", async () => {
    const { ledger, after, audit } = await fresh();
    const then = await after(hit(1, "lethal"));
    const earlier = await audit();
    expect((await after(change({ generation: 8 }))).blood).toEqual({ current: 10, max: 15, perTurn: 3, reserve: 0 });
    expect((await audit()).slice(0, -1)).toEqual(earlier);
    expect(await ledger.sheet("madrid", "lucita", { at: "lucita#2" })).toEqual(then);
  });

  it("keeps an empty pool empty across a restart", async () => {
    const { after, restart } = await fresh({ blood: 1 });
    await after(spend(1));
    const again = await restart();
    expect((await again.sheet("madrid", "lucita")).blood.current).toBe(0);
    expect((await send(again, { character: "lucita", ...spend(1) })).code).toBe("not-enough-blood");
  });

  it("ignores pain", async () => {
    const sheet = await (await fresh()).after(hit(4, "lethal"), ignorePain(true));
    expect(sheet).toMatchObject({ penalty: -2, effectivePenalty: 0 });
  });

  it("records once a hit sent twice with one id", async () => {
    const { attempt, audit } = await fresh();
    const first = await attempt(hit(1, "lethal", { id: "once" }));
    expect(await attempt(hit(1, "lethal", { id: "once" }))).toStrictEqual(repeatOf(first));
    expect(await audit()).toHaveLength(2);
  });

  it("shows both a slip and its correction", async () => {
    const { after, audit } = await fresh();
    expect(drawn(await after(hit(3, "bashing"), correct(2, hit(1, "bashing"))))).toBe("B");
    expect((await audit()).slice(1)).toMatchObject([
      { type: "ApplyDamage", revertedBy: 3, after: { bashing: 3 } },
      { type: "CorrectEntry", reverts: 2, after: { bashing: 1 } },
    ]);
  });

  it("judges a correction by its net change", async () => {
    const sheet = await (await fresh()).after(hit(3, "lethal"), heal(1), feed(1), correct(2, hit(2, "lethal")));
    expect([drawn(sheet), sheet.blood.current]).toEqual(["L", 10]);
  });

  it("applies a case to the boxes that a correction freed", async () => {
    const { after } = await fresh();
    const sheet = await after(hit(5, "lethal"), hit(4, "lethal"), correct(2, hit(2, "lethal")), rule(3, "apply"));
    expect([drawn(sheet), sheet.openCases]).toEqual(["LLLLLL", []]);
  });
});
