// A small model of the ledger for generation 13 vampires. It shares no code with the product.
//
// A sheet is nothing but the sum of the effects that stand, so the model itself cannot make or lose a level or a point.
// An action is a list of swaps, each of one effect `out` and one `into` its place.
// To teach it a command, add a rule to RULES.

export const CAST = ["ana", "beto", "cruz"];
export const FRESH = { bashing: 0, lethal: 0, aggravated: 0, overflow: 0, blood: 10, willpower: 5 };

const BOXES = 7;
const POOL = 10;

const registered = (character) => `registered/${character}`;

export const START = {
  /** By key: `{ character, change, stands, hit?, flag?, twin?, first?, gaveWayTo? }`, in the order in which they were made. */
  effects: Object.fromEntries(
    CAST.map((character) => [registered(character), { character, change: {}, stands: true }]),
  ),
  /** The actions that an undo could take back, and those that a redo could, latest last. */
  done: CAST.map((character) => [{ into: registered(character) }]),
  undone: [],
};

class Refusal extends Error {}

const demand = (holds) => {
  if (!holds) throw new Refusal();
};

export const sheetOf = (table, character) => {
  const sheet = { ...FRESH, dead: false, staked: false };
  for (const effect of Object.values(table.effects)) {
    if (effect.character !== character || !effect.stands) continue;
    for (const field in effect.change) sheet[field] += effect.change[field];
    if (effect.flag) sheet[effect.flag.name] = effect.flag.to;
  }
  return { ...sheet, retired: !table.effects[registered(character)].stands };
};

const filled = ({ bashing, lethal, aggravated }) => bashing + lethal + aggravated;

const mustBeInRange = (table, character) => {
  const sheet = sheetOf(table, character);
  demand(Math.min(sheet.bashing, sheet.lethal, sheet.aggravated, sheet.blood, sheet.willpower) >= 0);
  demand(filled(sheet) <= BOXES && sheet.blood <= POOL && sheet.willpower <= FRESH.willpower);
};

/** What each plain command does to a sheet. Whether the result is in range is checked afterwards. */
const EFFECTS = {
  ApplyDamage: ({ damage, levels }, sheet) => {
    const fits = Math.min(levels, Math.max(0, BOXES - filled(sheet)));
    return { change: { [damage]: fits, overflow: levels - fits }, hit: { damage, levels } };
  },
  SpendBloodToHeal: ({ points }, sheet) => {
    const bashing = Math.min(points, sheet.bashing);
    return { change: { bashing: -bashing, lethal: bashing - points, blood: -points } };
  },
  SpendBlood: ({ points }) => ({ change: { blood: -points } }),
  GainBlood: ({ points }, sheet) => ({ change: { blood: Math.min(points, Math.max(0, POOL - sheet.blood)) } }),
  SetCondition: ({ condition }) => ({ change: {}, flag: { name: "dead", to: condition === "dead" } }),
  SetStatus: ({ status, on }) => ({ change: {}, flag: { name: status, to: on } }),
  LoseBlood: ({ points }) => ({ change: { blood: -points } }),
  SpendWillpower: ({ points }) => ({ change: { willpower: -points } }),
  RegainWillpower: ({ points }, sheet) => ({
    change: { willpower: Math.min(points, FRESH.willpower - sheet.willpower) },
  }),
};

/** The key of the nth effect that a command had on a character. */
export const keyOf = (id, character, nth = 0) => `${id}/${character}/${nth}`;

const setStanding = (table, key, stands) => {
  const effect = table.effects[key];
  demand(effect && effect.stands !== stands);
  effect.stands = stands;
};

const add = (table, id, character, effect) => {
  let nth = 0;
  while (table.effects[keyOf(id, character, nth)]) nth++;
  const key = keyOf(id, character, nth);
  table.effects[key] = { character, stands: false, ...effect };
  setStanding(table, key, true);
  mustBeInRange(table, character);
  return key;
};

const enter = (table, id, command) => {
  const sheet = sheetOf(table, command.character);
  demand(["SetCondition", "SetStatus"].includes(command.type) || !sheet.dead);
  demand(command.type !== "SpendBlood" || (filled(sheet) < BOXES && !sheet.staked));
  return add(table, id, command.character, EFFECTS[command.type](command, sheet));
};

/** Two effects that are each other's `twin`. Gives the giver's key, then the taker's. */
const transfer = (table, id, { character, to, points, harm }) => {
  const { change } = EFFECTS.ApplyDamage({ damage: "lethal", levels: harm }, sheetOf(table, character));
  const gave = add(table, id, character, { change: { ...change, blood: -points }, gives: true });
  const took = add(table, id, to, { ...EFFECTS.GainBlood({ points }, sheetOf(table, to)), twin: gave });
  table.effects[gave].twin = took;
  return [gave, took];
};

/** An effect with its twin, if it has one, the giver's first. */
const whole = (table, key) => {
  const { twin, gives } = table.effects[key];
  return twin ? (gives ? [key, twin] : [twin, key]) : [key];
};

const swapsOf = (table, id, command) => {
  if (command.type !== "TransferBlood") return [{ into: enter(table, id, command) }];
  demand(!sheetOf(table, command.character).dead && !sheetOf(table, command.to).dead);
  return transfer(table, id, command).map((into) => ({ into }));
};

/** No other form of an effect may stand, here or on a character that it was moved to. */
const isOnlyForm = ({ effects }, key) =>
  Object.entries(effects).every(
    ([other, { first = other, stands, gaveWayTo, character }]) =>
      other === key ||
      first !== (effects[key].first ?? key) ||
      (!stands && (effects[gaveWayTo]?.character ?? character) === character),
  );

/** Only the net result has to be in range. */
const swap = (table, { out, into }) => {
  if (out) setStanding(table, out, false);
  if (into) setStanding(table, into, true);
  demand(!into || isOnlyForm(table, into));
  for (const character of CAST) mustBeInRange(table, character);
  return replaced(table, { out, into });
};

const replaced = (table, { out, into }) => {
  if (out) table.effects[out].gaveWayTo = into;
  if (into) table.effects[into].gaveWayTo = undefined;
  return { out, into };
};

/** Whether an effect is gone with nothing in its place. One that went to another character is that character's to put back. */
const isVacant = (table, key) => {
  const { stands, gaveWayTo, character } = table.effects[key];
  if (stands) return false;
  return !gaveWayTo || (table.effects[gaveWayTo].character === character && isVacant(table, gaveWayTo));
};

/** The opposite of a swap, as far as later ones have left anything of it. */
const oppositeOf = (table, { out, into }) => {
  if (!into) return isVacant(table, out) ? [{ into: out }] : [];
  if (!table.effects[into].stands) return [];
  const returns = out && (table.effects[out].gaveWayTo === into || isVacant(table, out));
  return [{ out: into, into: returns ? out : undefined }];
};

/** Takes back the latest action of one list that has anything left, and puts that on the other list. */
const takeBack = (table, from, to) => {
  const at = from.findLastIndex((action) => action.some((each) => oppositeOf(table, each).length > 0));
  demand(at >= 0);
  const [action] = from.splice(at, 1);
  const opposites = action.toReversed().flatMap((each) => oppositeOf(table, each));
  to.push(opposites.map((each) => swap(table, each)));
};

const plain = (table, command) => table.done.push(swapsOf(table, command.id, command));

/** Each changes the table that it is given. `target` is the key of the effect that the command's `entry` names. */
const RULES = {
  ...Object.fromEntries(Object.keys(EFFECTS).map((type) => [type, plain])),

  RecordTogether: (table, { id, commands }) =>
    table.done.push(commands.flatMap((command) => swapsOf(table, id, command))),

  TransferBlood: plain,

  SetTurn: () => undefined,

  StartNight: (table, { id, nights, hunting }) => {
    const charges = CAST.flatMap((character) => {
      const { dead, retired, blood } = sheetOf(table, character);
      return dead || retired
        ? []
        : { into: add(table, id, character, { change: { blood: hunting ? 0 : -Math.min(nights, blood) } }) };
    });
    table.done.push(charges);
  },

  MoveHit: (table, { id, to }, out) => {
    swap(table, { out });
    const into = enter(table, id, { type: "ApplyDamage", character: to, ...table.effects[out].hit });
    table.done.push([replaced(table, { out, into })]);
  },

  CorrectEntry: (table, { id, character, with: replacement }, target) => {
    const outs = whole(table, target);
    demand(outs.length > 1 === (replacement.type === "TransferBlood"));
    for (const out of outs) setStanding(table, out, false);
    const [giver, to] = outs.map((out) => table.effects[out].character);
    const intos = to
      ? transfer(table, id, { ...replacement, character: giver, to })
      : [add(table, id, character, EFFECTS[replacement.type](replacement, sheetOf(table, character)))];
    for (const [at, out] of outs.entries()) table.effects[intos[at]].first = table.effects[out].first ?? out;
    table.done.push(outs.map((out, at) => replaced(table, { out, into: intos[at] })));
  },

  RevertEntry: (table, _, target) => table.undone.push(whole(table, target).map((out) => swap(table, { out }))),

  ReinstateEntry: (table, _, target) => {
    demand(isVacant(table, target));
    const intos = whole(table, target);
    table.undone = table.undone.map((action) => action.filter((each) => each.into || !intos.includes(each.out)));
    table.done.push(intos.map((into) => swap(table, { into })));
  },

  UndoLatest: (table) => takeBack(table, table.done, table.undone),

  RedoLatest: (table) => takeBack(table, table.undone, table.done),
};

/** The table after an order, or null if the order is refused. */
export const after = (table, { command, target }) => {
  const next = structuredClone(table);
  try {
    RULES[command.type](next, command, target);
    return next;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
};
