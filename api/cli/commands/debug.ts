import { REPLACING, replaced } from "../../../verbs/mending.ts";
import { misused, param } from "../../../verbs/params.ts";
import { character, number, point, text, toggle } from "../../../verbs/words.ts";
import { misuse } from "../../../wording/cli.ts";
import { debug } from "../../../wording/debug.ts";
import { FLAG, HELP } from "../../../wording/help.ts";
import { type CliCommands, given, inChronicle } from "../command.ts";
import { drawDiff, drawRefusals, drawWhatIf } from "../draw/debug.ts";
import { FILTERS } from "./history.ts";

export const DEBUGGING: CliCommands = {
  diff: inChronicle(
    HELP.diff,
    {
      from: param("<point>", point),
      to: param("[point]", point),
      character: param("--character <name>", character, FLAG.character),
      limit: param("--limit <entries>", number, FLAG.entries),
    },
    async ({ ledger, chronicle, show, lang }, options) => {
      const diffs = await ledger.diff(chronicle, options);
      return show(diffs, () => (diffs.length === 0 ? debug.nothingBetween : drawDiff(diffs, lang)));
    },
  ),

  whatif: inChronicle(
    HELP.whatIf,
    {
      ...REPLACING,
      without: param("--without", toggle, FLAG.without),
      until: param("--until <point>", point, FLAG.until),
    },
    async ({ ledger, chronicle, table, show, lang }, values) => {
      const { character, entry, replacement, without, until } = values;
      if (entry === undefined || !without === !replacement) return misused(misuse.whatIf);
      const ask = async (request: object) => {
        const found = await ledger.whatIf(chronicle, request);
        return show(found, () => drawWhatIf(found, lang));
      };
      return without ? ask({ character, entry, without, until }) : given(await replaced(values, table), ask);
    },
  ),

  refusals: inChronicle(
    HELP.refusals,
    {
      character: FILTERS.character,
      session: FILTERS.session,
      actor: FILTERS.actor,
      code: param("--code <code>", text, FLAG.code),
      limit: param("--limit <rows>", number, FLAG.latest),
    },
    async ({ ledger, chronicle, show, lang }, filter) => {
      const rows = await ledger.refusals(chronicle, filter);
      return show(rows, () => (rows.length === 0 ? debug.noRefusals : drawRefusals(rows, lang)));
    },
  ),
};
