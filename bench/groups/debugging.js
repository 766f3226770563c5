import assert from "node:assert/strict";
import { openLedger } from "../../dist/lib/index.js";
import { compare, EVENTS, figure, filled, report, ROUNDS, scaled } from "../kit.js";
import { timed } from "../workload.js";

/** The same questions of either log: they reach back equally far from its end. */
const questionsFor = async (ledger) => {
  const { entry } = await ledger.sheet("big", "c0");
  const whatIf = (turns) => async () => {
    const { commands } = await ledger.whatIf("big", { character: "c0", entry: entry - turns, without: true });
    assert(commands >= 200 * turns);
  };
  const turns = scaled(5);
  return {
    diff: async () => assert.equal((await ledger.diff("big", { from: `c0#${entry - 2}` })).length, 200),
    whatIf: whatIf(turns),
    further: whatIf(5 * turns),
  };
};

export default async () => {
  const ledgers = await Promise.all([EVENTS, EVENTS / 10].map((events) => openLedger({ data: filled(events) })));
  const [large, small] = await Promise.all(ledgers.map(questionsFor));
  const times = async (ours, baseline) => {
    const inMs = (ask) => async () => 1000 * (await timed(ask));
    await ours().then(baseline);
    return Object.values(await compare({ ours: inMs(ours), baseline: inMs(baseline) }, 5 * ROUNDS));
  };
  const size = figure(EVENTS, " events");
  const target = { atMost: 1.5, against: `at ${figure(EVENTS / 10, "")}` };
  const commands = (times) => figure(200 * times * scaled(5), " commands");
  report(`Diff of 200 sheets, ${size}`, await times(large.diff, small.diff), " ms", target);
  report(`What-if over ${commands(1)}, ${size}`, await times(large.whatIf, small.whatIf), " ms", target);
  report(`What-if over ${commands(5)}`, await times(large.further, large.whatIf), " ms", {
    atMost: 5,
    against: commands(1),
  });
  await Promise.all(ledgers.map((ledger) => ledger.close()));
};
