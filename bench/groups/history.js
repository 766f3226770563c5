import assert from "node:assert/strict";
import { ledger } from "../contenders.js";
import { compare, copyOf, EVENTS, figure, filled, report } from "../kit.js";
import { timed } from "../workload.js";

const MENDED = 10;
const QUESTIONS = 200;

/** A copy in which some characters' first hit was corrected at the very end, so that all their past differs. */
const withLateMends = async (events) => {
  const { opened, send } = await ledger(copyOf(filled(events)), { threads: false });
  const worse = { type: "ApplyDamage", damage: "lethal", levels: 2 };
  for (let nth = 0; nth < MENDED; nth++) {
    await send({ type: "CorrectEntry", chronicle: "big", character: `c${nth}`, entry: 2, with: worse });
  }
  const sessions = (await opened.sessions("big")).length;
  // A stride that is prime spreads the questions over the whole chronicle.
  const session = (nth) => 1 + ((nth * 37) % sessions);
  const sheet = (nth) => opened.sheet("big", `c${nth % MENDED}`, { at: `session:${session(nth)}`, mended: true });
  assert.equal((await sheet(0)).track.lethal, 1);
  return { opened, session, sheet };
};

/** Milliseconds for each of two questions, which take turns. */
const inTurns = async (...questions) => {
  const contenders = questions.map((ask) => {
    let nth = 0;
    return async () => 1000 * (await timed(() => ask(nth++)));
  });
  return Object.values(await compare(contenders, QUESTIONS));
};

export default async () => {
  const [large, small] = [await withLateMends(EVENTS), await withLateMends(EVENTS / 10)];
  const size = figure(EVENTS, " events");
  report(`Mended sheet, ${size}`, await inTurns(large.sheet, small.sheet), " ms", {
    atMost: 1.5,
    against: `at ${figure(EVENTS / 10, "")}`,
  });

  const summary = (options) => large.opened.stats("big", "summary", { by: "character", ...options });
  const times = await inTurns(
    () => summary({}),
    (nth) => summary({ session: large.session(nth) }),
  );
  report(`Whole-chronicle summary, ${size}`, times, " ms", { atMost: 20, against: "one session" });
  await Promise.all([large.opened.close(), small.opened.close()]);
};
