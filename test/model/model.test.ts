import { describe, expect, it } from "vitest";
import { everyRow } from "../ledger/reading.ts";
import { register } from "../ledger/setting.ts";
import { open, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { LEDGERS, scripts } from "./generators.ts";
import { referee, standingOf, UNSETTLED } from "./referee.ts";
import { CAST, FRESH } from "./reference.ts";
import { unsteady } from "./unsteady.ts";

const SEED = Number(process.env.VITAE_SEED ?? 20);
const SCRIPTS = Number(process.env.VITAE_MODEL_SCRIPTS ?? 8);
const ROUNDS = 20;

/** Ledgers on one log, each with a store that can be made to fail. */
const setUp = async (store) => {
  const place = await store.create();
  const start = async (options) => {
    const ledger = await open(options);
    return { ledger, options, weather: unsteady(ledger) };
  };
  const nodes = [];
  while (nodes.length < LEDGERS) nodes.push(await start(place.options()));
  await play(
    nodes[0].ledger,
    { type: "CreateChronicle", name: "Madrid" },
    ...CAST.map((name) => register(name, { willpower: FRESH.willpower })),
  );
  const restart = async (at) => {
    await nodes[at].ledger.close();
    nodes[at] = await start(nodes[at].options);
  };
  const send = ({ caller, command }, at) =>
    nodes[at].ledger
      .as({ name: caller, role: "storyteller", chronicle: "madrid", characters: [], npcs: true })
      .execute({ chronicle: "madrid", ...command });
  return { nodes, restart, send };
};

/** Sends a round's orders at once, then retries each that got no certain answer. Gives them with their answers. */
const playRound = async ({ nodes, restart, send }, round, orderOf) => {
  const { delays, outage } = round;
  nodes.forEach(({ weather }, at) => weather({ delays, outage: outage?.ledger === at ? outage : undefined }));
  const sent = (calls) =>
    Promise.all(calls.flatMap(orderOf).map(async (order) => ({ ...order, first: await send(order, order.ledger) })));
  const orders = await sent(round.calls);
  for (const { weather } of nodes) weather();
  if (round.restart !== undefined) await restart(round.restart);
  if (round.next) orders.push(...(await sent([round.next])));
  for (const order of orders) {
    order.answer = UNSETTLED.includes(order.first.code) ? await send(order, order.retryOn) : order.first;
    // Each ledger refuses one repeat of an action that was cut off, and asks for it to be sent again if it is meant.
    while (order.answer.detail?.includes("has now been finished")) order.answer = await send(order, order.retryOn);
  }
  return orders;
};

describe.each(stores)("racing commands on $name, with the store failing", (store) => {
  // A script on SQLite takes a fraction of the time.
  const count = store === stores[0] ? 3 * SCRIPTS : SCRIPTS;

  it.each(scripts(SEED, count, ROUNDS).map((script, number) => ({ script, number: number + 1 })))(
    `equal some serial order of the model (seed ${SEED}, script $number)`,
    async ({ script }) => {
      const setting = await setUp(store);
      const { orderOf, judge } = referee();

      for (const [number, round] of script.entries()) {
        const played = await playRound(setting, round, orderOf);
        const { ledger } = setting.nodes[number % LEDGERS];
        judge(`Round ${number}, outage ${JSON.stringify(round.outage)}`, played, await standingOf(ledger, "madrid"));
      }

      const [one, other] = setting.nodes.map(({ ledger }) => ledger);
      expect(await everyRow(other, "audit")).toEqual(await everyRow(one, "audit"));
      expect(await one.verify()).toMatchObject({ ok: true, unfinished: [] });
    },
  );
});
