import { ChronicleEvent } from "../../domain/events.ts";
import { type Accepted, type Door, failureOf, type ReplayStep, type Sheet } from "../../ledger/door.ts";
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

/** What one reader is shown of an entry. */
interface Reading {
  readonly line: string;
  readonly vitals: string;
  /** The texts that the command was given, which Discord shows with a public answer. */
  readonly typed: string;
}

const typedIn = ({ command: { meta, ...command } }: ReplayStep): string => JSON.stringify(command);

/** Undefined if it is hidden from this reader, or cannot be read just now. */
const readBack = async (reader: Door, { chronicle, character }: Sheet, entry: number): Promise<Reading | undefined> => {
  const { lang } = reader;
  try {
    const [step] = (await reader.replay(chronicle, { character, entry })).rows;
    if (!step) return undefined;
    const [old] = step.reverts === null ? [] : (await reader.audit(chronicle, { character, entry: step.reverts })).rows;
    const line = entryLine(step, lang, deedText(step.events, old));
    return { line, vitals: vitalsLine(step.after, lang), typed: typedIn(step) };
  } catch (error) {
    failureOf(error);
    return undefined;
  }
};

/** What an action did to the chronicle itself, as the sender knows it and as the channel may. */
const headingsOf = async ({ onlooker, chronicle, lang }: Call, { action, events }: Accepted, hasNote: boolean) => {
  const own = chronicleEntryText(events.filter(ChronicleEvent.is))[lang];
  if (own === "") return { own, open: own, isWhole: true };
  const page = await onlooker
    .audit(chronicle, { action, chronicleEntries: true, limit: 1 })
    .catch((error: unknown) => void failureOf(error));
  const [row] = page?.chronicleEntries ?? [];
  const open = chronicleEntryText(row?.events ?? [])[lang];
  return { own, open, isWhole: open === own && (!hasNote || row?.note !== null) };
};

/** One entry of an action, with the sheet that the action left. */
interface Deed {
  readonly sheet: Sheet;
  readonly entry: number;
  /** As the sender may read it, and as the channel may. */
  readonly own: Reading | undefined;
  readonly open: Reading | undefined;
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
      own: await readBack(ledger, deed.sheet, deed.entry),
      open: await readBack(onlooker, deed.sheet, deed.entry),
    })),
  );
};

/** The sheets' lines, and the buttons that go with them. A ruling's button names no character, so only one's cases are shown. */
const drawn = (deeds: readonly Deed[], reader: "own" | "open", canUndo: boolean, lang: Lang) => {
  const lines = deeds.flatMap(({ sheet, entry, [reader]: read }) => {
    if (read === undefined) return [sheetLine(sheet, lang)];
    return entry === sheet.entry ? [read.line, read.vitals] : [read.line];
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
 * The channel is told only what the onlooker can read back. The sender is told the rest.
 */
const told = async (call: Call, draft: Draft, answer: Accepted): Promise<Post[]> => {
  const { lang } = call;
  // An undo is taken back by a redo, not by another undo.
  const canUndo = draft.type !== "UndoLatest" && draft.type !== "RevertEntry";
  const deeds = await deedsOf(call, answer);
  const shown = deeds.filter(({ open }) => open !== undefined);
  const hidden = deeds.filter(({ open }) => open === undefined);
  const inFull = shown.flatMap(({ own, open }) =>
    own && (own.line !== open?.line || own.typed !== open.typed) ? own.line : [],
  );
  const [forChannel, forSender] = [
    drawn(shown, "open", canUndo, lang),
    drawn(hidden, "own", canUndo && shown.length === 0, lang),
  ];
  const heading = await headingsOf(call, answer, draft.note !== undefined);
  const { seal, entries = [] } = answer;
  return [
    privately(
      [...(heading.isWhole ? [] : [bold(heading.own)]), ...inFull, ...forSender.lines, ...asidesOf(answer, lang)],
      forSender.buttons,
    ),
    publicly(
      [
        ...(heading.open === "" ? [] : [bold(heading.open)]),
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
  if (answer.ok) return told(call, draft, answer);
  const buttons = await call.waysOut.offer(call, [...waysOut, ...spendWaysOut(draft, answer, call.lang)]);
  return [privately([remark(answer.detail)], buttons.length > 0 ? [buttons] : [])];
};
