import { CommandHandler } from "@event-driven-io/emmett";
import assert from "node:assert/strict";

// The same fight on Emmett, with the least domain that plays it: no validation, hash chain or command ids.

export const CHANGES = {
  CharacterRegistered: () => ({ lethal: 0, blood: 10 }),
  DamageApplied: ({ levels }) => ({ lethal: levels, blood: 0 }),
  BloodSpent: ({ points }) => ({ lethal: 0, blood: -points }),
  LevelsHealed: ({ levels }) => ({ lethal: -levels, blood: 0 }),
  BloodGained: ({ points }) => ({ lethal: 0, blood: points }),
};

export const evolve = (state, { type, data }) => {
  const { lethal, blood } = CHANGES[type](data);
  return { lethal: state.lethal + lethal, blood: state.blood + blood };
};

const decide = ({ type, name, damage, levels, points, source, attacker }, state) => {
  const data = { name, damage, levels, points, source, attacker };
  if (type === "RegisterCharacter") return [{ type: "CharacterRegistered", data }];
  if (type === "ApplyDamage") return [{ type: "DamageApplied", data }];
  if (type === "GainBlood") return [{ type: "BloodGained", data }];
  assert(state.lethal >= data.points && state.blood >= data.points);
  return [
    { type: "BloodSpent", data },
    { type: "LevelsHealed", data: { levels: data.points } },
  ];
};

const handle = CommandHandler({ evolve, initialState: () => ({ lethal: 0, blood: 0 }) });

export const sendTo = (store, command) =>
  handle(store, `character-${command.chronicle}-${command.character}`, (state) => decide(command, state));
