import * as E from "fp-ts/lib/Either.js";
import { onSheets } from "../../wording/import-sheets.ts";
import { inEach, type Text } from "../../wording/text.ts";
import { execute } from "../commands/execute.ts";
import { type Refusable, refused } from "../failure.ts";
import type { Context } from "../queries/scope.ts";
import { digest, updateId } from "./command-ids.ts";
import type { ImportPlan } from "./plan.ts";

/** An update as one group. Each character's first command expects the entry that the difference was taken from. */
const commandsOf = ({ baseline, steps }: ImportPlan): object[] => {
  const seen = new Set<string>();
  return Array.from(steps(), ({ command: { chronicle, id, ...order } }) => {
    if (!("character" in order) || seen.has(order.character)) return order;
    seen.add(order.character);
    return { ...order, expectedEntry: baseline.characters.get(order.character)?.state.entry };
  });
};

/** Tells one update from another, and the same update of sheets that have changed since. */
export const previewOf = (plan: ImportPlan): string => digest(commandsOf(plan), 16);

export const recordUpdate = async (context: Context, plan: ImportPlan, note: Text): Promise<Refusable<null>> => {
  const commands = commandsOf(plan);
  if (commands.length === 0) return E.right(null);
  const group = { type: "RecordTogether", chronicle: plan.baseline.id, commands, note: note[context.lang] };
  const answer = await execute(context, { ...group, id: updateId(previewOf(plan)) }, false);
  if (answer.ok) return E.right(null);
  return refused(answer.code, answer.code === "conflict" ? onSheets.changedSince : inEach(() => answer.detail));
};
