import { idOf } from "../../../domain/ids.ts";
import { LIMITS } from "../../../domain/limits.ts";
import { importing } from "../../../wording/import.ts";
import { say } from "../../../wording/ledger.ts";
import { joined, type Text } from "../../../wording/text.ts";
import { type Footing, footingOf } from "../../ledger/imported.ts";
import { type Context, unknownCharacter, within } from "../../ledger/scope.ts";
import { Findings } from "./findings.ts";
import { IMPORT_LIMITS } from "./limits.ts";
import { earlierLogs, marked, type MarkedRow } from "./marks.ts";
import type { Plan } from "./plan.ts";
import type { Log } from "./read-log.ts";
import { recognise } from "./recognise.ts";
import type { ImportOptions } from "./report.ts";
import { leftOpen, scriptOf } from "./script.ts";
import { Unreadable } from "./unreadable.ts";

/** Looking for the name that was meant takes a pass over the chronicle's characters. */
const MOST_GUESSES = 50;

/** Each stranger's name as the file first spells it. Every row of theirs is a problem. */
const findStrangers = async (context: Context, footing: Footing, rows: readonly MarkedRow[], findings: Findings) => {
  const strange = rows.filter(({ character }) => !footing.cast.has(character));
  if (strange.length === 0) return [];
  const names = new Map<string, string>();
  for (const { character, row } of strange) if (!names.has(character)) names.set(character, row.name);
  const details = await within(context, footing.id, (db, scope) => {
    const detailOf = (name: string, nth: number): Text =>
      nth < MOST_GUESSES ? unknownCharacter(db, scope, name).failure.detail : say.noCharacter(name);
    return new Map([...names].map(([id, name], nth) => [id, joined([detailOf(name, nth), importing.create], " ")]));
  });
  for (const { character, row } of strange) findings.problem(row.line, details.get(character) ?? importing.create);
  findings.need("create");
  return [...names.values()];
};

/** A session cannot be reopened, so the table's own is ended only by a file that has rows in it and goes on past it. */
const checkSessions = (rows: readonly MarkedRow[], footing: Footing, findings: Findings): void => {
  const { session: open, usedSessions } = footing.chronicle;
  const used = new Set(usedSessions);
  const starting = rows.filter(({ session }) => session !== undefined && !used.has(session));
  if (new Set(starting.map(({ session }) => session)).size > IMPORT_LIMITS.sessions) {
    throw new Unreadable(importing.tooManySessions(IMPORT_LIMITS.sessions));
  }
  const [first] = starting;
  if (open === null || first?.session === undefined || leftOpen(footing)) return;
  if (!rows.some(({ session, row }) => session === open && row.line < first.row.line)) {
    findings.problem(first.row.line, importing.sessionOpen(open, first.session));
  }
};

export const planLog = async (
  context: Context,
  chronicle: string,
  log: Log,
  options: ImportOptions & { readonly name: string },
  findings: Findings,
): Promise<Plan> => {
  const names = new Set(log.rows.map(({ name }) => name));
  const ids = new Map([...names].map((name) => [name, idOf(name)]));
  if (new Set(ids.values()).size > 2 * LIMITS.characters) throw new Unreadable(say.chronicleFull(LIMITS.characters));
  const footing = await footingOf(context, chronicle, names);
  const rows = log.rows.map((row) => marked(row, footing.ids.get(row.name) ?? ids.get(row.name) ?? ""));

  // A row that could not be read looks edited or deleted, so that verdict waits until it is mended.
  const heard = findings.ok ? findings : new Findings(context.lang);
  const recognised = recognise(rows, earlierLogs(footing.imported), options, heard);
  const fresh = recognised?.fresh ?? [];
  checkSessions(rows, footing, findings);
  return {
    footing,
    script: () => (recognised ? scriptOf(footing, recognised, options.npc) : []),
    rows: log.count,
    imported: fresh.length,
    already: recognised ? rows.length - fresh.length : 0,
    unknownCharacters: options.create ? [] : await findStrangers(context, footing, rows, findings),
    sessions: [...new Set(fresh.flatMap(({ session }) => session ?? []))],
  };
};
