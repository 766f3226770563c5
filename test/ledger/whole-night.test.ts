import { describe, expect, it, vi } from "vitest";
import { LIMITS } from "../../domain/limits.ts";
import {
  become,
  change,
  correct,
  heal,
  hit,
  lose,
  regain,
  revert,
  rule,
  spend,
  status,
  strive,
} from "../domain/vocabulary.ts";
import { MADRID, on, open, play } from "../support/ledger.ts";
import { NIGHT, REDO, together, UNDO } from "./acting.ts";
import { logOf } from "./reading.ts";
import { irena, madrid, register, send, setClock } from "./setting.ts";

const table = async (...commands) => {
  const ledger = await open({ memory: true });
  await play(
    ledger,
    ...MADRID,
    ...commands.map((each) =>
      each.type.match(/Night|Turn|Latest|Register|Session|Rules|Together/) ? each : irena(each),
    ),
  );
  return ledger;
};

const turn = (number) => ({ type: "SetTurn", turn: number });
const HUNT = { ...NIGHT, nights: 30, hunting: true };
const RATED = change({ willpower: 5 });
const SPILL = [change({ generation: 8 }), { type: "GainBlood", points: 5 }, change({ generation: 10, spill: true })];

it.each([
  ["staked, then a night", [status("Estacado"), NIGHT], { canAct: false, statuses: ["staked"], blood: { current: 9 } }],
  ["in frenzy", [hit(4, "lethal"), status("frenesí")], { penalty: -2, effectivePenalty: 0 }],
  ["incapacitated in frenzy", [hit(7, "lethal"), status("frenzy")], { effectivePenalty: null, canAct: false }],
  [
    "a status in another case",
    [status("Blind"), status("blind"), status("Bound"), status("BOUND", false)],
    { statuses: ["Blind"] },
  ],
  ["a status off, undone", [status("Blind"), status("blind", false), UNDO], { statuses: ["Blind"] }],
  ["30 nights, hunting", [HUNT], { blood: { current: 10 } }],
  ["a hunt, undone", [lose(2), HUNT, UNDO], { blood: { current: 8 } }],
  ["a spill", SPILL, { blood: { current: 13, max: 13 } }],
  ["a spill, undone", [...SPILL, UNDO], { blood: { current: 15, max: 15 } }],
  ["a spill, redone", [...SPILL, UNDO, REDO], { blood: { current: 13, max: 13 } }],
  [
    "an override on the reserve",
    [change({ generation: 15 }), spend(8, { override: "all in" })],
    { blood: { current: 2 } },
  ],
  ["no bruised or hurt box", [change({ boxes: { bruised: 0, hurt: 0 } }), hit(2, "lethal")], { level: "wounded" }],
  ["Willpower spent and regained", [RATED, strive(3), regain(9)], { willpower: { current: 5, max: 5 } }],
  ["a regain, undone", [RATED, strive(3), regain(9), UNDO], { willpower: { current: 2 } }],
  ["a spend corrected", [RATED, strive(5), correct(3, strive(4))], { willpower: { current: 1 } }],
  ["a new dot", [RATED, strive(3), change({ willpower: 6 })], { willpower: { current: 3, max: 6 } }],
  ["a lower rating, undone", [RATED, strive(1), change({ willpower: 2 }), UNDO], { willpower: { current: 4, max: 5 } }],
  ["a rating, undone", [RATED, UNDO], { willpower: null }],
  ["a rating, redone and undone", [RATED, UNDO, REDO, UNDO], { willpower: null }],
  [
    "a rating removed, undone",
    [RATED, strive(1), change({ willpower: null }), UNDO],
    { willpower: { current: 4, max: 5 } },
  ],
])("after %s", async (_, commands, sheet) => {
  const ledger = await table(...commands);
  expect(await ledger.sheet("madrid", "irena")).toMatchObject(sheet);
  expect((await ledger.table("madrid", { mended: true }))[0]).toMatchObject(sheet);
});

it("lists statuses, and a retired character's case, when the session ends", async () => {
  const ledger = await table(status("frenzy"));
  const retired = await play(ledger, ...on("rafael", hit(8, "lethal"), change({ retired: true })));
  expect(retired.notices).toMatchObject([{ code: "case-open" }]);
  const ended = await play(ledger, { type: "EndSession" });
  expect(ended).toMatchObject({
    statuses: [{ character: "irena", status: "frenzy" }],
    openCases: [{ character: "rafael" }],
  });
});

it("leaves pulling a stake to the Storyteller", async () => {
  const player = (await table(status("staked"))).as({
    name: "Ana",
    role: "player",
    chronicle: "madrid",
    characters: ["irena"],
  });
  expect((await send(player, irena(status("Estacada", false)))).code).toBe("forbidden");
});

it("refuses a case beyond the limit, by a hit or by a ruling taken back", async () => {
  const hundred = together(...Array(100).fill(irena(hit(1, "lethal"))));
  const ledger = await table(hit(7, "lethal"), ...Array(LIMITS.openCases / 100).fill(hundred));
  const refusal = { code: "not-allowed", detail: expect.stringContaining("Rule on some first") };
  expect(await send(ledger, irena(hit(1, "lethal")))).toMatchObject(refusal);
  const { sheet } = await play(ledger, irena(rule(3, "dismiss")), irena(hit(1, "lethal")));
  expect(await send(ledger, irena(revert(sheet.entry - 1)))).toMatchObject(refusal);
});

describe("the turn marker", () => {
  it("is on the chronicle and in the feed, outlasts an undo, and ends with the session", async () => {
    const ledger = await table(hit(1, "lethal"), turn(3), UNDO);
    expect(await ledger.chronicles()).toMatchObject([{ turn: 3 }]);
    expect((await ledger.sheet("madrid", "irena")).level).toBeNull();
    await play(ledger, { type: "EndSession" });
    const turns = [];
    for await (const message of await ledger.feed("madrid", { after: 0 })) {
      if (message.type === "chronicle" && turns.push(message.turn) === 4) break;
    }
    expect(turns).toEqual([null, null, 3, null]);
  });

  it("makes turn 1 of the next fight a new turn", async () => {
    const ledger = await table(turn(1), spend(1, { turn: "1" }), turn(2));
    const again = irena(spend(1, { turn: "1" }));
    expect((await send(ledger, again)).code).toBe("turn-limit");
    await play(ledger, turn(1), again);
    expect((await send(ledger, again)).code).toBe("turn-limit");
  });
});

describe("notices", () => {
  const as = (ledger, name) => ledger.as({ name, role: "storyteller", chronicle: "madrid" });
  const told = async (ledger, command) =>
    (await play(ledger, command)).notices?.map(({ code, detail }) => `${code}: ${detail}`);

  it("tell of another actor's like hit for a minute, after a restart too", async () => {
    setClock("2026-03-01T21:00:00Z");
    const { ledger, restart } = await madrid(irena(hit(2, "lethal")));
    expect(await told(ledger, irena(hit(2, "lethal")))).toBeUndefined();
    expect(await told(as(ledger, "Ana"), irena(hit(2, "bashing")))).toBeUndefined();
    expect(await told(as(ledger, "Ana"), irena(hit(2, "lethal")))).toEqual([
      expect.stringMatching(/^possible-duplicate: owner .* #3/),
    ]);
    const again = await restart();
    expect(await told(again, irena(hit(2, "bashing")))).toEqual([
      expect.stringMatching(/^possible-duplicate: Ana .* #4/),
    ]);
    setClock("2026-03-01T21:01:01Z");
    expect(await told(as(again, "Ben"), irena(hit(2, "lethal")))).toBeUndefined();
  });

  it("cost no read of a character's stream while the hits differ", async () => {
    const ledger = await table(hit(1, "lethal"));
    const reads = vi.spyOn(logOf(ledger), "readStream");
    const ofIrena = () => reads.mock.calls.filter(([stream]) => stream.endsWith("/irena")).length;
    await play(as(ledger, "Ana"), irena(hit(2, "lethal")), irena(hit(1, "bashing")));
    expect(ofIrena()).toBe(0);
    await play(as(ledger, "Ana"), irena(hit(1, "lethal")));
    expect(ofIrena()).toBeGreaterThan(0);
  });

  it("take no hit that was undone for a duplicate", async () => {
    expect(await told(as(await table(hit(2, "lethal"), UNDO), "Ana"), irena(hit(2, "lethal")))).toBeUndefined();
  });

  it("name the later overflow and ruling that a mend undercuts", async () => {
    const ledger = await table(hit(5, "bashing"), hit(3, "lethal"), rule(3, "torpor"));
    expect(await told(ledger, irena(correct(2, hit(5, "lethal"))))).toBeUndefined();
    expect(await told(ledger, irena(correct(5, hit(2, "bashing"))))).toEqual([
      expect.stringMatching(/^affects-later: .*overflow in #3 .*ruling in #4/),
    ]);
  });

  it("name an overflow once, however many of a group's mends undercut it", async () => {
    const ledger = await table(hit(3, "bashing"), hit(3, "bashing"), hit(3, "lethal"));
    const group = { type: "RecordTogether", commands: [irena(revert(2)), irena(revert(3))] };
    expect(await told(ledger, group)).toEqual([expect.stringMatching(/^affects-later: .*overflow in #4/)]);
  });

  it("name the other hit whose box a mend clears", async () => {
    const ledger = await table(hit(1, "lethal"), heal(1), hit(2, "lethal"));
    expect(await told(ledger, irena(revert(2)))).toEqual([expect.stringMatching(/^affects-later: .*boxes of #4/)]);
  });

  it("warn of a shared name", async () => {
    expect(await told(await table(), irena(change({ name: "rafael" })))).toEqual([
      expect.stringMatching(/^same-name: .*irena.*rafael/),
    ]);
  });
});

describe("a name that a rename has freed", () => {
  it("gets an id of its own, and means its new bearer, while the old id stays", async () => {
    const ledger = await table(change({ name: "Vale" }));
    expect(await play(ledger, register("Irena"))).toMatchObject({
      sheet: { character: "irena-2" },
      notices: [{ code: "other-id" }],
    });
    expect((await send(ledger, register("Irena"))).code).toBe("already-exists");
    const struck = async (character) => (await play(ledger, { character, ...become("active") })).sheet.character;
    expect([await struck("Irena"), await struck("irena"), await struck("Vale")]).toEqual(["irena-2", "irena", "irena"]);
  });

  it("is not registered again by a late retry", async () => {
    const ana = register("Ana", { id: "joins" });
    const ledger = await table(ana);
    const again = await play(ledger, { character: "ana", ...change({ name: "Bea" }) }, ana);
    expect(again).toMatchObject({ sheet: { character: "ana" }, notices: [{ code: "repeated" }] });
  });
});

describe("the chronicle's own entries", () => {
  const RULES = { type: "SetHouseRules", aggravatedBloodCost: 1, note: "Gentler" };
  const story = () =>
    table(hit(1, "lethal"), RULES, { ...NIGHT, except: ["rafael"] }, UNDO, turn(1), correct(2, hit(2, "lethal")));

  it("are in the recap, but for a night that was undone", async () => {
    const recap = await (
      await table(RULES, HUNT, NIGHT, UNDO, turn(1), status("frenzy"), change({ name: "Rafael" }))
    ).recap("madrid", { npcs: true });
    expect(recap).toMatch(
      /house rules\n\n- \*\*owner\*\*: House rules: 1 .*before: 5 and 1.*\n- .*30 nights passed in hunting.*\n\n/,
    );
    expect(recap).toMatch(/Statuses\n\n- \*\*Rafael .*irena.*: status on: frenzy/);
  });

  it("come only when asked for, with who, before and after", async () => {
    const ledger = await story();
    expect(await ledger.audit("madrid")).not.toHaveProperty("chronicleEntries");
    expect((await ledger.replay("madrid", { chronicleEntries: true })).chronicleEntries).toMatchObject([
      { type: "CreateChronicle", before: null },
      { type: "StartSession", before: { session: null }, after: { session: 1 } },
      {
        actor: "owner",
        note: "Gentler",
        before: { houseRules: { aggravatedBloodCost: 5 } },
        after: { houseRules: { aggravatedBloodCost: 1 } },
      },
      { type: "StartNight", undone: true },
      { type: "SetTurn", after: { turn: 1 } },
    ]);
    const found = async (filter) =>
      (await ledger.audit("madrid", { chronicleEntries: true, ...filter })).chronicleEntries.length;
    expect([
      await found({ text: "gentler" }),
      await found({ character: "irena" }),
      await found({ command: "SetTurn" }),
    ]).toEqual([1, 0, 1]);
    const viewer = ledger.as({ name: "Screen", role: "viewer", chronicle: "madrid" });
    expect(JSON.stringify(await viewer.audit("madrid", { chronicleEntries: true }))).not.toContain("rafael");
  });

  it.each([{}, { order: "desc" }, { mended: true }, { mended: true, order: "desc" }])(
    "are paged without a gap or a repeat: %o",
    async (more) => {
      const ledger = await story();
      const read = async (limit) => {
        const seqs = { rows: [], chronicleEntries: [] };
        for (let cursor; cursor !== null;) {
          const page = await ledger.audit("madrid", { chronicleEntries: true, limit, cursor, ...more });
          expect(page.rows.length + page.chronicleEntries.length).toBeLessThanOrEqual(limit);
          for (const list in seqs) seqs[list].push(...page[list].map(({ seq }) => seq));
          cursor = page.next;
        }
        return seqs;
      };
      const whole = await read(100);
      expect(whole.chronicleEntries).toHaveLength(more.mended ? 4 : 5);
      for (const limit of [1, 2, 3]) expect(await read(limit)).toEqual(whole);
    },
  );
});
