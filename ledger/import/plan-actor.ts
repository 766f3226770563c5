import { idOf } from "../../domain/ids.ts";
import { LIMITS } from "../../domain/limits.ts";
import { importing } from "../../wording/import.ts";
import type { Context } from "../queries/scope.ts";
import type { Findings } from "./findings.ts";
import { baselineOf, type ImportStep } from "./imported.ts";
import { actorId } from "./marks.ts";
import type { Plan } from "./plan.ts";
import type { ImportOptions } from "./report.ts";
import type { Actor } from "./source.ts";

/** An actor is a registration, so it never overwrites: the same actor again is done already, and any other is refused. */
export const planActor = async (
  context: Context,
  chronicle: string,
  actor: Actor | undefined,
  { npc }: ImportOptions,
  findings: Findings,
): Promise<Plan> => {
  const { baseline, imported } = await baselineOf(context, chronicle, new Set(actor ? [actor.sheet.name] : []));
  const planOf = (steps: readonly ImportStep[], already = 0): Plan => ({
    baseline,
    script: () => steps.map((step) => ({ line: null, step })),
    rows: 1,
    imported: 1 - already,
    already,
    unknownCharacters: [],
    sessions: [],
  });
  if (!actor) return planOf([]);

  const { sheet, ignoringPain } = actor;
  const existing = baseline.ids.get(sheet.name);
  const address = { chronicle: baseline.id, character: existing ?? idOf(sheet.name) };
  const id = actorId(actor);
  const isDone = (step: ImportStep): boolean => imported.some((entry) => entry.id === step.id);
  const registration: ImportStep = { type: "RegisterCharacter", ...address, id, ...sheet, npc };
  const pain: ImportStep[] = ignoringPain ? [{ type: "IgnorePain", ...address, id: `${id}:pain`, on: true }] : [];

  if (isDone(registration))
    return planOf(
      pain.filter((step) => !isDone(step)),
      1,
    );
  if (existing === undefined && address.character !== "") return planOf([registration, ...pain]);
  findings.problem(null, existing ? importing.actorExists(sheet.name) : importing.badName(sheet.name, LIMITS.name));
  return planOf([]);
};
