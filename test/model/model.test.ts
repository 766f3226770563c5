import { describe, expect, it } from "vitest";
import { everyRow } from "../ledger/reading.ts";
import { register } from "../ledger/setting.ts";
import { open, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { LEDGERS, scripts } from "./generators.ts";
import { CAST, FRESH, keyOf } from "./reference.ts";
import { serialOrders } from "./serial-orders.ts";
import { changesOf, countsOf } from "./subscriber.ts";
import { unsteady } from "./unsteady.ts";

const SEED = Number(process.env.VITAE_SEED ?? 20);
const SCRIPTS = Number(process.env.VITAE_MODEL_SCRIPTS ?? 8);
const ROUNDS = 20;

const UNSETTLED = ["unavailable", "outcome-unknown"];
const MAKES_NO_EFFECT = ["UndoLatest", "RedoLatest", "RevertEntry", "ReinstateEntry"];

const asModelled = ({
  track: { bashing, lethal, aggravated },
  openCases,
  blood,
  condition,
  retired,
  willpower,
  statuses,
}) => ({
  ...{ bashing, lethal, aggravated, blood: blood.current, dead: condition === "dead", retired },
  ...{ willpower: willpower.current, staked: statuses.includes("staked") },
  overflow: openCases.reduce((sum, { levels }) => sum + levels, 0),
});

/** What the entries that were never taken back add up to. A reversal that gave too much or too little would differ. */
const sumOfStanding = (rows, character) => {
  const standing = rows.filter((row) => row.character === character && row.revertedBy === null);
  return { ...changesOf(standing), overflow: countsOf(standing).overflowed };
};

/** The blood that the standing halves of transfers gave, less what they took or could not hold. */
const bloodAstray = (rows) =>
  rows
    .flatMap(({ revertedBy, events }) => (revertedBy === null ? events : []))
    .reduce(
      (sum, { givenTo, takenFrom, points, surplus }) => sum + (givenTo ? points : takenFrom ? -points - surplus : 0),
      0,
    );

/** The entries that an accepted order made and that a later order can name. */
const entriesOf = ({ command, answer }, rows) =>
  CAST.filter((character) => command.type !== "MoveHit" || character === command.to).flatMap((character) =>
    rows
      .filter((row) => row.action === answer.action && row.character === character)
      .map(({ entry, events }, nth) => ({
        ...{ key: keyOf(command.id, character, nth), character, entry },
        isHit: events.some(({ type }) => type === "DamageApplied") && !events.some(({ givenTo }) => givenTo),
        isTransfer: events.some(({ givenTo, takenFrom }) => givenTo ?? takenFrom),
      })),
  );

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
  }
  return orders;
};

const told = ({ caller, ledger, command, first, answer }) =>
  `  ${caller} on ${ledger}: ${JSON.stringify(command)} -> ${[...new Set([first, answer])].map(({ code = "ok" }) => code).join(", ")}`;

describe.each(stores)("racing commands on $name, with the store failing", (store) => {
  // A script on SQLite takes a fraction of the time.
  const count = store === stores[0] ? 3 * SCRIPTS : SCRIPTS;

  it.each(scripts(SEED, count, ROUNDS).map((script, number) => ({ script, number: number + 1 })))(
    `equal some serial order of the model (seed ${SEED}, script $number)`,
    async ({ script }) => {
      const setting = await setUp(store);
      const story = [];
      const entries = [];
      const explains = serialOrders();
      let sentSoFar = 0;
      const orderOf = ({ order, ...call }) => {
        const drawn = order(entries);
        return drawn ? [{ ...call, ...drawn, command: { ...drawn.command, id: `c${++sentSoFar}` } }] : [];
      };

      for (const [number, round] of script.entries()) {
        const played = await playRound(setting, round, orderOf);
        const { ledger } = setting.nodes[number % LEDGERS];
        const sheets = (await ledger.table("madrid", { retired: true })).map(asModelled);
        const rows = await everyRow(ledger, "audit");
        story.push(
          `Round ${number}, outage ${JSON.stringify(round.outage)}`,
          ...played.map(told),
          JSON.stringify(sheets),
        );
        const why = `${story.join("\n")}\n`;

        expect(
          played.filter(({ answer }) => UNSETTLED.includes(answer.code)),
          why,
        ).toEqual([]);
        expect(sheets, why).toMatchObject(CAST.map((character) => sumOfStanding(rows, character)));
        expect(bloodAstray(rows), why).toBe(0);

        // A move that is made already is answered again, and does nothing. The log's order is tried first.
        const placeOf = ({ answer }) => rows.findIndex(({ action }) => action === answer.action);
        const orders = played
          .map((order) => ({ ...order, accepted: order.answer.ok }))
          .sort((a, b) => placeOf(a) - placeOf(b));
        expect(explains(orders, sheets), `No serial order explains the last round.\n${why}`).toBe(true);

        for (const order of orders) {
          if (order.accepted && !MAKES_NO_EFFECT.includes(order.command.type))
            entries.unshift(...entriesOf(order, rows));
        }
      }

      const [one, other] = setting.nodes.map(({ ledger }) => ledger);
      expect(await everyRow(other, "audit")).toEqual(await everyRow(one, "audit"));
      expect(await one.verify()).toMatchObject({ ok: true, unfinished: [] });
    },
  );
});
