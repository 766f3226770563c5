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
const OF_CHARACTER = `${IN_CHRONICLE} AND character = \${character:sqlstring}`;

const DAMAGE = { bashing: "bashing", lethal: "lethal", aggravated: "aggravated" };
const BLOOD = { spent: "blood_spent", gained: "blood_gained" };
const TOTALS = { hits: "hits", levels: "levels", healed: "healed", incapacitations: "incapacitations", ...BLOOD };

/** The three boards, by the names of their files. Every count is a sum over the mirror's net views. */
export const boardsIn = (lang: Lang): Record<string, Dashboard> => {
  const words = new Map(Object.entries(BOARD_WORDS));
  const say = (word: Word): string => BOARD_WORDS[word][lang];

  type Columns = Partial<Record<Word, string>>;
  const named = (columns: Columns, as = (column: string) => column): string =>
    Object.entries(columns)
      .map(([word, column]) => `${as(column)} AS "${words.get(word)?.[lang] ?? word}"`)
      .join(", ");
  const sums = (columns: Columns): string => named(columns, (column) => `coalesce(sum(${column}), 0)`);

  const totals = (where: string) =>
    figures(say("totals"), `SELECT ${sums(TOTALS)} FROM vitae.net_summary WHERE ${where}`);

  const bySession = (where: string, columns: Columns): string =>
    `SELECT ${named({ session: `coalesce(session::text, '${say("betweenSessions")}')` })}, ${sums(columns)}
    FROM vitae.net_summary WHERE ${where} GROUP BY session ORDER BY session`;

  const byCharacter = (where: string, columns: Columns): string =>
    `SELECT ${named({ character: "name" })}, ${sums(columns)}
    FROM vitae.net_summary WHERE ${where} GROUP BY character, name ORDER BY name`;

  const topTen = (report: Word, subject: Word, where: string, count: Columns) =>
    ranking(
      say(report),
      `SELECT ${named({ [subject]: subject })}, ${sums(count)} FROM vitae.net_${report}
      WHERE ${where} AND ${subject} IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10`,
    );

  const rankings = (where: string) => [
    topTen("sources", "source", where, { levels: "levels" }),
    topTen("attackers", "attacker", where, { levels: "levels" }),
    topTen("purposes", "purpose", where, { spent: "points" }),
  ];

  const sessions = (where: string) => [
    stackedBars(say("damageBySession"), bySession(where, DAMAGE)),
    bars(say("bloodBySession"), bySession(where, BLOOD)),
  ];

  const sheets = (where: string) =>
    table(
      say("now"),
      `SELECT ${named({ character: "name", ...DAMAGE, penalty: "effective_penalty", blood: "blood", condition: "condition" })}
      FROM vitae.sheets WHERE ${where} ORDER BY name`,
    );

  const entries = (where: string) =>
    table(
      say("entries"),
      `SELECT ${named({ when: "occurred_at", character: "name", command: "command", levels: "applied", spent: "spent" })},
        ${named({ gained: "gained", source: "source", actor: "actor", note: "note" })}
      FROM vitae.entries WHERE ${where} AND reverted_by IS NULL AND (reverts IS NULL OR command = 'CorrectEntry')
      ORDER BY seq DESC LIMIT 200`,
    );

  const overTime = (title: Word, columns: Columns) =>
    steps(
      say(title),
      `SELECT ${named({ entry: "entry", ...columns })} FROM vitae.entries WHERE ${OF_CHARACTER} ORDER BY entry`,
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

    character: board("character", [
      sheets(OF_CHARACTER).height(4),
      totals(OF_CHARACTER),
      overTime("trackOverTime", DAMAGE),
      overTime("bloodOverTime", { blood: "blood" }),
      ...sessions(OF_CHARACTER),
      ...rankings(OF_CHARACTER),
      entries(OF_CHARACTER),
    ])
      .withVariable(
        variable(
          "character",
          say("character"),
          `SELECT name AS __text, character AS __value FROM vitae.sheets WHERE ${IN_CHRONICLE} ORDER BY retired, name`,
        ),
      )
      .build(),
  };
};
