import assert from "node:assert/strict";
import { ledger } from "../contenders.js";
import { compare, copyOf, filled, report } from "../kit.js";
import { timed } from "../workload.js";

const EVENTS = 50_000;
const TIMES = 25;
const CHAIN = 400;

const HIT = { type: "ApplyDamage", damage: "lethal", levels: 1 };

export default async () => {
  const { opened } = await ledger(copyOf(filled(EVENTS, 2)), { threads: false });
  const player = opened.as({ name: "Marta", role: "player", chronicle: "big", characters: ["c0"] });
  let latest;
  /** Milliseconds for one command, once the views are level. It must be refused with `code` or else accepted. */
  const time = async (command, code, sender = opened) => {
    await opened.chronicles();
    const seconds = await timed(async () => {
      const answer = await sender.execute({ chronicle: "big", character: "c0", ...command });
      assert.equal(answer.code, code);
      latest = answer.sheet?.entry;
    });
    return 1000 * seconds;
  };
  const correct = (entry, character) => time({ type: "CorrectEntry", character, entry, with: HIT });

  // Every third entry is a hit, from the second on.
  let early = -1;
  const { old, idle, barred, hit } = await compare(
    {
      old: () => correct((early += 3), "c0"),
      idle: () => time({ type: "ReinstateEntry" }, "cannot-revert"),
      barred: () => time({ type: "RevertEntry", entry: 2 }, "forbidden", player),
      hit: async () => {
        await time(HIT);
        const ms = await correct(latest, "c0");
        await time({ type: "GrantRecovery", damage: "lethal", levels: 1, reason: "rest" });
        return ms;
      },
    },
    TIMES,
  );
  const against = "correcting the latest";
  report("Correcting an early hit of 19,000 entries", [old, hit], " ms", { atMost: 3, against });
  report("Reinstating there, with nothing waiting", [idle, hit], " ms", { atMost: 1, against });
  report("A player's forbidden revert there", [barred, hit], " ms", { atMost: 1, against });

  await time({ type: "RegisterCharacter", name: "new", character: "new" });
  await time({ ...HIT, character: "new" });
  const chain = [];
  while (chain.length < CHAIN) chain.push(await correct(latest, "new"));
  report(`The last 50 of ${CHAIN} corrections of one hit`, [chain.slice(-50), chain.slice(0, 50)], " ms", {
    atMost: 1.5,
    against: "the first 50",
  });
  await opened.close();
};
