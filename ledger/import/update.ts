import { onSheets } from "../../wording/import-sheets.ts";
import { inEach, type Text } from "../../wording/text.ts";
import { execute } from "../commands/execute.ts";
import { Halt } from "../failure.ts";
import type { Context } from "../queries/scope.ts";
import { digest, updateId } from "./marks.ts";
import type { Plan } from "./plan.ts";

/** An update as one group. Each character's first command expects the entry that the difference was taken from. */
const commandsOf = ({ baseline, script }: Plan): object[] => {
  const seen = new Set<string>();
  return Array.from(script(), ({ step: { chronicle, id, ...order } }) => {
    if (!("character" in order) || seen.has(order.character)) return order;
    seen.add(order.character);
    return { ...order, expectedEntry: baseline.cast.get(order.character)?.state.entry };
  });
};

/** Tells one update from another, and the same update of sheets that have changed since. */
export const previewOf = (plan: Plan): string => digest(commandsOf(plan), 16);

export const recordUpdate = async (context: Context, plan: Plan, note: Text): Promise<void> => {
  const commands = commandsOf(plan);
  if (commands.length === 0) return;
  const group = { type: "RecordTogether", chronicle: plan.baseline.id, commands, note: note[context.lang] };
  const answer = await execute(context, { ...group, id: updateId(previewOf(plan)) }, false);
  if (answer.ok) return;
  if (answer.code === "conflict") throw new Halt("conflict", onSheets.changedSince);
  throw new Halt(
    answer.code,
    inEach(() => answer.detail),
  );
};
