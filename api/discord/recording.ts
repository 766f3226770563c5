import { ChronicleEvent } from "../../domain/events.ts";
import { type Accepted, type Door, failureOf, type Sheet } from "../../ledger/door.ts";
import type { Draft } from "../../verbs/verb.ts";
import { deedText, looseEnds } from "../../wording/answers.ts";
import { cli } from "../../wording/cli.ts";
import { bot } from "../../wording/discord/bot.ts";
import { bold, entryLine, sheetLine, vitalsLine } from "../../wording/discord/lines.ts";
import { chronicleEntryText } from "../../wording/entries.ts";
import { inert } from "../../wording/markdown.ts";
import { type Lang } from "../../wording/text.ts";
import { casesOf, undoButton } from "./buttons.ts";
import { type Call, type Post, privately, publicly, remark } from "./call.ts";
import { spendWaysOut, type WayOut } from "./ways-out.ts";

// From a command to what its sender and the channel are told.

const MOST_ENTRIES = 40;

/** An entry as one reader may know it. Undefined if it is hidden from them, or cannot be read just now. */
const lineFor = async (reader: Door, { chronicle, character }: Sheet, entry: number): Promise<string | undefined> => {
  const rowAt = async (number: number) => (await reader.audit(chronicle, { character, entry: number })).rows[0];
  try {
    const row = await rowAt(entry);
    if (!row) return undefined;
    const old = row.reverts === null ? undefined : await rowAt(row.reverts);
    return entryLine(row, reader.lang, deedText(row.events, old));
  } catch (error) {
    failureOf(error);
    return undefined;
  }
};

/** One entry of an action, with the sheet that the action left. */
interface Deed {
  readonly sheet: Sheet;
  readonly entry: number;
  /** As the sender may read it, and as the channel may. */
  readonly own: string | undefined;
  readonly open: string | undefined;
}

const deedsOf = ({ ledger, onlooker }: Call, answer: Accepted): Promise<Deed[]> => {
  const { sheet, sheets = sheet ? [sheet] : [], entries = sheets } = answer;
  const after = new Map(sheets.map((each) => [each.character, each]));
  const made = entries.slice(0, MOST_ENTRIES).flatMap(({ character, entry }) => {
    const left = after.get(character);
    return left ? { sheet: left, entry } : [];
  });
  return Promise.all(
    made.map(async (deed) => ({
      ...deed,
      own: await lineFor(ledger, deed.sheet, deed.entry),
      open: await lineFor(onlooker, deed.sheet, deed.entry),
    })),
  );
};

/** The sheets' lines, and the buttons that go with them. A ruling's button names no character, so only one's cases are shown. */
const drawn = (deeds: readonly Deed[], reader: "own" | "open", canUndo: boolean, lang: Lang) => {
  const lines = deeds.flatMap(({ sheet, entry, [reader]: line }) => {
    if (line === undefined) return [sheetLine(sheet, lang)];
    return entry === sheet.entry ? [line, vitalsLine(sheet, lang)] : [line];
  });
  const [first] = deeds;
  if (!first) return { lines, buttons: [] };
  const withCases = [...new Set(deeds.map(({ sheet }) => sheet))].filter(({ openCases }) => openCases.length > 0);
  const cases = withCases.length === 1 && withCases[0] ? casesOf(withCases[0], lang) : { lines: [], buttons: [] };
  return {
    lines: [...lines, ...cases.lines],
    buttons: [...cases.buttons, ...(canUndo ? [[undoButton(first.sheet, first.entry, lang)]] : [])],
  };
};

/** These may name an NPC, so they are for the sender alone. */
const asidesOf = (answer: Accepted, lang: Lang): string[] => [
  ...[...(answer.notices ?? []).map(({ detail }) => detail), answer.warning ?? ""].filter(Boolean).map(remark),
  ...looseEnds(answer).map(([name, what]) => `${bold(name)}: ${inert(what[lang])}`),
];

/**
 * The channel is told only what the onlooker can read back. The sender is told the rest, and first: Discord lets anyone
 * see the options of a command whose first answer is public, and those may name an NPC.
 */
const told = async (call: Call, answer: Accepted, canUndo: boolean): Promise<Post[]> => {
  const { lang } = call;
  const deeds = await deedsOf(call, answer);
  const shown = deeds.filter(({ open }) => open !== undefined);
  const hidden = deeds.filter(({ open }) => open === undefined);
  const inFull = shown.flatMap(({ own, open }) => (own === undefined || own === open ? [] : own));
  const [forChannel, forSender] = [
    drawn(shown, "open", canUndo, lang),
    drawn(hidden, "own", canUndo && shown.length === 0, lang),
  ];
  const heading = chronicleEntryText(answer.events.filter(ChronicleEvent.is))[lang];
  const { seal, entries = [] } = answer;
  return [
    privately([...inFull, ...forSender.lines, ...asidesOf(answer, lang)], forSender.buttons),
    publicly(
      [
        ...(heading === "" ? [] : [bold(heading)]),
        ...forChannel.lines,
        ...(entries.length > MOST_ENTRIES && shown.length > 0 ? ["[…]"] : []),
        ...(seal === undefined ? [] : [`${cli.seal[lang]}: \`${seal}\``, bot.keepSeal[lang]]),
      ],
      forChannel.buttons,
    ),
  ];
};

/** `waysOut` are other commands to offer if this one is refused. */
export const record = async (call: Call, draft: Draft, waysOut: readonly WayOut[] = []): Promise<Post[]> => {
  const answer = await call.ledger.execute({ id: call.id, ...draft, chronicle: call.chronicle });
  // An undo is taken back by a redo, not by another undo.
  if (answer.ok) return told(call, answer, draft.type !== "UndoLatest" && draft.type !== "RevertEntry");
  const buttons = await call.waysOut.offer(call, [...waysOut, ...spendWaysOut(draft, answer, call.lang)]);
  return [privately([remark(answer.detail)], buttons.length > 0 ? [buttons] : [])];
};
