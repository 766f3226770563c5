import { importing } from "../../wording/import.ts";
import { onSheets } from "../../wording/import-sheets.ts";
import { say } from "../../wording/ledger.ts";
import type { Text } from "../../wording/text.ts";
import { type Context, unknownCharacter, within } from "../queries/scope.ts";
import { toUtc } from "../time.ts";
import { type Baseline, baselineOf } from "./baseline.ts";
import { earlierLogs, marked, type MarkedRow, sessionId } from "./command-ids.ts";
import { Findings } from "./findings.ts";
import { IMPORT_LIMITS } from "./limits.ts";
import { type Outline, stepsOf } from "./log-commands.ts";
import type { ImportPlan } from "./plan.ts";
import { recognise } from "./recognise.ts";
import type { ImportOptions } from "./report.ts";
import { type Log, Unreadable } from "./source.ts";

/** Looking for the name that was meant takes a pass over the chronicle's characters. */
const MOST_GUESSES = 50;

/** Each stranger's name as the file first spells it. Every row of theirs is a problem. */
const findStrangers = async (
  context: Context,
  baseline: Baseline,
  rows: readonly MarkedRow[],
  findings: Findings,
): Promise<string[]> => {
  const names = new Map<string, string>();
  for (const [name, id] of baseline.ids) if (!baseline.characters.has(id) && !names.has(id)) names.set(id, name);
  if (names.size === 0) return [];
  const details = await within(context, baseline.id, (db, scope) => {
    const detailOf = (name: string, nth: number): Text =>
      nth < MOST_GUESSES ? unknownCharacter(db, scope, name).failure.detail : say.noCharacter(name);
    return new Map([...names].map(([id, name], nth) => [id, detailOf(name, nth)]));
  });
  for (const { character, line } of rows) {
    const detail = details.get(character);
    if (detail) findings.problem(line, detail);
  }
  findings.need("create");
  return [...names.values()];
};

const mustStartFewSessions = (starting: readonly MarkedRow[]): void => {
  if (new Set(starting.map(({ session }) => session)).size > IMPORT_LIMITS.sessions) {
    throw new Unreadable(importing.tooManySessions(IMPORT_LIMITS.sessions));
  }
};

/**
 * A session cannot be reopened, so the table's own is ended unasked only by a file that plainly goes on from it:
 * one that has rows in it, and none in it or after it from before the day that it began.
 */
const objectionToEnding = (rows: readonly MarkedRow[], starting: readonly MarkedRow[], baseline: Baseline) => {
  const { chronicle, openSince = "" } = baseline;
  const [open, first] = [chronicle.session, starting[0]];
  if (open === null || first?.session === undefined) return undefined;
  const inOpen = rows.filter(({ session }) => session === open);
  if (!inOpen.some(({ line }) => line < first.line))
    return { line: first.line, detail: importing.sessionOpen(open, first.session) };
  const older = [...inOpen, ...starting].find(({ date }) => date && toUtc(date.slice(0, 10), "end") < openSince);
  return older?.date === undefined
    ? undefined
    : { line: older.line, detail: importing.olderThanSession(open, older.date) };
};

/** The log's `npcs` by id. Rows that are meant for an NPC are never recorded where players would read them. */
const npcsOf = ({ npcs }: Log, { ids, characters }: Baseline, fresh: readonly MarkedRow[], findings: Findings) => {
  const byId = new Map<string, number>();
  for (const [name, line] of npcs)
    byId.set(ids.get(name) ?? name, Math.max(line, byId.get(ids.get(name) ?? name) ?? 0));
  for (const { character, line } of fresh) {
    const profile = characters.get(character)?.state.profile;
    const markedAt = byId.get(character) ?? 0;
    if (!profile || profile.npc || line > markedAt) continue;
    findings.problem(markedAt, importing.notAnNpc(profile.name));
    byId.delete(character);
  }
  return new Map([...byId].map(([id, line]) => [id, line > 0]));
};

export const planLog = async (
  context: Context,
  chronicle: string,
  log: Log,
  options: ImportOptions & { readonly name: string },
  findings: Findings,
): Promise<ImportPlan> => {
  const { baseline, imported } = await baselineOf(context, chronicle, log.names);
  const rows = Array.from(log.rows, (row, nth) => marked(row, nth, baseline.ids));

  // A row that could not be read looks edited or deleted, so that verdict waits until it is mended.
  const heard = findings.ok ? findings : new Findings(context.lang);
  const recognised = recognise(rows, earlierLogs(imported), options, heard);
  const fresh = recognised?.fresh ?? [];
  const open = baseline.chronicle.session;
  const start = open === null ? undefined : sessionId("start", open);
  const leftOpen = imported.some(({ id }) => id === start);
  const used = new Set(baseline.chronicle.usedSessions);
  const starting = rows.filter(({ session }) => session !== undefined && !used.has(session));
  mustStartFewSessions(starting);
  const objection = leftOpen || options.endSession ? undefined : objectionToEnding(rows, starting, baseline);
  if (objection) {
    findings.problem(objection.line, objection.detail);
    findings.need("endSession");
  }
  if (options.update) findings.warn(null, onSheets.notForLogs);
  const npcs = npcsOf(log, baseline, fresh, findings);
  const outline: Outline | undefined = recognised && {
    baseline,
    rows: log.rows,
    fresh: Uint32Array.from(fresh, ({ nth }) => nth),
    destination: recognised.destination,
    leftOpen,
    isNpc: (character) => npcs.get(character) ?? options.npc,
  };
  return {
    baseline,
    steps: () => (outline ? stepsOf(outline) : []),
    asOneAction: false,
    changes: [],
    rows: log.count,
    imported: fresh.length,
    already: recognised ? rows.length - fresh.length : 0,
    unknownCharacters: options.create ? [] : await findStrangers(context, baseline, rows, findings),
    sessions: [...new Set(fresh.flatMap(({ session }) => session ?? []))],
  };
};
