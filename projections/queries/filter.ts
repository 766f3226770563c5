import type { Damage } from "../../domain/character/track.ts";
import { normalise } from "../../domain/ids.ts";
import { actionParams, OF_ACTION } from "../actions.ts";
import type { Db } from "../engine/sql.ts";
import { STANDS, WITH_STATUS } from "../lineage.ts";
import { HAPPENED_AT, PLACED } from "../mended/placements.ts";
import type { Scope } from "../scope.ts";
import { isHidden, visible } from "../sight/characters.ts";
import { seenId } from "../sight/sight.ts";
import { inStory, type StoryFilter } from "../story.ts";
import { type Blocks, blocksDuring, inAll, inBlocks } from "./blocks.ts";
import { entryAt } from "./points.ts";
import type { Member } from "./roster.ts";
import { blocksFor, type Search, searchCondition } from "./search.ts";

/** Which of the characters' entries to read. The times are UTC, by `occurredAt`, both ends included. */
export interface Filter extends StoryFilter {
  readonly member?: Member;
  /** Any of these. One alone is found sooner as `member`. */
  readonly members?: readonly Member[];
  readonly seqs?: readonly number[];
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
  readonly text?: Search;
  /** Only the entries that stand. `inMendedOrder` puts them in their places. */
  readonly mended?: boolean;
  /** Only entries beyond this `seq`, in the direction of reading. */
  readonly beyond?: number;
  readonly descending?: boolean;
}

interface Selection {
  /** Over `journal j`, `characters c`, `entry_statuses s` and `placements p`. */
  readonly from: string;
  readonly where: string;
  readonly order: string;
  /** The only blocks of the log that hold any of it. */
  readonly blocks: Blocks;
  readonly params: Readonly<Record<string, string | number | null | undefined>>;
}

const OF_COMMAND = "(SELECT seq FROM journal INDEXED BY journal_by_command WHERE command_id = :commandId)";

const knowsNormalise = new WeakSet<Db>();

export const withNormalise = (db: Db): Db => {
  if (!knowsNormalise.has(db)) db.function("normalise", { deterministic: true }, (text) => normalise(String(text)));
  knowsNormalise.add(db);
  return db;
};

/** NOCASE knows only ASCII, so any other name is folded by `withNormalise`, which is slower. */
export const IS_ACTOR =
  "(j.actor = :actor COLLATE NOCASE OR (length(j.actor) < octet_length(j.actor) AND normalise(j.actor) = :actor))";

/** Only fixed fragments are joined here. Every value that a reader gave is bound. */
export const select = (db: Db, scope: Scope, filter: Filter): Selection => {
  const { member, entry, session, actor, command, damage, from, to, text, beyond, descending } = filter;
  const { members, seqs, mended } = filter;
  withNormalise(db);
  const during = (time: string): string =>
    [from !== undefined && `${time} >= :from`, to !== undefined && `${time} <= :to`].filter(Boolean).join(" AND ");
  // A character's entries are walked by their own number, so that a page costs the same in any size of log.
  const walked = member ? "j.entry" : "j.seq";
  const start =
    member && beyond !== undefined
      ? entryAt(db, member, { seq: descending ? beyond - 1 : beyond }) + Number(descending === true)
      : beyond;
  const { id } = filter;
  const action = filter.action !== undefined && actionParams(scope.key, filter.action);
  const blocks = inAll([blocksDuring(db, scope.key, from, to), text && blocksFor(db, scope, text)]);
  const conditions = [
    member ? "j.stream = :stream" : "j.chronicle = :chronicle",
    visible(scope),
    members && "+j.stream IN (SELECT value FROM json_each(:streams))",
    seqs && "j.seq IN (SELECT value FROM json_each(:seqs))",
    blocks && inBlocks(member || seqs ? "+j.seq" : "j.seq", blocks),
    mended && STANDS,
    start !== undefined && `${walked} ${descending ? "<" : ">"} :start`,
    entry !== undefined && "j.entry = :entry",
    session !== undefined && "j.session = :session",
    inStory(filter),
    actor !== undefined && IS_ACTOR,
    command !== undefined && "(j.type = :command OR p.kind = :command)",
    id !== undefined && (seenId(scope, id) === id ? `j.seq IN ${OF_COMMAND}` : "FALSE"),
    action && (isHidden(db, scope, action.actionOf) ? "FALSE" : `j.seq IN ${OF_ACTION}`),
    damage &&
      ":damage IN (SELECT damage FROM effects WHERE seq = j.seq UNION ALL SELECT damage FROM level_changes WHERE seq = j.seq)",
    // As recorded, a mend is found both when it was made and when its original happened.
    (from ?? to) !== undefined && `(${during(HAPPENED_AT)} ${mended ? "" : `OR ${during("j.occurred_at")}`})`,
    text && searchCondition(db, scope, text, mended),
  ];
  return {
    from: `journal j CROSS JOIN characters c ON c.key = j.stream ${WITH_STATUS} ${PLACED}`,
    where: conditions.filter(Boolean).join(" AND "),
    order: `${walked} ${descending ? "DESC" : "ASC"}`,
    blocks,
    params: {
      ...{ chronicle: scope.key, stream: member?.key, start, entry, session, command, damage, from, to },
      ...{ commandId: id, ...action, night: filter.night, fight: filter.fight, turn: filter.turn },
      ...(actor !== undefined && { actor: normalise(actor) }),
      ...(members && { streams: JSON.stringify(members.map(({ key }) => key)) }),
      ...(seqs && { seqs: JSON.stringify(seqs) }),
    },
  };
};
