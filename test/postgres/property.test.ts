import fc from "fast-check";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, vi } from "vitest";
import { change, hit, spend } from "../domain/vocabulary.ts";
import { everyRow } from "../ledger/reading.ts";
import { register } from "../ledger/setting.ts";
import { campaigns, EVERY_ORDER, played } from "../model/campaigns.ts";
import { always, weighted } from "../model/generators.ts";
import { CAST } from "../model/reference.ts";
import { commandLine } from "../support/cli.ts";
import { open, play } from "../support/ledger.ts";
import { ask, build, connect, expectMirrorOf, mirrorOnce, postgres } from "./mirrored.ts";

const SEED = Number(process.env.VITAE_SEED ?? 15);
const ROUNDS = 40;

const character = fc.constantFrom(...CAST);
const someone = fc.constantFrom(...CAST, "Vidal", "vidal", "Old Vidal", "Nuño");
const words = fc.constantFrom("Celerity", "celerity", "Fuego", " fuégo", "claws");
const of = (command) => fc.tuple(character, command).map(([character, fields]) => ({ character, ...fields }));

/** What reaches old rows, besides a mend. */
const aside = fc.oneof(
  of(fc.record({ source: words, attacker: someone }).map((fields) => hit(3, "lethal", fields))),
  of(fc.record({ source: words, attacker: someone }).map((fields) => hit(2, "bashing", { ...fields, forSession: 1 }))),
  of(words.map((purpose) => ({ ...spend(1), purpose }))),
  of(fc.boolean().map((npc) => change({ npc }))),
  of(someone.map((name) => change({ name }))),
  of(words.map((reason) => ({ type: "LoseBlood", points: 1, reason }))),
  fc.tuple(someone, fc.boolean()).map(([name, npc]) => register(name, { npc })),
);

const ORDERS = weighted([3, EVERY_ORDER], [1, always(aside)]);

/** Plays a random campaign, and calls `between` after each round of three commands. */
const playAtRandom = async (ledger, seed, between) => {
  const [campaign] = fc.sample(campaigns([ORDERS], 5 * ROUNDS), { seed, numRuns: 1 });
  const commands = [];
  for await (const command of played(ledger, campaign)) {
    if (commands.push(command) % 3 === 0) await between(commands.length / 3 - 1);
  }
  expect((await everyRow(ledger, "audit")).filter(({ reverts }) => reverts !== null).length).toBeGreaterThan(5);
};

it.each([0, 1, 2, 3])("equals the statistics after every round of random mends (%i)", async (nth) => {
  const [ledger, npcs] = [await open(), nth % 2 === 1];
  await playAtRandom(ledger, SEED + nth, async () => {
    await mirrorOnce(ledger, { npcs });
    await expectMirrorOf(ledger, npcs);
  });
});

it("equals them with mirrors killed and the database crashed along the way", async () => {
  const vitae = commandLine({ VITAE_POSTGRES: postgres.url("vitae_mirror") });
  const ledger = await open({ data: vitae.data });
  await mirrorOnce(ledger);
  const first = await build();
  const mirrors = [vitae.start("mirror"), vitae.start("mirror")];
  const untilWriting = () =>
    vi.waitFor(
      async () => expect(await ask("SELECT FROM pg_locks WHERE NOT granted AND relation > 0")).not.toEqual([]),
      60_000,
    );

  await playAtRandom(ledger, SEED, async (round) => {
    if (round % 5 !== 4) return sleep(100);
    // A mirror is held with its rows written and its checkpoint not, which is the worst moment to lose it.
    const holder = await connect("postgres");
    await holder.query("BEGIN; LOCK vitae.mirror IN SHARE MODE");
    await play(ledger, { type: "SetHouseRules", aggravatedBloodCost: 1 + (round % 2) });
    await untilWriting();
    if (round % 10 === 9) return postgres.crash().then(postgres.start);
    for (const { child } of mirrors.splice(0, 2, vitae.start("mirror"), vitae.start("mirror"))) child.kill("SIGKILL");
    await holder.end();
  });

  await vi.waitFor(() => expectMirrorOf(ledger), { timeout: 60_000, interval: 500 });
  expect(await build()).toBe(first);
});
