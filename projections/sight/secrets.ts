import { LRUCache } from "lru-cache";
import * as c from "../../domain/codec.ts";
import { givesAway, LEDGER_WORDS } from "../../domain/giveaways.ts";
import { idOf } from "../../domain/ids.ts";
import { type Db, parsed, present, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { isLabel } from "./npc-texts.ts";

// Which texts a reader without NPCs may not read. It is all read beforehand, so SQL's own functions may ask too.

/** Where a text stands: on a character's entry or sheet or, with no character, on one of the chronicle's own entries. */
export interface Origin {
  readonly character?: string;
  readonly entry?: number;
  readonly actor?: string;
}

export interface Secrets {
  readonly isNpc: (id: string) => boolean;
  /** Whether a text names someone unseen, wherever it stands. */
  readonly namesNpc: (text: string) => boolean;
  /** Whether all the text of an entry was written on an NPC. */
  readonly isNpcText: (origin: Origin) => boolean;
  /** A player reads what they typed themselves, or its loss would tell them that they had guessed a name. */
  readonly withholds: (text: string, field: string, origin: Origin) => boolean;
}

const Names = c.list(c.shape({ id: c.string, name: c.string, npc: c.integer, seen: c.integer, now: c.string }));

const everyName = statement<[number, number], { names: string }>(`
  SELECT json_group_array(json_object('id', c.id, 'name', n.name, 'npc', c.npc, 'seen', c.seen, 'now', c.name)) AS names
  FROM character_names n CROSS JOIN characters c ON c.key = n.character WHERE n.chronicle = ? AND n.character <= ?`);

/** The answers for short texts are kept, since a table uses the same few again and again. */
const remembering = (test: (text: string) => boolean): ((text: string) => boolean) => {
  const answers = new Map<string, boolean>();
  return (text) => {
    const answer = answers.get(text) ?? test(text);
    if (text.length <= 200 && answers.size < 2000) answers.set(text, answer);
    return answer;
  };
};

/** Of an NPC who is seen, the reader knows only today's name. */
const namesIn = (json: string): Pick<Secrets, "isNpc" | "namesNpc"> => {
  const all = parsed(Names, json);
  const [hidden, known] = [new Set<string>(), new Set<string>()];
  for (const { id, name, npc, seen, now } of all) {
    for (const each of [id, name]) (!npc || (seen && idOf(each) === idOf(now)) ? known : hidden).add(each);
  }
  const npcs = new Set(all.filter(({ npc }) => npc).map(({ id }) => id));
  return { isNpc: (id) => npcs.has(idOf(id)), namesNpc: remembering(givesAway([...hidden], [...known])) };
};

/** Keyed by all that it is made from, so it is never stale. */
const NAMES = new LRUCache<string, ReturnType<typeof namesIn>>({ max: 64, memoMethod: namesIn });

/** What the names give away, of everyone or of those who had joined by a `seq`. */
export const namesKnownAt = (db: Db, { key }: Pick<Scope, "key">, seq = Number.MAX_SAFE_INTEGER) =>
  NAMES.memo(present(everyName(db).get(key, seq)).names);

const IN_THE_OPEN = "ON x.stream = c.key WHERE c.chronicle = ? AND NOT c.npc";
const spans = statement<[number], { id: string; first: number; last: number }>(
  `SELECT c.id, x.first, x.last FROM characters c CROSS JOIN npc_spans x ${IN_THE_OPEN}`,
);
const labels = statement<[number], { key: string; until: number | null }>(
  `SELECT c.id || ' ' || x.label AS key, x.public_from AS until FROM characters c CROSS JOIN npc_labels x ${IN_THE_OPEN}`,
);
const setters = statement<[number, string | null], { key: string }>(
  "SELECT character || ' ' || status AS key FROM status_setters WHERE chronicle = ? AND actor = ?",
);

const read = (db: Db, scope: Scope): Secrets => {
  const { key: chronicle, player = null } = scope;
  const names = namesKnownAt(db, scope);
  const spansOf = new Map<string | undefined, { first: number; last: number }[]>();
  for (const span of spans(db).all(chronicle)) if (!spansOf.get(span.id)?.push(span)) spansOf.set(span.id, [span]);
  const [npcLabels, ownStatuses] = [new Map<string, number>(), new Set<string>()];
  for (const { key, until } of labels(db).all(chronicle)) npcLabels.set(key, until ?? Infinity);
  for (const { key } of setters(db).all(chronicle, player)) ownStatuses.add(key);

  const isNpcText = ({ character, entry = 0 }: Origin): boolean =>
    spansOf.get(character)?.some(({ first, last }) => first <= entry && entry <= last) ?? false;
  const withholds: Secrets["withholds"] = (text, field, origin) => {
    if (LEDGER_WORDS.has(text) || origin.actor === player) return false;
    const label = isLabel(field) && `${origin.character ?? ""} ${text}`;
    if (label && (origin.entry ?? 0) < (npcLabels.get(label) ?? 0)) return true;
    // A sheet's statuses may be older than its entry.
    if (field !== "statuses" && isNpcText(origin)) return true;
    return names.namesNpc(text) && !(label && field !== "turn" && ownStatuses.has(label));
  };
  return { ...names, isNpcText, withholds };
};

const ofScope = new WeakMap<Scope, Secrets>();

/** What is kept from this reader or, if they see NPCs, what would be kept from a viewer. A scope lasts for one read. */
export const secretsOf = (db: Db, scope: Scope): Secrets => {
  const secrets = ofScope.get(scope) ?? read(db, scope);
  ofScope.set(scope, secrets);
  return secrets;
};
