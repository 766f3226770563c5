import { onTestFinished } from "vitest";
import { openLedger } from "../../api/index.ts";
import { scratch } from "./scratch.ts";

/** A ledger that lasts as long as the running test; by default on SQLite, in a folder of its own. */
export const open = async (options = { data: scratch() }) => {
  const ledger = await openLedger(options);
  onTestFinished(() => ledger.close());
  return ledger;
};

/** Sends commands to the chronicle Madrid, one after another, and throws at a refusal. Gives the last answer. */
export const play = async (ledger, ...commands) => {
  let answer;
  for (const command of commands) {
    answer = await ledger.execute({ chronicle: "madrid", ...command });
    if (!answer.ok) throw new Error(`${command.type} was refused as ${answer.code}: ${answer.detail}`);
  }
  return answer;
};

/** Addresses commands to one character. */
export const on = (character, ...commands) => commands.map((command) => ({ character, ...command }));

/** Madrid in its first session, with the vampire Irena and the NPC Rafael. */
export const MADRID = [
  { type: "CreateChronicle", name: "Madrid" },
  { type: "RegisterCharacter", name: "Irena" },
  { type: "RegisterCharacter", name: "Rafael", npc: true },
  { type: "StartSession" },
];
