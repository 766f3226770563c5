/* eslint-disable @typescript-eslint/no-deprecated -- The SDK prefers its second schema, which older Grafanas cannot load. */
import type { Builder } from "@grafana/grafana-foundation-sdk/cog";
import {
  type Dashboard,
  DashboardBuilder,
  DashboardLinkBuilder,
  DashboardLinkType,
  type Panel,
  TimePickerBuilder,
} from "@grafana/grafana-foundation-sdk/dashboard";
import { BOARD_WORDS } from "../wording/boards.ts";
import type { Lang } from "../wording/text.ts";
import { bars, figures, ranking, stackedBars, steps, table, variable } from "./panels.ts";

type Word = keyof typeof BOARD_WORDS;

// Grafana quotes a variable's value for SQL when it is written like this.
const IN_CHRONICLE = "chronicle = ${chronicle:sqlstring}";
const IN_SESSION = `${IN_CHRONICLE} AND session = nullif(\${session:sqlstring}, '')::integer`;
const IN_FIGHT = `${IN_CHRONICLE} AND fight = nullif(\${fight:sqlstring}, '')::integer`;
const OF_CHARACTER = `${IN_CHRONICLE} AND character = \${character:sqlstring}`;

const TRACK = { bashing: "bashing", lethal: "lethal", aggravated: "aggravated" };

// What a row of `history` adds to each figure.
const taken = (damage: string): string => `applied * (damage = '${damage}')::integer`;
const DAMAGE = { bashing: taken("bashing"), lethal: taken("lethal"), aggravated: taken("aggravated") };
const BLOOD = { spent: "spent", gained: "gained" };
const TOTALS = {
  hits: "(damage IS NOT NULL AND outcome IS NULL AND applied + overflowed > 0)::integer",
  levels: "applied",
  healed: "greatest(0, -bashing_change - lethal_change - aggravated_change)",
  incapacitations: "(applied > 0 AND penalty IS NULL AND penalty_before IS NOT NULL)::integer",
  ...BLOOD,
};

/** Namesakes are told apart by id. Of choices with one text, Grafana's picker would keep only the first. */
const NAME = "CASE WHEN count(*) OVER (PARTITION BY name) > 1 THEN name || ' (' || character || ')' ELSE name END";

const ATTACKER = `coalesce((SELECT s.name FROM vitae.sheets s
  WHERE s.chronicle = history.chronicle AND s.character = attacker_character), attacker)`;

/** The boards, by the names of their files. Every count is a sum over the mirror's view `history`. */
export const boardsIn = (lang: Lang): Record<string, Dashboard> => {
  const words = new Map(Object.entries(BOARD_WORDS));
  const say = (word: Word): string => BOARD_WORDS[word][lang];

  type Columns = Partial<Record<Word, string>>;
  const named = (columns: Columns, as = (column: string) => column): string =>
    Object.entries(columns)
      .map(([word, column]) => `${as(column)} AS "${words.get(word)?.[lang] ?? word}"`)
      .join(", ");
  const sums = (columns: Columns): string => named(columns, (column) => `coalesce(sum(${column}), 0)`);

  const totals = (where: string) => figures(say("totals"), `SELECT ${sums(TOTALS)} FROM vitae.history WHERE ${where}`);

  /** A row for each group that has something to show. */
  const grouped = (label: Columns, columns: Columns, where: string, group: string): string =>
    `SELECT ${named(label)}, ${sums(columns)} FROM vitae.history WHERE ${where}
    GROUP BY ${group} HAVING sum(${Object.values(columns).join(" + ")}) > 0`;

  const bySession = (where: string, columns: Columns): string =>
    `${grouped({ session: `coalesce(session::text, '${say("betweenSessions")}')` }, columns, where, "session")}
    ORDER BY session`;

  const byTurn = (columns: Columns): string =>
    `${grouped({ turn: "turn_number::text" }, columns, IN_FIGHT, "turn_number")} ORDER BY turn_number`;

  const byCharacter = (where: string, columns: Columns): string =>
    `${grouped({ character: NAME }, columns, where, "character, name")} ORDER BY 1`;

  /** Spellings count together, under the first. An attacker who is a character has that character's name. */
  const topTen = (report: Word, subject: Word, where: string, count: Columns, words: string = subject) => {
    const label = { [subject]: `(array_agg(${words} ORDER BY seq))[1]` };
    const groups = grouped(label, count, `${where} AND ${subject}_key IS NOT NULL`, `${subject}_key`);
    return ranking(say(report), `${groups} ORDER BY 2 DESC, 1 LIMIT 10`);
  };

  const rankings = (where: string) => [
    topTen("sources", "source", where, { levels: "applied" }),
    topTen("attackers", "attacker", where, { levels: "applied" }, ATTACKER),
    topTen("purposes", "purpose", where, { spent: "spent" }),
  ];

  const sessions = (where: string) => [
    stackedBars(say("damageBySession"), bySession(where, DAMAGE)),
    bars(say("bloodBySession"), bySession(where, BLOOD)),
  ];

  const sheets = (where: string) =>
    table(
      say("now"),
      `SELECT ${named({ character: NAME, ...TRACK, penalty: "effective_penalty", blood: "blood", condition: "condition" })}
      FROM vitae.sheets WHERE ${where} ORDER BY 1`,
    );

  const entries = (where: string) =>
    table(
      say("entries"),
      `SELECT ${named({ when: "occurred_at", character: "name", command: "command", levels: "applied", spent: "spent" })},
        ${named({ gained: "gained", source: "source", actor: "actor", note: "note" })}
      FROM vitae.history WHERE ${where} ORDER BY place DESC, seq DESC LIMIT 200`,
    );

  const overTime = (title: Word, columns: Columns) =>
    steps(
      say(title),
      `SELECT ${named({ step: "row_number() OVER (ORDER BY place, seq)", ...columns })}
      FROM vitae.history WHERE ${OF_CHARACTER} ORDER BY 1`,
    );

  /** A chronicle's time is its sessions, so the boards have no time picker. */
  const board = (name: Word, panels: readonly Builder<Panel>[]): DashboardBuilder =>
    panels.reduce(
      (built, panel) => built.withPanel(panel),
      new DashboardBuilder(`Vitae: ${say(name)}`)
        .uid(`vitae-${name}`)
        .tags(["vitae"])
        .refresh("10s")
        .timepicker(new TimePickerBuilder().hidden(true))
        .link(new DashboardLinkBuilder("Vitae").type(DashboardLinkType.Dashboards).tags(["vitae"]).includeVars(true))
        .withVariable(
          variable("chronicle", say("chronicle"), "SELECT DISTINCT chronicle FROM vitae.sheets ORDER BY 1"),
        ),
    );

  return {
    campaign: board("campaign", [
      totals(IN_CHRONICLE),
      ...sessions(IN_CHRONICLE),
      ...rankings(IN_CHRONICLE),
      sheets(`${IN_CHRONICLE} AND NOT retired`),
    ]).build(),

    session: board("session", [
      totals(IN_SESSION),
      stackedBars(say("damageByCharacter"), byCharacter(IN_SESSION, DAMAGE)),
      bars(say("bloodByCharacter"), byCharacter(IN_SESSION, BLOOD)),
      ...rankings(IN_SESSION),
      entries(IN_SESSION),
    ])
      .withVariable(
        variable(
          "session",
          say("session"),
          `SELECT concat_ws(': ', session, title) AS __text, session::text AS __value
          FROM vitae.sessions WHERE ${IN_CHRONICLE} ORDER BY session DESC`,
        ),
      )
      .build(),

    fight: board("fight", [
      totals(IN_FIGHT),
      stackedBars(say("damageByTurn"), byTurn(DAMAGE)),
      bars(say("bloodByTurn"), byTurn(BLOOD)),
      stackedBars(say("damageByCharacter"), byCharacter(IN_FIGHT, DAMAGE)),
      bars(say("bloodByCharacter"), byCharacter(IN_FIGHT, BLOOD)),
      ...rankings(IN_FIGHT),
      entries(IN_FIGHT),
    ])
      .withVariable(
        variable(
          "fight",
          say("fight"),
          `SELECT fight || ', ${say("night")} ' || min(night) AS __text, fight::text AS __value
          FROM vitae.history WHERE ${IN_CHRONICLE} AND fight IS NOT NULL GROUP BY fight ORDER BY fight DESC`,
        ),
      )
      .build(),

    character: board("character", [
      sheets(OF_CHARACTER).height(4),
      totals(OF_CHARACTER),
      overTime("trackOverTime", TRACK),
      overTime("bloodOverTime", { blood: "blood" }),
      ...sessions(OF_CHARACTER),
      ...rankings(OF_CHARACTER),
      entries(OF_CHARACTER),
    ])
      .withVariable(
        variable(
          "character",
          say("character"),
          `SELECT ${NAME} AS __text, character AS __value FROM vitae.sheets WHERE ${IN_CHRONICLE} ORDER BY retired, 1`,
        ),
      )
      .build(),
  };
};
