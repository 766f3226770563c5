import { CHRONICLE } from "../../../verbs/chronicle.ts";
import { misused, param } from "../../../verbs/params.ts";
import { REMARKS } from "../../../verbs/verb.ts";
import { text, toggle } from "../../../verbs/words.ts";
import { cli, misuse } from "../../../wording/cli.ts";
import { chronicleEntryText } from "../../../wording/entries.ts";
import { FLAG, HELP } from "../../../wording/help.ts";
import { sessionText } from "../../../wording/terms.ts";
import { type Help, VERB } from "../../../wording/verbs.ts";
import { type CliCommands, inChronicle, onLedger } from "../command.ts";
import { columns, localTime } from "../draw/columns.ts";
import { DRY_RUN, tell } from "../record.ts";
import { chronicleOf, type InChronicle } from "../shell.ts";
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

/** Its chronicle is named outright, or else as any other command's. */
const closing = (help: Help, type: "CloseChronicle" | "ReopenChronicle") =>
  onLedger(
    help,
    { name: param("[chronicle...]", text), ...REMARKS, ...DRY_RUN },
    async (shell, { name, dryRun, ...remarks }) => {
      if (name !== undefined && shell.program.getOptionValueSource("chronicle") === "cli")
        return misused(misuse.idleFlag("--chronicle"));
      const chronicle = name ?? (await chronicleOf(shell));
      return typeof chronicle === "string"
        ? tell(shell, await shell.ledger.execute({ type, chronicle, ...remarks }, { dryRun }))
        : chronicle;
    },
  );

export const CHRONICLES: CliCommands = {
  create: onLedger(
    HELP.create,
    { name: param("<name...>", text), ...REMARKS, ...DRY_RUN },
    async (shell, { dryRun, ...fields }) => {
      const command = { type: "CreateChronicle", chronicle: shell.settings.chronicle || undefined, ...fields };
      return tell(shell, await shell.ledger.execute(command, { dryRun }));
    },
  ),

  close: closing(HELP.close, "CloseChronicle"),
  reopen: closing(HELP.reopen, "ReopenChronicle"),

  chronicles: onLedger(
    HELP.chronicles,
    { closed: param("--closed", toggle, FLAG.withClosed) },
    async ({ ledger, show, lang }, options) => {
      const all = await ledger.chronicles(options);
      const rows = all.map(({ chronicle, name, session, closed }) => [
        chronicle,
        plain(name),
        session === null ? (closed ? cli.closed[lang] : "") : sessionText(session)[lang],
      ]);
      return show(all, () => (all.length === 0 ? cli.noChronicleYet : columns(rows)));
    },
  ),

  session: { help: VERB.session, params: {} },
  "session list": { ...listSessions, isDefault: true },
  ...rendered(CHRONICLE, { rules: showRules }),
};
