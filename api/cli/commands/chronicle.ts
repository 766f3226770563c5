import { CHRONICLE } from "../../../verbs/chronicle.ts";
import { param } from "../../../verbs/params.ts";
import { REMARKS } from "../../../verbs/verb.ts";
import { text } from "../../../verbs/words.ts";
import { cli } from "../../../wording/cli.ts";
import { chronicleEntryText } from "../../../wording/entries.ts";
import { HELP } from "../../../wording/help.ts";
import { sessionText } from "../../../wording/terms.ts";
import { VERB } from "../../../wording/verbs.ts";
import { type CliCommands, inChronicle, onLedger } from "../command.ts";
import { columns, localTime } from "../draw/columns.ts";
import { DRY_RUN, tell } from "../record.ts";
import type { InChronicle } from "../shell.ts";
import { plain } from "../terminal.ts";
import { rendered } from "./verbs.ts";

const showRules = async ({ ledger, chronicle, show }: InChronicle) => {
  const { houseRules } = await ledger.chronicle(chronicle);
  return show(houseRules, () => chronicleEntryText([{ type: "HouseRulesSet", houseRules }]));
};

export const showTurn = async ({ table, show }: InChronicle) => {
  const turn = await table.turn();
  return show({ turn }, () => (turn === null ? cli.noTurn : chronicleEntryText([{ type: "TurnSet", turn }])));
};

const listSessions = inChronicle(HELP.sessionList, {}, async ({ ledger, chronicle, show, lang }) => {
  const all = await ledger.sessions(chronicle);
  const rows = all.map(({ number, title, startedAt, seal }) => [
    String(number),
    localTime(startedAt),
    plain(title ?? ""),
    seal ?? cli.stillOpen[lang],
  ]);
  return show(all, () => columns(rows));
});

export const CHRONICLES: CliCommands = {
  create: onLedger(
    HELP.create,
    { name: param("<name...>", text), ...REMARKS, ...DRY_RUN },
    async (shell, { dryRun, ...fields }) => {
      const command = { type: "CreateChronicle", chronicle: shell.settings.chronicle || undefined, ...fields };
      return tell(shell, await shell.ledger.execute(command, { dryRun }));
    },
  ),

  chronicles: onLedger(HELP.chronicles, {}, async ({ ledger, show, lang }) => {
    const all = await ledger.chronicles();
    const rows = all.map(({ chronicle, name, session }) => [
      chronicle,
      plain(name),
      session === null ? "" : sessionText(session)[lang],
    ]);
    return show(all, () => (all.length === 0 ? cli.noChronicleYet : columns(rows)));
  }),

  session: { help: VERB.session, params: {} },
  "session list": { ...listSessions, isDefault: true },
  ...rendered(CHRONICLE, { rules: showRules }),
};
