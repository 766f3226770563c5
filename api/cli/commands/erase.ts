import { param } from "../../../verbs/params.ts";
import { text, toggle } from "../../../verbs/words.ts";
import { ERASE_HELP, erasure } from "../../../wording/erasure.ts";
import { inChronicle } from "../command.ts";
import { plain } from "../terminal.ts";

const ERASE = {
  entry: param("[entry]", text),
  actor: param("--actor <name>", text, ERASE_HELP.actor),
  confirm: param("--yes", toggle, ERASE_HELP.yes),
};

export const erase = inChronicle(ERASE_HELP.erase, ERASE, async ({ ledger, chronicle, show, lang }, request) => {
  const found = await ledger.erase(chronicle, request);
  const indented = (lines: readonly string[]) => lines.map((line) => `  ${plain(line)}`);
  const limits = [
    ...(found.attested > 0 ? [erasure.attested(found.attested)[lang]] : []),
    erasure.outOfReachHeading[lang],
    ...indented(found.outOfReach),
  ];
  return show(found, () => {
    if (found.erased) return [plain(erasure.done(found)[lang]), ...limits];
    if (found.texts.length === 0) return erasure.nothing;
    return [
      plain(erasure.would(found)[lang]),
      ...indented(found.texts),
      erasure.alsoRefusals[lang],
      ...limits,
      erasure.confirm[lang],
    ];
  });
});
