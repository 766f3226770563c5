import { LEDGER_WORDS } from "../../domain/giveaways.ts";
import type { Db } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { EVERY_SESSION } from "../totals/gathered.ts";
import type { Report } from "../totals/tally.ts";
import { secretsOf } from "./secrets.ts";
import { WITHHELD } from "./sight.ts";

// Sight, for the totals. They keep words but not who typed them or when, so most are withheld by their words alone,
// and the few entries for which that is wrong are counted afresh.

/** The column of `effects` that each report takes its words from. */
const WORDS: Partial<Record<Report, string>> = {
  sources: "source",
  attackers: "attacker",
  purposes: "purpose",
  feeding: "source",
};

export interface TotalsSight {
  /** The words that name someone unseen. Their totals count as those of no words. */
  readonly withheld: readonly string[];
  /** By `seq`: entries whose words the reader typed, and those whose words were written on an NPC. */
  readonly own: readonly number[];
  readonly onNpc: readonly number[];
}

/** Undefined if nothing is withheld. */
export const totalsSight = (db: Db, scope: Scope, report: Report): TotalsSight | undefined => {
  const column = WORDS[report];
  if (scope.npcs || column === undefined) return undefined;
  const secrets = secretsOf(db, scope);
  const { key, player = null } = scope;
  const named = db
    .prepare<[number, string], { stream: number; words: string }>(
      `SELECT t.stream, t.words FROM totals t CROSS JOIN characters c ON c.key = t.stream
      WHERE t.chronicle = ? AND t.report = ? AND t.session = ${EVERY_SESSION} AND NOT c.npc`,
    )
    .all(key, report)
    .filter(({ words }) => secrets.namesNpc(words));
  const withheld = [...new Set(named.map(({ words }) => words))];
  const own =
    player === null || named.length === 0
      ? []
      : db
          .prepare<[string, string, string], number>(
            `SELECT j.seq FROM journal j CROSS JOIN effects e ON e.seq = j.seq
            WHERE j.stream IN (SELECT value FROM json_each(?)) AND j.actor = ?
              AND e.${column} IN (SELECT value FROM json_each(?))`,
          )
          .pluck()
          .all(JSON.stringify(named.map(({ stream }) => stream)), player, JSON.stringify(withheld));
  const onNpc = db
    .prepare<[number, string | null], { seq: number; words: string | null }>(
      `SELECT j.seq, e.${column} AS words FROM characters c CROSS JOIN npc_spans x ON x.stream = c.key
      CROSS JOIN journal j ON j.stream = c.key AND j.entry BETWEEN x.first AND x.last CROSS JOIN effects e ON e.seq = j.seq
      WHERE c.chronicle = ? AND NOT c.npc AND j.actor IS NOT ? AND (e.${column} IS NOT NULL OR e.outcome IS NOT NULL)`,
    )
    .all(key, player)
    .flatMap(({ seq, words }) => (LEDGER_WORDS.has(words ?? "") ? [] : seq));
  return withheld.length + onNpc.length === 0 ? undefined : { withheld, own, onNpc };
};

/** The rows of a query over totals, with withheld words blanked. It binds `:withheld`, and a row's `shown` overrules that. */
export const seenTotals = (report: Report, query: string, columns: readonly string[]): string => {
  const isShown = "coalesce(shown, words NOT IN (SELECT value FROM json_each(:withheld)))";
  const blank = report === "purposes" ? WITHHELD : "";
  const seen = columns.map((column) =>
    column === "heading" || column === "words" ? `iif(${isShown}, ${column}, '${blank}') AS ${column}` : column,
  );
  return `SELECT ${seen.join(", ")} FROM (${query})`;
};
