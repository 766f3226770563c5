import { type ChronicleRow, type HistoryPage, interleave, MAX_PAGE, type Page } from "../../../ledger/door.ts";
import { cli } from "../../../wording/cli.ts";
import { DEBUG_FLAG } from "../../../wording/debug-help.ts";
import { FLAG, HEADING, HELP } from "../../../wording/help.ts";
import { NIGHT_FLAG } from "../../../wording/night-help.ts";
import type { Lang } from "../../../wording/text.ts";
import { drawAudit, drawLevels, drawStep } from "../draw/history.ts";
import { drawSheet, drawTable } from "../draw/sheet.ts";
import type { Flags, Shell } from "../shell.ts";
import { stepThrough } from "../stepper.ts";
import { complain, jsonLine, plainLines, print, write } from "../terminal.ts";
import { type Flag, numeric, readBy, type Verbs } from "../verbs.ts";
import { damage, number } from "../words.ts";
import { printScript, SCRIPT_FLAGS } from "./script.ts";

const A_SCREENFUL = 50;

const BY_SHORT_FORM = new Map(
  Object.entries({
    add: "RegisterCharacter",
    change: "ChangeCharacter",
    hit: "ApplyDamage",
    heal: "SpendBloodToHeal",
    spend: "SpendBlood",
    feed: "GainBlood",
    recover: "GrantRecovery",
    rule: "RuleOnOverflow",
    condition: "SetCondition",
    "ignore-pain": "IgnorePain",
    undo: "RevertEntry",
    redo: "ReinstateEntry",
    correct: "CorrectEntry",
    night: "PayWakingCost",
    transfer: "TransferBlood",
    lose: "LoseBlood",
    status: "SetStatus",
    willpower: "SpendWillpower",
    rules: "SetHouseRules",
    turn: "SetTurn",
  }),
);

export const SESSION: Flag = ["--session <number>", FLAG.session, numeric];

export const SPAN: readonly Flag[] = [
  ["--from <time>", FLAG.from],
  ["--to <time>", FLAG.to],
];

export const MENDED: Flag = ["--mended", FLAG.mended];

const FILTERS: readonly Flag[] = [
  SESSION,
  ["--actor <name>", FLAG.actor],
  ["--command <command>", FLAG.command, readBy((word) => BY_SHORT_FORM.get(word) ?? word)],
  ["--id <id>", DEBUG_FLAG.ofCommand],
  ["--action <action>", DEBUG_FLAG.ofAction],
  ["--damage <type>", FLAG.damage, readBy(damage)],
  ...SPAN,
  MENDED,
  ["--text <words>", FLAG.text],
  ["--chronicle-entries", NIGHT_FLAG.chronicleEntries],
  ["--no-chronicle-entries", NIGHT_FLAG.noChronicleEntries],
];

type Query<Row> = (chronicle: string, filter: Flags) => Promise<Page<Row>>;

/** A person reads the chronicle's own entries among the rest. A program gets them only when it asks. */
const interleaved =
  <Row extends { readonly seq: number }>(
    shell: Shell,
    query: (chronicle: string, filter: Flags) => Promise<HistoryPage<Row>>,
  ): Query<Row | ChronicleRow> =>
  async (chronicle, filter) => {
    const asked = filter.chronicleEntries ?? !shell.settings.json;
    const page = await query(chronicle, { ...filter, chronicleEntries: asked });
    return { rows: interleave(page, filter.order === "desc"), next: page.next };
  };

async function* pagesOf<Row>(shell: Shell, query: Query<Row>, filter: Flags): AsyncGenerator<readonly Row[]> {
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page: Page<Row> = await query(await shell.chronicle(), { ...filter, limit: MAX_PAGE, cursor });
    if (page.rows.length > 0) yield page.rows;
    cursor = page.next;
  }
}

/** However many rows there are, only a page of them is held. With `--json` they are one array, a row to a line. */
const printPages = async <Row>(
  shell: Shell,
  pages: AsyncIterable<readonly Row[]> | Iterable<readonly Row[]>,
  draw: (rows: readonly Row[], lang: Lang) => string[],
): Promise<void> => {
  let any = false;
  for await (const rows of pages) {
    if (shell.settings.json) await write(`${any ? "," : "["}\n${rows.map(jsonLine).join(",\n")}`);
    else await print(...draw(rows, shell.lang));
    any = true;
  }
  if (!any) await shell.show([], () => []);
  else if (shell.settings.json) await print("\n]");
};

const printLog = async <Row>(
  shell: Shell,
  query: Query<Row>,
  draw: (rows: readonly Row[], lang: Lang) => string[],
  { all, ...filter }: Flags,
) => {
  const limit = all
    ? undefined
    : (filter.limit ?? (process.stdout.isTTY && !shell.settings.json ? A_SCREENFUL : undefined));
  if (limit === undefined) return printPages(shell, pagesOf(shell, query, filter), draw);
  const { rows, next } = await query(await shell.chronicle(), { ...filter, limit, order: "desc" });
  if (next !== null && filter.limit === undefined) complain(cli.earlier(rows.length)[shell.lang]);
  return printPages(shell, rows.length > 0 ? [rows.toReversed()] : [], draw);
};

const log = async (shell: Shell, name: string | undefined, { levels: byLevel, ...flags }: Flags): Promise<void> => {
  const filter = { ...flags, character: await shell.characterIfNamed(name) };
  await (byLevel
    ? printLog(shell, shell.ledger.levels, drawLevels, filter)
    : printLog(shell, interleaved(shell, shell.ledger.audit), drawAudit, filter));
};

const show = async (
  shell: Shell,
  name: string | undefined,
  flags: { at?: string; retired?: boolean; mended?: boolean },
): Promise<void> => {
  const { ledger, lang } = shell;
  const { mended } = flags;
  const [chronicle, at] = [await shell.chronicle(), await shell.point(flags.at)];
  if (name === undefined) {
    // A person also sees the retired on whom a ruling is still due.
    const everyone = await ledger.table(chronicle, { ...flags, at, retired: flags.retired ?? !shell.settings.json });
    const sheets = flags.retired
      ? everyone
      : everyone.filter(({ retired, openCases }) => !retired || openCases.length > 0);
    return shell.show(sheets, () =>
      sheets.length === 0 && at === undefined ? cli.nobodyYet : drawTable(sheets, lang),
    );
  }
  const found = await ledger.sheet(chronicle, await shell.character(name), { at, mended });
  const then = mended && at !== undefined ? { at, mended } : { at: `${found.character}#${found.entry}` };
  return shell.show(found, async () => drawSheet(found, await ledger.boxes(chronicle, found.character, then), lang));
};

/** With nothing to narrow it, the latest session. */
const replaySteps = async (shell: Shell, name: string | undefined, { all, ...flags }: Flags): Promise<void> => {
  if (flags.script ?? flags.test) return printScript(shell, name, { ...flags, ...(all !== undefined && { all }) });
  const whole =
    all !== undefined ||
    name !== undefined ||
    Object.keys(flags).some((flag) => !["mended", "chronicleEntries"].includes(flag));
  const session = whole ? undefined : (await shell.ledger.sessions(await shell.chronicle())).at(-1)?.number;
  const pages = pagesOf(shell, interleaved(shell, shell.ledger.replay), {
    session,
    ...flags,
    character: await shell.characterIfNamed(name),
  });
  if (shell.settings.json || !process.stdin.isTTY || !process.stdout.isTTY) {
    return printPages(shell, pages, (steps, lang) => steps.flatMap((step) => drawStep(step, lang)));
  }
  async function* drawn(): AsyncGenerator<string[]> {
    for await (const steps of pages) for (const step of steps) yield drawStep(step, shell.lang);
  }
  return stepThrough(drawn(), cli.replayKeys[shell.lang]);
};

const printRecap = async (shell: Shell, session: string | undefined, flags: Flags): Promise<void> => {
  const options = { ...(session !== undefined && { session: number(session) }), ...flags };
  const markdown = await shell.ledger.recap(await shell.chronicle(), options);
  await shell.show({ markdown }, () => [plainLines(markdown.trimEnd())]);
};

export const historyCommands = (verbs: Verbs): void => {
  verbs.under(HEADING.reading);
  verbs.add("show [character]", HELP.show, [["--at <point>", FLAG.at], MENDED, ["--retired", FLAG.withRetired]], show);
  verbs.add(
    "log [character]",
    HELP.log,
    [...FILTERS, ["--levels", FLAG.levels], ["--limit <rows>", FLAG.limit, numeric], ["--all", FLAG.all]],
    log,
  );
  verbs.add(
    "replay [character]",
    HELP.replay,
    [...FILTERS, ["--all", FLAG.everySession], ...SCRIPT_FLAGS],
    replaySteps,
  );
  verbs.add("recap [session]", HELP.recap, [SESSION, ["--npcs", FLAG.withNpcs]], printRecap);
};
