import type { Notice } from "../../domain/actions/notices.ts";
import type { Sheet } from "../../domain/character/sheet.ts";
import type { Command } from "../../domain/commands.ts";
import type { HouseRules } from "../../domain/events.ts";
import { sees } from "../../projections/sight/characters.ts";
import { type Sight, sightOf, sightOfOnly, textsOf } from "../../projections/sight/sight.ts";
import { failureOf } from "../failure.ts";
import { within } from "../queries/scope.ts";
import type { Done } from "./answering.ts";
import type { Job } from "./job.ts";

// What a player is told of their own command.

/** Views that are slower than this, or fail, only make the answer show less. */
const PATIENCE_MS = 250;

const sightInViews = (job: Job): Promise<Sight | undefined> =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, PATIENCE_MS, undefined);
    within(job, job.chronicle, sightOf)
      .catch((error: unknown) => void failureOf(error))
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });

interface Told {
  readonly steps: Done["steps"];
  readonly sheets: readonly Sheet[];
  readonly notices: readonly Notice[];
}

/** The views are asked only if the answer holds text that the command did not, such as an earlier status. */
export const seenAnswer = async (job: Job, command: Command, rules: HouseRules, told: Told): Promise<Told> => {
  const { caller } = job;
  const reader = { npcs: caller.npcs, only: rules.privateSheets ? caller.characters : undefined };
  const sheets = told.sheets.filter(({ character, npc }) => sees(reader, { id: character, npc }));
  const steps = told.steps.filter((step) => sheets.some(({ character }) => character === step.character));
  const notices = told.notices.filter((each) => !("name" in each) || sheets.some(({ name }) => name === each.name));
  const through = (sight: Sight): Told => ({
    steps: steps.map((step) => {
      const { character, after, events } = step;
      return {
        ...step,
        events: sight.entry({ character, entry: after.entry, actor: caller.name, command, events }).events,
      };
    }),
    sheets: sheets.map(sight.sheet),
    notices,
  });

  const typed = new Set(textsOf({ command, events: [] }));
  const others = new Set<string>();
  const withOwnText = through(
    sightOfOnly((text) => {
      if (!typed.has(text)) others.add(text);
      return typed.has(text);
    }),
  );
  const sight = others.size === 0 ? undefined : await sightInViews(job);
  return sight ? through(sight) : withOwnText;
};
