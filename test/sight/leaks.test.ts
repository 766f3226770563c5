import { expect, it } from "vitest";
import { atTheTable } from "../discord/table.ts";
import { change, correct, feed, heal, hit, rest, revert, spend, status } from "../domain/vocabulary.ts";
import { register, send } from "../ledger/setting.ts";
import { serving } from "../support/http.ts";
import { MADRID, on, open, play } from "../support/ledger.ts";
import { receiver } from "../support/receiver.ts";
import { MARK, plantEverywhere } from "./planted.ts";
import { foundIn, fromMirror, fromRoutes, fromStreams } from "./sweep.ts";

const SECRET = new RegExp(`quimby|${MARK}\\d+k`, "i");
const QUIMBY = register("Quimby", { npc: true });

const madrid = async () => {
  const ledger = await open();
  await play(ledger, ...MADRID);
  const { url, taken } = await receiver();
  await ledger.addWebhook("madrid", { url });
  await ledger.addWebhook("madrid", { url: `${url}/api/webhooks/1/a`, format: "discord", entries: true });
  return { ledger, taken };
};

/** Nothing secret reaches a player, a viewer, a webhook or the mirror, and every planted word reaches the Storyteller. */
const expectNoLeak = async ({ ledger, taken }, { words, characters }) => {
  await ledger.deliverWebhooks({ once: true });
  const server = await serving(ledger);
  const got = await fromMirror(ledger);
  for (const [role, more] of [["player", { characters }], ["viewer"]]) {
    const grant = await ledger.issueToken("madrid", { name: role, role, ...more });
    const reader = ledger.as(grant);
    const all = {
      ...(await fromRoutes(server.as(grant.token), role === "player" ? [...characters, "irena"] : [])),
      ...(await fromStreams(ledger, reader)),
    };
    for (const character of role === "player" ? characters : []) {
      for (const command of [hit(1, "bashing"), heal(1), spend(1, { spread: true }), spend(50), revert()]) {
        all[`${command.type} ${command.points} on ${character}`] = JSON.stringify(
          await send(reader, { character, ...command }, { dryRun: true }),
        );
      }
    }
    for (const [where, text] of Object.entries(all)) got[`${role} ${where}`] = text;
    for (const text of ["Quimby", MARK]) {
      const found = await reader.audit("madrid", { text, chronicleEntries: true });
      expect(found, `${role} searching for ${text}`).toEqual({ rows: [], next: null, chronicleEntries: [] });
    }
  }
  expect(taken.length).toBeGreaterThan(characters.length);
  got.webhooks = taken.map(({ raw }) => raw).join("\n");
  expect(foundIn(got, SECRET)).toEqual([]);

  const whole = JSON.stringify([
    await ledger.audit("madrid", { limit: 1000, chronicleEntries: true }),
    await fromStreams(ledger, ledger),
  ]);
  expect(words.length).toBeGreaterThan(50);
  expect(words.filter((word) => !whole.includes(word))).toEqual([]);
};

it("keeps every text that names an NPC from players, though the NPC joins later", async () => {
  const table = await madrid();
  const planted = await plantEverywhere(table.ledger, { prefix: "Quimby's " });
  await play(table.ledger, QUIMBY);
  await expectNoLeak(table, planted);
}, 120_000);

it("keeps every text that was written on an NPC who then joins the table, through mends that repeat it", async () => {
  const table = await madrid();
  const { ledger } = table;
  // A transfer's text is also written on the player's character who drinks.
  const only = ({ title, properties }) => "character" in properties && title !== "TransferBlood";
  await play(ledger, ...on("irena", change({ npc: true })));
  const planted = await plantEverywhere(ledger, { npc: true, only });
  for (const character of ["irena", ...planted.characters]) {
    const { entry } = await ledger.sheet("madrid", character);
    await play(ledger, { character, ...change({ npc: false }) });
    // Not every entry takes every one of these.
    const later = [
      rest(1, "bashing"),
      revert(entry),
      { type: "ReinstateEntry" },
      { ...correct(entry, hit(1, "bashing")), keep: true },
    ];
    for (const command of later) await send(ledger, { character, ...command });
  }
  await expectNoLeak(table, planted);
}, 120_000);

it("says none of it in a Discord channel", async () => {
  const { ledger, sara, ana, inChannel } = await atTheTable();
  await play(ledger, QUIMBY);
  await plantEverywhere(ledger, { prefix: "Quimby's " });
  await play(ledger, ...on("irena", status("Quimby's thrall"), feed(1, { source: "Quimby", note: "Quimby" })));
  const answers = [
    await ana.types("sheet", { character: "irena" }),
    await ana.types("log", { character: "irena" }),
    await ana.types("hit", { levels: 1, type: "lethal" }),
    await ana.isOffered("spend", "purpose"),
    await ana.isOffered("status", "status"),
  ];
  expect(JSON.stringify(answers)).not.toMatch(SECRET);

  // Discord shows the options of a command whose first answer is public.
  const firsts = [
    await sara.types("hit", { character: "irena", levels: 1, type: "aggravated", note: "Quimby did it" }, 2),
    await sara.types("session start", { title: "Quimby returns" }, 2),
  ];
  expect(firsts.map(([first]) => first.isPrivate)).toEqual([true, true]);
  expect(inChannel()).toContain("Irena");
  expect(inChannel()).not.toMatch(SECRET);
}, 120_000);
