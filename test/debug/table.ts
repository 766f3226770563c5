import { MADRID, open, play } from "../support/ledger.ts";

export const [irena, rafael] = ["irena", "rafael"].map((character) => (command) => ({ character, ...command }));

export const PLAYER = { name: "Marta", role: "player", chronicle: "madrid", characters: ["irena"] };

export const send = (ledger, command, options?) => ledger.execute({ chronicle: "madrid", ...command }, options);

/** Madrid in memory, in its first session, after some commands. */
export const madrid = async (...commands) => {
  const ledger = await open({ memory: true });
  await play(ledger, ...MADRID, ...commands);
  return ledger;
};
