import { supposed, SUPPOSING } from "../../../verbs/mending.ts";
import { param } from "../../../verbs/params.ts";
import { character, number, point, text, toggle } from "../../../verbs/words.ts";
import { debug } from "../../../wording/debug.ts";
import { FLAG, HELP } from "../../../wording/help.ts";
import { type CliCommands, given, inChronicle } from "../command.ts";
import { drawDiff, drawRefusals, drawWhatIf } from "../draw/debug.ts";
import { FILTERS } from "./history.ts";

const MENDED = param("--mended", toggle, FLAG.mended);

export const DEBUGGING: CliCommands = {
  diff: inChronicle(
    HELP.diff,
    {
      from: param("<point>", point),
      to: param("[point]", point),
      character: param("--character <name>", character, FLAG.character),
      limit: param("--limit <entries>", number, FLAG.entries),
      mended: MENDED,
    },
    async ({ ledger, chronicle, show, lang }, options) => {
      const diffs = await ledger.diff(chronicle, options);
      return show(diffs, () => (diffs.length === 0 ? debug.nothingBetween : drawDiff(diffs, lang)));
    },
  ),

  whatif: inChronicle(
    HELP.whatIf,
    { ...SUPPOSING, mended: MENDED },
    async ({ ledger, chronicle, table, show, lang }, values) =>
      given(await supposed(values, table), async (request) => {
        const found = await ledger.whatIf(chronicle, request);
        return show(found, () => drawWhatIf(found, lang, request.mended));
      }),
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
