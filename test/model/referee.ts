import { expect } from "vitest";
import { everyRow, logOf } from "../ledger/reading.ts";
import { CAST, keyOf } from "./reference.ts";
import { serialOrders } from "./serial-orders.ts";
import { changesOf, countsOf } from "./subscriber.ts";

export const UNSETTLED = ["unavailable", "outcome-unknown"];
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

/** The actions that the log says were abandoned, each with its planned steps. An atomic log may have none. */
const abandonedIn = async (ledger, chronicle) => {
  if (logOf(ledger).atomic) return new Map();
  const marks = await logOf(ledger).readStream(`vitae/${chronicle}`, 0, 10_000);
  const ofType = (wanted) =>
    marks
      .filter(({ type }) => type === wanted)
      .map((mark) => ({ ...JSON.parse(mark.envelope), ...JSON.parse(mark.data) }));
  const plans = new Map(ofType("ActionStarted").map(({ entry, steps }) => [entry, steps]));
  const ends = ofType("ActionEnded").filter(({ outcome }) => outcome === "abandoned");
  return new Map(ends.map(({ action }) => [`action:${action}`, plans.get(action)]));
};

/**
 * A store that appends to one stream at a time has one reason to abandon an action: another command got to a character
 * before the action's next step did. Each step that was written is then taken back, last first.
 */
const wasOvertaken = (rows, action, plan) => {
  const own = rows.filter((row) => row.action === action);
  const [steps, backs] = [own.slice(0, own.length / 2), own.slice(own.length / 2).toReversed()];
  const undoes = (back, step) =>
    back.character === step.character &&
    (back.reverts === step.entry || (step.reverts !== null && back.type === "ReinstateEntry"));
  const { character } = plan[steps.length].order;
  const { after } = plan.find(({ order }) => order.character === character);
  const intruder = rows.find((row) => row.character === character && row.entry > after && row.action !== action);
  return (
    intruder?.seq < (backs.at(-1)?.seq ?? Infinity) &&
    steps.length === backs.length &&
    steps.every((step, nth) => undoes(backs[nth], step))
  );
};

const told = ({ caller, ledger, command, first, answer }) =>
  `  ${caller} on ${ledger}: ${JSON.stringify(command)} -> ${[...new Set([first, answer])].map(({ code = "ok" }) => code).join(", ")}`;

/** What the referee is shown after a round. */
export const standingOf = async (ledger, chronicle) => ({
  sheets: (await ledger.table(chronicle, { retired: true })).map(asModelled),
  rows: await everyRow(ledger, "audit", {}, chronicle),
  abandoned: await abandonedIn(ledger, chronicle),
});

/** Follows one chronicle's rounds. `orderOf` makes a script's call into an order, and `judge` holds a round to the model. */
export const referee = () => {
  const answered = new Map();
  const story = [];
  const entries = [];
  const explains = serialOrders();
  let sentSoFar = 0;
  const orderOf = ({ order, ...call }) => {
    const drawn = order(entries);
    return drawn ? [{ ...call, ...drawn, command: { ...drawn.command, id: `c${++sentSoFar}` } }] : [];
  };

  const judge = (title, played, { sheets, rows, abandoned }) => {
    story.push(title, ...played.map(told), JSON.stringify(sheets));
    const why = `${story.join("\n")}\n`;

    expect(
      played.filter(({ answer }) => UNSETTLED.includes(answer.code)),
      why,
    ).toEqual([]);
    expect(sheets, why).toMatchObject(CAST.map((character) => sumOfStanding(rows, character)));
    expect(bloodAstray(rows), why).toBe(0);

    // Each action in the log was accepted, and each that was accepted is there once, with all its entries.
    for (const { answer } of played)
      if (answer.ok && !answered.has(answer.action))
        answered.set(answer.action, answer.entries?.length ?? Number(answer.sheet !== undefined));
    const recorded = new Map([...answered.keys()].map((action) => [action, 0]));
    for (const [action, plan] of abandoned) expect(wasOvertaken(rows, action, plan), `${action}\n${why}`).toBe(true);
    const counted = rows.slice(CAST.length).filter(({ action }) => !abandoned.has(action));
    for (const { action } of counted) recorded.set(action, (recorded.get(action) ?? 0) + 1);
    expect(recorded, why).toEqual(answered);

    // A move that is made already is answered again, and does nothing. The log's order is tried first.
    const placeOf = ({ answer }) => rows.findIndex(({ action }) => action === answer.action);
    const orders = played
      .map((order) => ({ ...order, accepted: order.answer.ok }))
      .sort((a, b) => placeOf(a) - placeOf(b));
    expect(explains(orders, sheets), `No serial order explains the last round.\n${why}`).toBe(true);

    for (const order of orders) {
      if (order.accepted && !MAKES_NO_EFFECT.includes(order.command.type)) entries.unshift(...entriesOf(order, rows));
    }
  };
  return { orderOf, judge };
};
