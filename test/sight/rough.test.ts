import { expect, it } from "vitest";
import { atTheTable } from "../discord/table.ts";
import { become, change, feed, give, hit, revert, spend, status } from "../domain/vocabulary.ts";
import { irena, madrid, register, send } from "../ledger/setting.ts";
import { serving } from "../support/http.ts";
import { on, play } from "../support/ledger.ts";
import { foundIn, fromMirror, fromRoutes, fromStreams } from "./sweep.ts";

const ANA = { name: "Ana", role: "player", chronicle: "madrid", characters: ["irena"] };
const rafael = (command) => ({ character: "rafael", ...command });
const PRIVATE = { type: "SetHouseRules", privateSheets: true };

it("shows a seen NPC by name and rough health, and wakes the feed only when that changes", async () => {
  const { ledger } = await madrid();
  const ana = ledger.as(ANA);
  const [looks, wakings] = [[], []];
  const undo = { type: "UndoLatest" };
  const steps = [
    ...on("rafael", hit(1, "bashing"), revert(), change({ seen: true }), spend(1), hit(1, "lethal"), hit(2, "lethal")),
    ...on("rafael", hit(1, "lethal"), status("staked")),
    undo,
    ...on("rafael", become("torpor"), change({ seen: false })),
    undo,
    rafael(change({ retired: true })),
  ];
  for (const command of steps) {
    const { checkpoint } = await new Promise(
      (resolve) => void ana.subscribe("s", resolve, { once: true, checkpoint: null, from: "now" }),
    );
    await play(ledger, command);
    const actions = [];
    await ana.subscribe("s", (batch) => actions.push(...batch.actions), { once: true, checkpoint });
    wakings.push(actions.some(({ refresh }) => refresh));
    looks.push((await ana.opponents("madrid"))[0]?.health);
  }
  const none = undefined;
  expect(looks).toEqual([
    none,
    none,
    "unhurt",
    "unhurt",
    "hurt",
    "hurt",
    "badly-hurt",
    "down",
    "badly-hurt",
    "down",
    none,
    "down",
    none,
  ]);
  expect(wakings).toEqual(looks.map((look, at) => look !== looks[at - 1]));
});

it("lets players read a seen NPC's name, and no former name, id or sheet", async () => {
  const masked = rafael(change({ name: "The Mask", seen: true }));
  const { ledger } = await madrid(
    masked,
    irena(hit(1, "lethal", { attacker: "The Mask", note: "it is Rafael" })),
    rafael(give(1, "irena")),
  );
  const { token } = await ledger.issueToken("madrid", { name: "Ana", role: "player", characters: ["irena"] });
  const ana = ledger.as(ANA);
  expect(await ana.opponents("madrid")).toEqual([{ name: "The Mask", npc: true, health: "unhurt" }]);
  expect(await ana.stats("madrid", "attackers")).toMatchObject([{ attacker: "The Mask", attackerCharacter: null }]);
  await expect(ana.sheet("madrid", "The Mask")).rejects.toMatchObject({ code: "not-found" });
  const got = {
    ...(await fromRoutes((await serving(ledger)).as(token), ["irena"])),
    ...(await fromStreams(ledger, ana)),
  };
  expect(foundIn(got, /rafael/i)).toEqual([]);
});

it("keeps each sheet to its player while sheets are private", async () => {
  const tomas = register("Tomás", { bloodMax: 777, blood: 776 });
  const { ledger } = await madrid(
    tomas,
    ...on("tomas", hit(4, "lethal", { source: "vrx" }), feed(1, { source: "vrx" }), spend(1)),
    PRIVATE,
  );
  await play(ledger, { type: "SetHouseRules", wakingBloodCost: 2 });
  const { token } = await ledger.issueToken("madrid", { name: "Ana", role: "player", characters: ["irena"] });
  const [ana, viewer] = [ledger.as(ANA), ledger.as({ name: "Screen", role: "viewer", chronicle: "madrid" })];
  expect(await ana.opponents("madrid")).toEqual([{ name: "Tomás", npc: false, health: "badly-hurt" }]);
  expect((await viewer.opponents("madrid")).map(({ name }) => name)).toEqual(["Irena", "Tomás"]);
  expect(await viewer.table("madrid")).toEqual([]);

  const gift = irena(give(2, "Tomás", { id: "gift" }));
  const answers = [await play(ana, gift), await play(ana, gift), await play(ana, { type: "UndoLatest", mine: true })];
  for (const { sheets, entries } of answers)
    expect([...sheets, ...entries].map(({ character }) => character)).toEqual(["irena", "irena"]);
  await play(ana, irena(give(1, "tomas")));
  await play(ledger, ...on("tomas", { type: "LoseBlood", points: 777, reason: "vrx" }));
  const refusal = await send(ana, irena(revert()));
  expect(refusal).toMatchObject({ ok: false, code: "forbidden" });

  const got = {
    ...(await fromRoutes((await serving(ledger)).as(token), ["irena", "tomas"])),
    ...(await fromStreams(ledger, ana)),
    ...(await fromMirror(ledger)),
    answers: JSON.stringify([answers, refusal]),
    recap: await ledger.recap("madrid"),
  };
  expect(foundIn(got, /vrx|(?<![\w.-])77[4-7](?![\w-])/)).toEqual([]);

  await play(ledger, { type: "SetHouseRules", privateSheets: false });
  expect(await ana.opponents("madrid")).toEqual([]);
  expect(await ana.table("madrid")).toHaveLength(2);
});

it("tells a Discord channel only rough health while sheets are private", async () => {
  const { ledger, ana, inChannel } = await atTheTable();
  await play(ledger, PRIVATE, rafael(change({ seen: true })));
  const before = inChannel();
  expect(await ana.types("hit", { levels: 1, type: "bashing" })).toMatchObject({ isPrivate: true });
  expect(await ana.types("sheet")).toMatchObject({ isPrivate: true });
  await ana.types("table", {}, 2);
  expect(inChannel().slice(before.length).trim()).toBe("**Irena** hurt\n**Rafael** unhurt\n**Tomás** unhurt");
});
