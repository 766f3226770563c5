import { LRUCache } from "lru-cache";
import type { Refused } from "../../ledger/door.ts";
import { bot } from "../../wording/discord/bot.ts";
import type { Text } from "../../wording/text.ts";
import type { Button, Call } from "./call.ts";

/** A command that the ledger has yet to decode. */
export type Sent = Readonly<Record<string, unknown>>;

export type WayOut = readonly [label: Text, command: Sent];

/** What might get a refused spend through. */
export const spendWaysOut = (command: Sent, { figures }: Refused, { lang }: Call): WayOut[] => {
  const healable = figures?.healable;
  return [
    [bot.spread, { ...command, spread: true }],
    [bot.allow, { ...command, override: bot.allowed[lang] }],
    ...(typeof healable === "number" ? [[bot.healOnly(healable), { ...command, points: healable }] as const] : []),
  ];
};

/** The commands behind the buttons of refusals. They are too long for a button's id, so they last 15 minutes in memory. */
export class WaysOut {
  readonly #offered = new LRUCache<string, Sent>({ max: 1000, ttl: 15 * 60_000 });

  /**
   * Buttons for those that the ledger would accept from this person now. All keep the id of the command that was refused,
   * so however many are pressed, it is recorded once.
   */
  async offer(call: Call, candidates: readonly WayOut[]): Promise<Button[]> {
    const buttons: Button[] = [];
    for (const [nth, [label, sent]] of candidates.entries()) {
      const command = { id: call.id, chronicle: call.chronicle, ...sent };
      if (!(await call.ledger.execute(command, { dryRun: true })).ok) continue;
      const id = `retry ${call.id} ${nth}`;
      this.#offered.set(id, command);
      buttons.push({ label: label[call.lang], id });
    }
    return buttons;
  }

  behind(button: string): Sent | undefined {
    return this.#offered.get(button);
  }
}
