import { string } from "io-ts";
import { type ChronicleRow, type HistoryPage, interleave, MAX_PAGE, type Page } from "../../../ledger/door.ts";
import { VERBS } from "../../../verbs/catalogue.ts";
import { type Given, misused, param } from "../../../verbs/params.ts";
import { character, damage, number, point, text, toggle, word } from "../../../verbs/words.ts";
import { cli, misuse } from "../../../wording/cli.ts";
import { debug } from "../../../wording/debug.ts";
import { FLAG, HELP } from "../../../wording/help.ts";
import { story } from "../../../wording/story.ts";
import type { Lang } from "../../../wording/text.ts";
import { scriptAsLines, scriptAsTest } from "../../files/script.ts";
import { type CliCommands, inChronicle } from "../command.ts";
import { drawAudit, drawFights, drawLevels, drawStep } from "../draw/history.ts";
import { drawDue, drawSheet, drawTable } from "../draw/sheet.ts";
import type { InChronicle } from "../shell.ts";
import { stepThrough } from "../stepper.ts";
import { complain, jsonLine, plainLines, print, write } from "../terminal.ts";

const A_SCREENFUL = 50;

const ALSO_AUDITED = new Map(Object.entries({ add: "RegisterCharacter", transfer: "TransferBlood" }));

/** A verb's name stands for the type of its entries. */
const entryType = word(
  string,
  text.expected,
  ([name = ""]) => VERBS.get(name)?.audited ?? ALSO_AUDITED.get(name) ?? name,
);

export const FILTERS = {
  character: param("[character]", character),
  session: param("--session <number>", number, FLAG.session),
  night: param("--night <number>", number, FLAG.night),
  fight: param("--fight <number>", number, FLAG.fight),
  turn: param("--turn <number>", number, FLAG.turn),
  actor: param("--actor <name>", text, FLAG.actor),
  command: param("--command <command>", entryType, FLAG.command),
  id: param("--id <id>", text, FLAG.ofCommand),
  action: param("--action <action>", text, FLAG.ofAction),
  damage: param("--damage <type>", damage, FLAG.damage),
  from: param("--from <time>", text, FLAG.from),
  to: param("--to <time>", text, FLAG.to),
  mended: param("--mended", toggle, FLAG.mended),
  text: param("--text <words>", text, FLAG.text),
  chronicleEntries: param("--chronicle-entries", toggle, FLAG.chronicleEntries, { negated: FLAG.noChronicleEntries }),
};

type Filter = Given<typeof FILTERS> & { readonly limit?: number; readonly order?: "desc"; readonly cursor?: string };

type Query<Row> = (chronicle: string, filter: Filter) => Promise<Page<Row>>;

/** A person reads the chronicle's own entries among the rest. A program gets them only when it asks. */
const interleaved =
  <Row extends { readonly seq: number }>(
    shell: InChronicle,
    query: (chronicle: string, filter: Filter) => Promise<HistoryPage<Row>>,
  ): Query<Row | ChronicleRow> =>
  async (chronicle, filter) => {
    const page = await query(chronicle, {
      ...filter,
      chronicleEntries: filter.chronicleEntries ?? !shell.settings.json,
    });
    return { rows: interleave(page, filter.order === "desc"), next: page.next };
  };

async function* pagesOf<Row>(shell: InChronicle, query: Query<Row>, filter: Filter): AsyncGenerator<readonly Row[]> {
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page: Page<Row> = await query(shell.chronicle, { ...filter, limit: MAX_PAGE, cursor });
    if (page.rows.length > 0) yield page.rows;
    cursor = page.next;
  }
}

/** However many rows there are, only a page of them is held. With `--json` they are one array, a row to a line. */
const printPages = async <Row>(
  shell: InChronicle,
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

const log = inChronicle(
  HELP.log,
  {
    ...FILTERS,
    levels: param("--levels", toggle, FLAG.levels),
    limit: param("--limit <rows>", number, FLAG.limit),
    all: param("--all", toggle, FLAG.all),
  },
  (shell, { levels, limit: asked, all, ...filter }) => {
    const limit = all ? undefined : (asked ?? (process.stdout.isTTY && !shell.settings.json ? A_SCREENFUL : undefined));
    const printLog = async <Row>(query: Query<Row>, draw: (rows: readonly Row[], lang: Lang) => string[]) => {
      if (limit === undefined) return printPages(shell, pagesOf(shell, query, filter), draw);
      const { rows, next } = await query(shell.chronicle, { ...filter, limit, order: "desc" });
      if (next !== null && asked === undefined) complain(cli.earlier(rows.length)[shell.lang]);
      return printPages(shell, rows.length > 0 ? [rows.toReversed()] : [], draw);
    };
    return levels
      ? printLog(shell.ledger.levels, drawLevels)
      : printLog(interleaved(shell, shell.ledger.audit), drawAudit);
  },
);

const show = inChronicle(
  HELP.show,
  {
    character: FILTERS.character,
    at: param("--at <point>", point, FLAG.at),
    mended: FILTERS.mended,
    retired: param("--retired", toggle, FLAG.withRetired),
  },
  async ({ ledger, chronicle, settings, show, lang }, { character, at, mended, retired }) => {
    if (character === undefined) {
      // A person also sees the retired on whom a ruling is still due.
      const everyone = await ledger.table(chronicle, { at, mended, retired: retired ?? !settings.json });
      const sheets = everyone.filter((sheet) => retired || !sheet.retired || sheet.openCases.length > 0);
      if (at !== undefined) return show(sheets, () => drawTable(sheets, lang));
      if (sheets.length === 0) return show(sheets, () => cli.nobodyYet);
      return show(sheets, async () => [...drawTable(sheets, lang), ...drawDue(await ledger.scene(chronicle), lang)]);
    }
    const found = await ledger.sheet(chronicle, character, { at, mended });
    return show(found, async () => {
      const [now] = at === undefined ? (await ledger.scene(chronicle, { character })).characters : [];
      return drawSheet(found, await ledger.boxes(chronicle, character, { at, mended }), lang, now);
    });
  },
);

/** A script that does not reproduce its session is still printed: it shows the fault. */
const printScript = async (shell: InChronicle, session: number | undefined, asTest = false): Promise<void> => {
  const { ledger, chronicle, lang, settings } = shell;
  const script = await ledger.script(chronicle, { session });
  if (!script.reproduces) complain(debug.doesNotReproduce[lang]);
  if (settings.json) await print(jsonLine(script));
  else await write(asTest ? scriptAsTest(script, { lang }) : scriptAsLines(script));
};

/** With nothing to narrow it, the latest session. */
const replay = inChronicle(
  HELP.replay,
  {
    ...FILTERS,
    all: param("--all", toggle, FLAG.everySession),
    script: param("--script", toggle, FLAG.script),
    test: param("--test", toggle, FLAG.test),
  },
  async (shell, { script, test, all, ...filter }) => {
    const hasMoreThan = (...keys: string[]) => all || Object.keys(filter).some((key) => !keys.includes(key));
    if (script ?? test)
      return hasMoreThan("session") ? misused(misuse.wholeSession) : printScript(shell, filter.session, test);
    const session = hasMoreThan("mended", "chronicleEntries")
      ? filter.session
      : (await shell.ledger.sessions(shell.chronicle)).at(-1)?.number;
    const pages = pagesOf(shell, interleaved(shell, shell.ledger.replay), { ...filter, session });
    if (shell.settings.json || !process.stdin.isTTY || !process.stdout.isTTY) {
      return printPages(shell, pages, (steps, lang) => steps.flatMap((step) => drawStep(step, lang)));
    }
    async function* drawn(): AsyncGenerator<string[]> {
      for await (const steps of pages) for (const step of steps) yield drawStep(step, shell.lang);
    }
    await stepThrough(drawn(), cli.replayKeys[shell.lang]);
  },
);

const recap = inChronicle(
  HELP.recap,
  { session: { ...FILTERS.session, arg: "[session]" }, npcs: param("--npcs", toggle, FLAG.withNpcs) },
  async ({ ledger, chronicle, show }, options) => {
    const markdown = await ledger.recap(chronicle, options);
    return show({ markdown }, () => [plainLines(markdown.trimEnd())]);
  },
);

const fights = inChronicle(HELP.fights, {}, async ({ ledger, chronicle, show, lang }) => {
  const all = await ledger.fights(chronicle);
  return show(all, () => (all.length === 0 ? story.noFights : drawFights(all, lang)));
});

export const HISTORY: CliCommands = { show, log, fights, replay, recap };
