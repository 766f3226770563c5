import { describe, expect, it } from "vitest";
import { change, feed, hit } from "../domain/vocabulary.ts";
import { on, play } from "../support/ledger.ts";
import { eventually } from "../support/receiver.ts";
import { stores } from "../support/stores.ts";
import { atTheTable } from "./table.ts";

const lethal = (levels, more = {}) => ({ levels, type: "lethal", ...more });

describe.each(stores)("on $name", (store) => {
  it("plays Rafael and Irena's fight between three people, and witnesses the seal", async () => {
    const { ledger, sara, ana, luis, inChannel, sheet } = await atTheTable((await store.create()).options());
    expect((await sara.types("turn")).content).toBe("**Turn 1**");
    expect(await ana.types("spend", { points: 1, purpose: "Celerity" })).toMatchObject({ isPrivate: false });

    const shot = await sara.types("hit", lethal(2, { character: "ire", attacker: "Rafael", source: "pistol" }), 2);
    expect(shot).toMatchObject([
      { isPrivate: true, content: expect.stringContaining("from Rafael") },
      {
        isPrivate: false,
        content: "**Irena** #3: took 2 lethal (pistol)\n`[X][X][ ][ ][ ][ ][ ]` Hurt, penalty -1; blood 9/10",
        buttons: { Undo: expect.any(String) },
      },
    ]);
    const clawed = await sara.types("hit", { levels: 3, type: "aggravated", character: "rafael" });
    expect(clawed).toMatchObject({ isPrivate: true, content: expect.stringContaining("`[*][*][*][ ][ ][ ][ ]`") });
    expect((await luis.types("hit", { levels: 1, type: "bashing" })).content).toBe(
      "**Tomás** #2: recibe 1 contundente\n`[/][ ][ ][ ][ ][ ][ ]` Magullado, penalización 0; sangre 10/10",
    );
    await sara.types("turn");
    expect((await ana.types("heal")).content).toContain("`[X][ ][ ][ ][ ][ ][ ]` Bruised, penalty 0; blood 8/10");
    expect((await ana.types("status", { status: "frenzy" })).content).toMatch(
      /blood 8\/10; frenzy|frenzy; blood 8\/10/,
    );
    await sara.types("feed", { points: 2, character: "irena", from: "rafael" }, 2);
    expect([(await sheet("irena")).blood.current, (await sheet("rafael")).blood.current]).toEqual([10, 8]);
    await sara.types("night");

    const [npcs, everyone] = await sara.types("table", {}, 2);
    expect([npcs.isPrivate, npcs.content]).toEqual([true, expect.stringContaining("Rafael")]);
    expect((await ana.types("table")).content).toBe(everyone.content);
    expect((await sara.types("sheet", { character: "rafael" })).isPrivate).toBe(true);
    expect((await sara.types("log", { character: "rafael" })).isPrivate).toBe(true);
    expect((await sara.types("log", { count: 50 })).content).toContain("**Irena** #2: spent 1 blood on Celerity");

    const [looseEnds, sealed] = await sara.types("session end", {}, 2);
    const [{ seal }] = await ledger.sessions("madrid");
    expect([looseEnds.content, sealed.content]).toEqual(["**Irena**: frenzy", expect.stringContaining(seal)]);
    const recap = (await ledger.recap("madrid")).trimEnd();
    await eventually(() => expect(inChannel()).toContain(recap));
    expect((await ana.types("recap")).content).toBe(recap);
    expect((await sara.types("session start", { title: "Dawn" })).content).toBe("**Session 2 started (Dawn)**");

    expect(inChannel()).not.toMatch(/rafael/i);
    const { rows } = await ledger.audit("madrid", { command: "ApplyDamage" });
    expect(rows.map(({ actor }) => actor)).toEqual(["Sara (Discord)", "Sara (Discord)", "Luis (Discord)"]);
    expect((await ledger.verify({ seal })).ok).toBe(true);
  });
});

it("brings an overflow with its previews, which only the Storyteller can rule on, and only as previewed", async () => {
  const { ledger, sara, ana, sheet } = await atTheTable();
  const overflow = await ana.types("hit", lethal(9));
  expect(overflow.content).toContain("**Case 2 is open: 2 lethal past the last box.**");
  expect(overflow.content).toContain("- torpor: `XXXXXXX` Incapacitated, in torpor");
  expect(await ana.presses(overflow, "#2 dismiss")).toMatchObject({
    isPrivate: true,
    content: expect.stringContaining("Storyteller"),
  });

  await play(ledger, ...on("irena", feed(1)));
  const afresh = await sara.presses(overflow, "#2 torpor");
  expect([afresh.isPrivate, (await sheet("irena")).condition]).toEqual([true, "active"]);
  const ruling = await sara.presses(afresh, "#2 torpor");
  expect([ruling.isPrivate, (await sheet("irena")).condition]).toEqual([false, "torpor"]);
  expect((await sara.presses(afresh, "#2 death")).buttons).toEqual({});

  const undone = await sara.presses(ruling, "Undo");
  expect(await sheet("irena")).toMatchObject({ condition: "active", openCases: [{ case: 2 }] });
  expect(Object.keys(undone.buttons)).toEqual(Object.keys(afresh.buttons));
});

it("binds Undo to its own action, so that a stale button takes back nothing else", async () => {
  const { sara, ana, luis, sheet } = await atTheTable();
  const levels = async () => (await sheet("irena")).track.lethal;
  const [first, second] = [await ana.types("hit", lethal(1)), await ana.types("hit", lethal(2))];
  expect((await ana.presses(first, "Undo")).isPrivate).toBe(true);
  expect((await luis.presses(second, "Undo")).isPrivate).toBe(true);
  const stale = await sara.presses(first, "Undo");
  expect([stale.isPrivate, await levels()]).toEqual([true, 3]);

  expect((await ana.presses(second, "Undo")).content).toContain("**Irena** #4: took back #3: took 2 lethal\n`[X][ ]");
  expect(await sara.presses(second, "Undo")).toMatchObject({ isPrivate: true, buttons: {} });
  expect(await levels()).toBe(1);
  await sara.presses(stale, "Take back that entry alone");
  expect(await levels()).toBe(0);
});

it("undoes a whole night for the Storyteller, and a player's own latest entry for them", async () => {
  const { sara, ana, luis, sheet } = await atTheTable();
  const pools = async () => [(await sheet("irena")).blood.current, (await sheet("tomas")).blood.current];
  const night = await sara.types("night", { nights: 2 });
  expect((await ana.presses(night, "Undo")).isPrivate).toBe(true);
  expect(await pools()).toEqual([8, 8]);
  await sara.presses(night, "Undo");
  await ana.types("spend", { points: 1, purpose: "Celerity" });
  await luis.types("spend", { points: 1, purpose: "Potencia" });
  await ana.types("undo");
  expect(await pools()).toEqual([10, 9]);
  await sara.types("undo");
  expect(await pools()).toEqual([10, 10]);
});

it("refuses in private, with the ways out that this person may take, and records once however many are pressed", async () => {
  const { sara, ana, sheet } = await atTheTable();
  await ana.types("hit", lethal(2));
  const tooMuch = await ana.types("heal", { points: 2 });
  expect([tooMuch.isPrivate, Object.keys(tooMuch.buttons)]).toEqual([true, ["It is out of combat"]]);
  expect((await ana.presses(tooMuch, "It is out of combat")).isPrivate).toBe(false);

  const overLimit = await sara.types("spend", { points: 3, purpose: "Celerity", character: "irena" });
  await sara.presses(overLimit, "Allow it");
  await sara.presses(overLimit, "Allow it", 2);
  expect((await sara.presses(overLimit, "It is out of combat")).isPrivate).toBe(true);
  expect((await sheet("irena")).blood.current).toBe(5);

  await ana.types("hit", lethal(1));
  await ana.presses(await ana.types("heal", { points: 3 }), "Heal 1");
  expect(await sheet("irena")).toMatchObject({ track: { lethal: 0 }, blood: { current: 4 } });
  expect((await sara.types("hit", lethal(1))).content).toContain("Say whose");
  expect((await ana.types("hit", lethal(1, { character: "tomas" }))).content).toContain("not one of your characters");
});

it("offers a player no NPC, and answers for one as for a name that nobody has", async () => {
  const { ledger, sara, ana } = await atTheTable();
  const names = async (...asked) => (await Promise.all(asked)).map((choices) => choices.map(({ name }) => name));
  await play(ledger, ...on("rafael", { type: "SpendBlood", points: 1, purpose: "Obtenebration" }));
  await ana.types("spend", { points: 1, purpose: "Celerity" });
  expect(
    await names(
      ana.isOffered("hit", "character"),
      ana.isOffered("sheet", "character"),
      ana.isOffered("hit", "attacker", "R"),
      ana.isOffered("spend", "purpose"),
      ana.isOffered("status", "status"),
      sara.isOffered("hit", "character", "r"),
      sara.isOffered("seat", "plays", "TOMA"),
    ),
  ).toEqual([
    ["Irena"],
    ["Irena", "Tomás"],
    ["Irena"],
    ["Celerity"],
    ["frenzy", "staked"],
    ["Rafael", "Irena"],
    ["Tomás"],
  ]);
  const [npc, nobody] = [
    await ana.types("sheet", { character: "Rafael" }),
    await ana.types("sheet", { character: "Samuel" }),
  ];
  expect(npc.content.replace("Rafael", "Samuel")).toBe(nobody.content);
});

it("keeps quiet about a player's character who has become an NPC, whatever button is pressed", async () => {
  const { ledger, sara, luis } = await atTheTable();
  const blow = await luis.types("hit", lethal(1));
  await play(ledger, ...on("tomas", change({ npc: true })));
  expect((await luis.presses(blow, "Deshacer")).isPrivate).toBe(true);
  const undone = await sara.presses(await sara.presses(blow, "Deshacer"), "Take back that entry alone");
  expect(undone).toMatchObject({ isPrivate: true, content: expect.stringContaining("took back #2") });
});

it("leaves users' text as text, and keeps long names and long answers within Discord's limits", async () => {
  const { ledger, sara, ana } = await atTheTable();
  const { content } = await ana.types(
    "hit",
    lethal(1, { source: "@everyone <@1> ||x|| `a` **b** [c](http://d.example)\n# e" }),
  );
  expect(content.split("\n")[0]).toBe(
    "**Irena** #2: took 1 lethal (@\u200beveryone \\<@\u200b1\\> \\|\\|x\\|\\| \\`a\\` \\*\\*b\\*\\* \\[c\\](http:\u200b//d.example) # e)",
  );

  const nameOf = (nth) => `${nth} ${"x".repeat(110)}`;
  const commands = Array.from({ length: 30 }, (_, nth) => ({ type: "RegisterCharacter", name: nameOf(nth + 10) }));
  await play(ledger, { type: "RecordTogether", commands }, ...on(nameOf(10), hit(8, "lethal")));
  const offered = await sara.isOffered("hit", "character", "xx");
  expect(offered).toHaveLength(25);
  await sara.presses(await sara.types("sheet", { character: offered[0].value }), "#2 dismiss");
  const parts = await ana.types("table", {}, 3);
  expect(parts.flatMap((part) => part.content.split("\n"))).toHaveLength(32);
});
