import { LRUCache } from "lru-cache";
import type { Refused } from "../../ledger/door.ts";
import type { Draft } from "../../verbs/verb.ts";
import { bot } from "../../wording/discord/bot.ts";
import type { Lang, Text } from "../../wording/text.ts";
import type { Button, Call } from "./call.ts";

export type WayOut = readonly [label: Text, draft: Draft];

/** What might get a refused spend through. */
export const spendWaysOut = (draft: Draft, { figures }: Refused, lang: Lang): WayOut[] => {
  if (draft.type !== "SpendBlood" && draft.type !== "SpendBloodToHeal") return [];
  const healable = figures?.healable;
  return [
    [bot.spread, { ...draft, spread: true }],
    [bot.allow, { ...draft, override: bot.allowed[lang] }],
    ...(typeof healable === "number" ? [[bot.healOnly(healable), { ...draft, points: healable }] as const] : []),
  ];
};

/** The commands behind the buttons of refusals. They are too long for a button's id, so they last 15 minutes in memory. */
export class WaysOut {
  readonly #offered = new LRUCache<string, Draft>({ max: 1000, ttl: 15 * 60_000 });

  /**
   * Buttons for those that the ledger would accept from this person now. All keep the id of the command that was refused,
   * so however many are pressed, it is recorded once.
   */
  async offer({ id: refusedId, chronicle, ledger, lang }: Call, candidates: readonly WayOut[]): Promise<Button[]> {
    const buttons: Button[] = [];
    for (const [nth, [label, candidate]] of candidates.entries()) {
      const draft = { id: refusedId, ...candidate };
      if (!(await ledger.execute({ ...draft, chronicle }, { dryRun: true })).ok) continue;
      const id = `retry ${refusedId} ${nth}`;
      this.#offered.set(`${chronicle} ${id}`, draft);
      buttons.push({ label: label[lang], id });
    }
    return buttons;
  }

  behind({ chronicle }: Call, button: string): Draft | undefined {
    return this.#offered.get(`${chronicle} ${button}`);
  }
}
