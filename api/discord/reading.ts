import type { AuditRow, Door, Sheet } from "../../ledger/door.ts";
import { cli } from "../../wording/cli.ts";
import { bold, entryLine, sheetLine } from "../../wording/discord/lines.ts";
import { inert } from "../../wording/markdown.ts";
import { joined, type Lang } from "../../wording/text.ts";
import { casesOf } from "./buttons.ts";
import { type Call, characterOf, namedBy, type Post, privately, publicly } from "./call.ts";

const USUAL_LOG_ROWS = 10;
const NOTE_SHOWN = 200;

/** The channel reads along through the onlooker. A character whom it cannot see is shown to the asker alone. */
const readerOf = async (call: Call, character: string | undefined): Promise<[Door, typeof publicly]> => {
  const isHidden = character !== undefined && (await call.ledger.sheet(call.chronicle, character)).npc;
  return isHidden ? [call.ledger, privately] : [call.onlooker, publicly];
};

export const sheet = async (call: Call): Promise<Post[]> => {
  const character = await characterOf(call);
  const [reader, post] = await readerOf(call, character);
  const found = await reader.sheet(call.chronicle, character);
  const { lines, buttons } = casesOf(found, call.lang);
  return [post([sheetLine(found, call.lang), ...lines], buttons)];
};

export const table = async ({ ledger, onlooker, chronicle, lang }: Call): Promise<Post[]> => {
  const drawn = (sheets: readonly Sheet[]): string[] => sheets.map((each) => sheetLine(each, lang));
  const npcs = (await ledger.table(chronicle)).filter(({ npc }) => npc);
  return [
    privately(npcs.length === 0 ? [] : [bold(cli.npcs[lang]), ...drawn(npcs)]),
    publicly(drawn(await onlooker.table(chronicle))),
  ];
};

const logLine = (row: AuditRow, lang: Lang): string => {
  const { actor, revertedBy, late, note } = row;
  const letters = Array.from(note ?? "");
  const remarks = [
    actor,
    joined([revertedBy !== null && cli.revertedBy(revertedBy), late && cli.late], ", ")[lang],
    note && `"${letters.slice(0, NOTE_SHOWN).join("")}${letters.length > NOTE_SHOWN ? "…" : ""}"`,
  ];
  return `${entryLine(row, lang)} · ${inert(remarks.filter(Boolean).join(" · "))}`;
};

export const log = async (call: Call): Promise<Post[]> => {
  const character = await namedBy(call, "character");
  const [reader, post] = await readerOf(call, character);
  const limit = call.options.count ?? USUAL_LOG_ROWS;
  const { rows } = await reader.audit(call.chronicle, { character, limit, order: "desc" });
  return [post(rows.toReversed().map((row) => logLine(row, call.lang)))];
};

export const recapLines = async (onlooker: Door, chronicle: string, session: unknown): Promise<string[]> =>
  (await onlooker.recap(chronicle, { session })).trimEnd().split("\n");

export const recap = async ({ onlooker, chronicle, options }: Call): Promise<Post[]> => [
  publicly(await recapLines(onlooker, chronicle, options.session)),
];
