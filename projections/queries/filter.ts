import type { Damage } from "../../domain/character/track.ts";
import { idOf, normalise } from "../../domain/ids.ts";
import { actionParams, OF_ACTION } from "../actions.ts";
import type { Db } from "../engine/sql.ts";
import { type Scope, visible } from "../scope.ts";
import { isHidden, type Member } from "./roster.ts";
import { entryAt } from "./sheets.ts";

/** Which of the characters' entries to read. The times are UTC, by `occurredAt`, both ends included. */
export interface Filter {
  readonly member?: Member;
  readonly entry?: number;
  readonly session?: number;
  readonly actor?: string;
  readonly command?: string;
  /** The id of a command. */
  readonly id?: string;
  readonly action?: string;
  readonly damage?: Damage;
  readonly from?: string;
  readonly to?: string;
  readonly text?: string;
  readonly night?: number;
  /** Only entries beyond this `seq`, in the direction of reading. */
  readonly beyond?: number;
  readonly descending?: boolean;
}

interface Selection {
  /** Over `journal j` and `characters c`. */
  readonly from: string;
  readonly where: string;
  readonly order: string;
  readonly params: Readonly<Record<string, string | number | undefined>>;
}

const ATTACKER_IS_NPC = `EXISTS (SELECT 1 FROM aliases a JOIN characters n ON n.key = a.character
  WHERE a.chronicle = j.chronicle AND a.alias = j.attacker_alias AND n.npc)`;

const OF_COMMAND = "(SELECT seq FROM journal INDEXED BY journal_by_command WHERE command_id = :commandId)";

const textCondition = (scope: Scope): string =>
  `(instr(j.words, :text) OR (:alias <> '' AND instr(j.attacker_alias, :alias)
    ${scope.npcs ? "" : `AND NOT ${ATTACKER_IS_NPC}`}))`;

const knowsNormalise = new WeakSet<Db>();

/** NOCASE knows only ASCII, so any other name is folded here, which is slower. */
const actorCondition = (db: Db): string => {
  if (!knowsNormalise.has(db))
    knowsNormalise.add(db.function("normalise", { deterministic: true }, (name) => normalise(String(name))));
  return "(j.actor = :actor COLLATE NOCASE OR (length(j.actor) < octet_length(j.actor) AND normalise(j.actor) = :actor))";
};

/** Only fixed fragments are joined here. Every value that a reader gave is bound. */
export const select = (db: Db, scope: Scope, filter: Filter): Selection => {
  const { member, entry, session, actor, command, damage, from, to, text, night, beyond, descending } = filter;
  // A character's entries are walked by their own number, so that a page costs the same in any size of log.
  const walked = member ? "j.entry" : "j.seq";
  const start =
    member && beyond !== undefined
      ? entryAt(db, member, { seq: descending ? beyond - 1 : beyond }) + Number(descending === true)
      : beyond;
  const { id } = filter;
  const action = filter.action !== undefined && actionParams(scope.key, filter.action);
  const conditions = [
    member ? "j.stream = :stream" : "j.chronicle = :chronicle",
    visible(scope),
    start !== undefined && `${walked} ${descending ? "<" : ">"} :start`,
    entry !== undefined && "j.entry = :entry",
    session !== undefined && "j.session = :session",
    actor !== undefined && actorCondition(db),
    command !== undefined && "j.type = :command",
    id !== undefined && `j.seq IN ${OF_COMMAND}`,
    action && (isHidden(db, scope, action.actionOf) ? "FALSE" : `j.seq IN ${OF_ACTION}`),
    damage &&
      "(j.damage = :damage OR EXISTS (SELECT 1 FROM level_changes d WHERE d.seq = j.seq AND d.damage = :damage))",
    from !== undefined && "j.occurred_at >= :from",
    to !== undefined && "j.occurred_at <= :to",
    text !== undefined && textCondition(scope),
    night !== undefined && "j.night = :night",
  ];
  return {
    from: "journal j CROSS JOIN characters c ON c.key = j.stream",
    where: conditions.filter(Boolean).join(" AND "),
    order: `${walked} ${descending ? "DESC" : "ASC"}`,
    params: {
      ...{ chronicle: scope.key, stream: member?.key, start, entry, session, command, damage, from, to, night },
      ...{ commandId: id, ...action },
      ...(actor !== undefined && { actor: normalise(actor) }),
      ...(text !== undefined && { text: normalise(text), alias: idOf(text) }),
    },
  };
};
