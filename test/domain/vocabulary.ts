import { DEFAULT_HOUSE_RULES } from "../../domain/index.ts";

// The table's words for commands and events. A registration is entry 1, so the first hit is entry 2.

export const vampire = (fields = {}) => ({ type: "RegisterCharacter", name: "Irena", ...fields });
export const ghoul = (fields = {}) => vampire({ kind: "ghoul", ...fields });
export const mortal = (fields = {}) => vampire({ kind: "mortal", ...fields });

export const change = (fields) => ({ type: "ChangeCharacter", ...fields });
export const hit = (levels, damage, fields = {}) => ({ type: "ApplyDamage", levels, damage, ...fields });
export const heal = (points, fields = {}) => ({ type: "SpendBloodToHeal", points, ...fields });
export const spend = (points, fields = {}) => ({ type: "SpendBlood", points, purpose: "Celerity", ...fields });
export const feed = (points, fields = {}) => ({ type: "GainBlood", points, ...fields });
export const rest = (levels, damage, fields = {}) => ({
  type: "GrantRecovery",
  levels,
  damage,
  reason: "rest",
  ...fields,
});
export const rule = (number, outcome, fields = {}) => ({ type: "RuleOnOverflow", case: number, outcome, ...fields });
export const become = (condition, fields = {}) => ({ type: "SetCondition", condition, ...fields });
export const ignorePain = (on, fields = {}) => ({ type: "IgnorePain", on, ...fields });
export const wake = (night, due = 1) => ({ type: "PayWakingCost", night, due });
export const revert = (entry?, fields = {}) => ({ type: "RevertEntry", entry, ...fields });
export const correct = (entry, replacement) => ({ type: "CorrectEntry", entry, with: replacement });

export const session = (number) => ({ session: number });
export const houseRules = (rules) => ({ houseRules: { ...DEFAULT_HOUSE_RULES, ...rules } });
export const spread = { spread: true };
export const inTurn = (turn) => ({ turn });

const DAMAGE_BY_INITIAL = { B: "bashing", L: "lethal", A: "aggravated" };

/** `L3 B2` is a lethal level from entry 3 and a bashing level from entry 2. */
export const boxes = (drawn) =>
  drawn.split(" ").map((box) => ({ damage: DAMAGE_BY_INITIAL[box[0]], hit: Number(box.slice(1)) }));

export const damageApplied = (levels, damage, hit, fields = {}) => ({
  type: "DamageApplied",
  levels,
  damage,
  hit,
  ...fields,
});
export const overflowReferred = (levels, damage, number) => ({
  type: "OverflowReferred",
  levels,
  damage,
  case: number,
});
export const levelsHealed = (drawn, fields = {}) => ({ type: "LevelsHealed", healed: boxes(drawn), ...fields });
export const bloodSpent = (points, purpose, fields = {}) => ({
  type: "BloodSpent",
  points,
  purpose,
  tally: null,
  ...fields,
});
export const entryReverted = (entry, fields = {}) => ({
  type: "EntryReverted",
  entry,
  removed: [],
  restored: [],
  blood: 0,
  ...fields,
});
export const shortfallRemoved = (entry, drawn) => ({ type: "ShortfallRemoved", entry, removed: boxes(drawn) });

export const give = (points, to, fields = {}) => ({ type: "TransferBlood", points, to, ...fields });
export const lose = (points) => ({ type: "LoseBlood", points, reason: "a ritual" });
export const status = (label, on = true) => ({ type: "SetStatus", status: label, on });
export const strive = (points) => ({ type: "SpendWillpower", points });
export const regain = (points) => ({ type: "RegainWillpower", points });
export const reinstate = (entry?, fields = {}) => ({ type: "ReinstateEntry", entry, ...fields });

export const joins = (name, fields = {}) => vampire({ name, ...fields });
export const move = (from, to, fields = {}) => ({ type: "MoveHit", character: from, to, ...fields });
export const together = (...commands) => ({ type: "RecordTogether", commands });
export const marker = (turn, fields = {}) => ({ type: "SetTurn", turn, ...fields });
export const setRules = (fields) => ({ type: "SetHouseRules", ...fields });
export const UNDO = { type: "UndoLatest" };
export const REDO = { type: "RedoLatest" };
export const NIGHT = { type: "StartNight" };
export const START = { type: "StartSession" };
export const END = { type: "EndSession" };
