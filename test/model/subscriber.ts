// A user's projection, made from a subscription's events alone. It shares no code with the product.

export const DAMAGES = ["bashing", "lethal", "aggravated"];

const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** What each event adds to a sheet. */
const CHANGES = {
  CharacterRegistered: ({ track, blood, willpower = 0 }) => [...Object.entries({ ...track, blood, willpower })],
  CharacterChanged: ({ willpower = 0 }) => [["willpower", willpower]],
  DamageApplied: ({ damage, levels }) => [[damage, levels]],
  LevelsUpgraded: ({ damage, replaced }) => [[damage, replaced.length], ...replaced.map((box) => [box.damage, -1])],
  LevelsHealed: ({ healed }) => healed.map(({ damage }) => [damage, -1]),
  BloodSpent: ({ points }) => [["blood", -points]],
  WakingPaid: ({ points }) => [["blood", -points]],
  BloodGained: ({ points }) => [["blood", points]],
  BloodLost: ({ drawn }) => [["blood", -drawn]],
  WillpowerSpent: ({ points }) => [["willpower", -points]],
  WillpowerRegained: ({ points }) => [["willpower", points]],
};

/** What each event adds to the statistics' summary. */
const COUNTS = {
  DamageApplied: ({ damage, levels }, { events }) => [
    [damage, levels],
    ["hits", Number(!events.some(({ type }) => type === "OverflowRuled"))],
  ],
  OverflowReferred: ({ levels }) => Object.entries({ overflowed: levels, overflows: 1 }),
  OverflowRuled: () => [["rulings", 1]],
  LevelsUpgraded: ({ replaced }) => [["upgraded", replaced.length]],
  LevelsHealed: ({ healed }) => healed.map(({ damage }) => [`healed${capital(damage)}`, 1]),
  BloodSpent: ({ points }) => [["bloodSpent", points]],
  WakingPaid: ({ points }) => [["bloodSpent", points]],
  BloodGained: ({ points }) => [["bloodGained", points]],
  BloodLost: ({ points }) => [["bloodLost", points]],
};

const addingUp = (amounts, fields) => (entries) => {
  const sum = Object.fromEntries(fields.map((field) => [field, 0]));
  for (const entry of entries) {
    for (const [field, by] of entry.events.flatMap((event) => amounts[event.type]?.(event, entry) ?? []))
      sum[field] += by;
  }
  return sum;
};

export const changesOf = addingUp(CHANGES, [...DAMAGES, "blood", "willpower"]);

export const countsOf = addingUp(COUNTS, [
  ...[...DAMAGES, "hits", "overflowed", "overflows", "rulings", "upgraded"],
  ...[...DAMAGES.map((damage) => `healed${capital(damage)}`), "bloodSpent", "bloodGained", "bloodLost"],
]);

/** The condition, the pain and the statuses that entries leave, taken in this order. */
export const flagsOf = (entries) => {
  const flags = { condition: "active", ignoringPain: false };
  const statuses = new Set();
  for (const event of entries.flatMap(({ events }) => events)) {
    if (event.type === "ConditionSet") flags.condition = event.to;
    if (event.type === "PainIgnored") flags.ignoringPain = event.on;
    if (event.type === "StatusSet") statuses[event.on ? "add" : "delete"](event.status);
  }
  return { ...flags, statuses: [...statuses].sort() };
};

const BOOKKEEPING = ["EntryReverted", "EntryReinstated", "ShortfallRemoved"];

/** The entries that stand after these actions, in the order of recording. `first` names the first form of each. */
export const standingAfter = (actions) => {
  const [standing, firsts] = [new Map(), new Map()];
  for (const { character, entry, seq, session, events } of actions.flatMap(({ entries }) => entries)) {
    const find = (wanted) => events.find(({ type }) => type === wanted);
    const [reverted, reinstated] = [find("EntryReverted"), find("EntryReinstated")];
    const earlier = reinstated ?? reverted ?? find("DamageApplied")?.movedFrom;
    const key = `${character}#${entry}`;
    firsts.set(key, earlier ? firsts.get(`${earlier.character ?? character}#${earlier.entry}`) : key);
    if (reverted) standing.delete(`${character}#${reverted.entry}`);
    const own = events.filter(({ type }) => !BOOKKEEPING.includes(type));
    if (own.length > 0) standing.set(key, { character, entry, seq, session, events: own, first: firsts.get(key) });
  }
  return [...standing.values()];
};

/** Takes the actions since it was last asked, and gives all so far. */
export const subscriberOf = (ledger) => {
  const actions = [];
  let checkpoint = null;
  const take = (batch) => {
    actions.push(...batch.actions);
    checkpoint = batch.checkpoint;
  };
  return () => ledger.subscribe("model", take, { checkpoint, once: true }).then(() => actions);
};
