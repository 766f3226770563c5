import { LIMITS } from "../../domain/limits.ts";
import { importing } from "../../wording/import.ts";
import { onSheets } from "../../wording/import-sheets.ts";
import type { Context } from "../queries/scope.ts";
import { baselineOf } from "./baseline.ts";
import { actorId, openingId } from "./command-ids.ts";
import type { Findings } from "./findings.ts";
import { match } from "./match.ts";
import type { ImportPlan, ImportStep, SheetOrder } from "./plan.ts";
import type { ImportOptions, ImportReport } from "./report.ts";
import type { SheetInFile } from "./source.ts";

const handleOf = ({ id, profile }: SheetInFile): string => id ?? profile.name;

/**
 * Plans a roster or a Foundry actor. A new character is registered, under ids that come from its row, so that the row
 * is known again. One who is in the chronicle is changed only by an update, which makes the whole file one action.
 */
export const planSheets = async (
  context: Context,
  chronicle: string,
  { actors, count }: { readonly actors: readonly SheetInFile[]; readonly count: number },
  { npc, update = false }: ImportOptions,
  findings: Findings,
): Promise<ImportPlan> => {
  const { baseline, imported } = await baselineOf(context, chronicle, actors.map(handleOf));
  const done = new Set(imported.map(({ id }) => id));
  const lines = new Map<string, number | null>();
  const changes: ImportReport["changes"][number][] = [];

  /** Undefined if the findings say why the row cannot be taken. */
  const stepsOf = (actor: SheetInFile): ImportStep[] | undefined => {
    const { line, profile } = actor;
    const character = baseline.ids.get(handleOf(actor)) ?? "";
    const earlier = lines.get(character);
    if (character === "" || earlier) {
      findings.problem(
        line,
        earlier ? onSheets.twice(profile.name, earlier) : importing.badName(profile.name, LIMITS.name),
      );
      return undefined;
    }
    lines.set(character, line);
    const id = actorId(actor);
    const stepsFor = (orders: readonly SheetOrder[]): ImportStep[] =>
      orders.map((order) => ({ line, command: { ...order, chronicle: baseline.id, id: openingId(id, order) } }));
    const state = baseline.characters.get(character)?.state;
    const asNew = { ...actor, profile: { ...profile, npc: profile.npc ?? npc } };
    const matched = match(baseline, character, state ? actor : asNew);
    for (const warning of matched.warnings) findings.warn(line, warning);

    if (update && state?.profile.retired && actor.retired === undefined)
      findings.warn(line, onSheets.retired(profile.name));
    if (!state || update) {
      if (matched.problem) findings.problem(line, matched.problem);
      else if (state && matched.orders.length > 0)
        changes.push({ line, character, name: state.profile.name, detail: matched.summary[context.lang] });
      return matched.problem ? undefined : stepsFor(matched.orders);
    }
    if (matched.orders.length === 0 && !matched.problem) return [];
    if (done.has(id)) {
      // An import that was cut short is finished, unless the character has played on since.
      const opening = stepsFor(match({ ...baseline, characters: new Map() }, character, asNew).orders);
      const left = opening.filter(({ command }) => !done.has(command.id ?? ""));
      if (left.length > 0 && opening.length - left.length === state.entry) return left;
      findings.warn(line, onSheets.playedOn(profile.name));
      findings.need("update");
      return [];
    }
    findings.problem(line, onSheets.exists(profile.name));
    findings.need("update");
    return undefined;
  };

  const rows = actors.map(stepsOf);
  const steps = rows.flatMap((steps) => steps ?? []);
  if (update && steps.length > LIMITS.group)
    findings.problem(null, onSheets.tooManyChanges(steps.length, LIMITS.group));
  return {
    baseline,
    steps: () => steps,
    asOneAction: update,
    rows: count,
    imported: rows.filter((steps) => steps?.length).length,
    already: rows.filter((steps) => steps?.length === 0).length,
    unknownCharacters: [],
    sessions: [],
    changes,
  };
};
