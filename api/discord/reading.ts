import type { AuditRow, Door, Sheet } from "../../ledger/door.ts";
import { param } from "../../verbs/params.ts";
import { onlyOwn } from "../../verbs/table.ts";
import { between, character, number } from "../../verbs/words.ts";
import { remarksText } from "../../wording/answers.ts";
import { cli } from "../../wording/cli.ts";
import { COMMAND, OPTION } from "../../wording/discord/commands.ts";
import { bold, entryLine, opponentLine, sheetLine } from "../../wording/discord/lines.ts";
import { inert } from "../../wording/markdown.ts";
import { dueTexts, inSceneText, storyTimeText } from "../../wording/story.ts";
import { type Lang } from "../../wording/text.ts";
import { PARAM, unclear } from "../../wording/verbs.ts";
import { casesOf } from "./buttons.ts";
import { type Call, privately, publicly, refused, slash } from "./call.ts";

const USUAL_LOG_ROWS = 10;
const MOST_LOG_ROWS = 50;
const NOTE_SHOWN = 200;

/** The channel reads along through the onlooker. A character whom it cannot see is shown to the asker alone. */
const readerOf = async (call: Call, character: string | undefined): Promise<[Door, typeof publicly]> => {
  const { ledger, chronicle } = call;
  const isHidden =
    character !== undefined &&
    ((await ledger.sheet(chronicle, character)).npc || (await ledger.chronicle(chronicle)).houseRules.privateSheets);
  return isHidden ? [ledger, privately] : [call.onlooker, publicly];
};

const WHOSE = { character: param("[character]", character, PARAM.character) };

const sheet = slash(COMMAND.sheet, WHOSE, async (call, { character = onlyOwn(call.table) }) => {
  if (character === undefined) return refused(call, unclear.whose);
  const [reader, post] = await readerOf(call, character);
  const found = await reader.sheet(call.chronicle, character);
  const { lines, buttons } = casesOf(found, call.lang);
  const { characters } = await reader.scene(call.chronicle, { character });
  const now = characters.map((each) => inert(inSceneText(each, found.blood?.perTurn)[call.lang])).filter(Boolean);
  return [post([sheetLine(found, call.lang), ...now, ...lines], buttons)];
});

const table = slash(COMMAND.table, {}, async ({ ledger, onlooker, chronicle, lang }) => {
  const drawn = (sheets: readonly Sheet[]): string[] => sheets.map((each) => sheetLine(each, lang));
  const [own, open] = [await ledger.table(chronicle), await onlooker.table(chronicle)];
  const inTheOpen = new Set(open.map(({ character }) => character));
  const npcs = own.filter(({ npc }) => npc);
  const kept = own.filter(({ character, npc }) => !npc && !inTheOpen.has(character));
  const rough = (await onlooker.opponents(chronicle)).map((each) => opponentLine(each, lang));
  return [
    privately([...drawn(kept), ...(npcs.length === 0 ? [] : [bold(cli.npcs[lang]), ...drawn(npcs)])]),
    publicly([...drawn(open), ...rough]),
  ];
});

const logLine = (row: AuditRow, lang: Lang): string => {
  const letters = Array.from(row.note ?? "");
  const note = row.note && `"${letters.slice(0, NOTE_SHOWN).join("")}${letters.length > NOTE_SHOWN ? "…" : ""}"`;
  const remarks = [storyTimeText(row)[lang], row.actor, remarksText(row)[lang], note];
  return `${entryLine(row, lang)} · ${inert(remarks.filter(Boolean).join(" · "))}`;
};

const LOG = {
  ...WHOSE,
  limit: param("[count]", between(1, MOST_LOG_ROWS), OPTION.count),
  night: param("--night <number>", number, OPTION.night),
  fight: param("--fight <number>", number, OPTION.fight),
  turn: param("--turn <number>", number, OPTION.turn),
};

const log = slash(COMMAND.log, LOG, async (call, { character, limit = USUAL_LOG_ROWS, ...when }) => {
  const [reader, post] = await readerOf(call, character);
  const { rows } = await reader.audit(call.chronicle, { character, limit, ...when, order: "desc" });
  return [post(rows.toReversed().map((row) => logLine(row, call.lang)))];
});

/** The statuses that are due: in the open, and to the asker alone those that only they may read. */
export const dueLines = async ({ ledger, onlooker, chronicle, lang }: Call) => {
  const dueFor = async (reader: Door) =>
    dueTexts((await reader.scene(chronicle)).characters).map((due) => inert(due[lang]));
  const [open, own] = [await dueFor(onlooker), await dueFor(ledger)];
  return [publicly(open), privately(own.filter((line) => !open.includes(line)))].filter(
    ({ lines }) => lines.length > 0,
  );
};

export const recapLines = async (onlooker: Door, chronicle: string, session?: number): Promise<string[]> =>
  (await onlooker.recap(chronicle, { session })).trimEnd().split("\n");

const recap = slash(
  COMMAND.recap,
  { session: param("[session]", number, OPTION.session) },
  async (call, { session }) => [publicly(await recapLines(call.onlooker, call.chronicle, session))],
);

export const READING = { sheet, table, log, recap };
