import { Condition, CONDITIONS } from "../../domain/character/profile.ts";
import { Level, LEVELS } from "../../domain/character/track.ts";
import { anyObject, integer, list, nullable, shape, string, type TypeOf } from "../../domain/codec.ts";
import type { CharacterEvent, ChronicleEvent } from "../../domain/events.ts";
import { effectsOf } from "../../domain/history/effects.ts";
import { normalise, wordsOf } from "../../domain/ids.ts";
import { attackerAlias } from "../attackers.ts";
import { type Db, parsed } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { sightOf, textsOf } from "../sight/sight.ts";
import { CharacterEvents } from "../states.ts";
import { StoryTime, WITH_STORY } from "../story.ts";
import type { Vitals } from "../vitals.ts";
import { type Blocks, blocksWith, inAll, termsOf } from "./blocks.ts";
import { roster } from "./roster.ts";

/** What a row shows of an entry besides its texts. */
export interface Shown {
  readonly events: readonly CharacterEvent[];
  readonly actor: string;
  readonly late: boolean;
  readonly revertedBy: number | null;
  readonly story: StoryTime;
  /** Before and after it. */
  readonly health: readonly Pick<Vitals, "level" | "condition">[];
}

/** Words to find, and how entries read to whoever looks for them. */
export interface Search {
  readonly words: string;
  readonly describe: (shown: Shown, nameOf: (character: string) => string) => string;
  readonly describeOwn: (events: readonly ChronicleEvent[], actor: string) => string;
}

/** Whether each of the words is somewhere in a row's texts. */
export const finder = ({ words }: Search): ((texts: readonly string[]) => boolean) => {
  const sought = [...new Set(normalise(words).match(/\S+/g))];
  return (texts) => {
    const all = normalise(texts.join("\n"));
    return sought.every((word) => all.includes(word));
  };
};

const Row = shape({
  character: string,
  late: integer,
  revertedBy: nullable(integer),
  story: StoryTime,
  health: list(shape({ level: nullable(Level), condition: Condition })),
  /** The entry and then, if it is a correction, its original. */
  forms: list(shape({ entry: integer, actor: string, command: anyObject, events: CharacterEvents })),
});

const formOf = (row: string): string =>
  `json_object('entry', ${row}.entry, 'actor', ${row}.actor, 'command', json(${row}.command), 'events', json(${row}.events))`;

const STORY = `(SELECT json_object('night', y.night, 'fight', y.fight, 'turn', y.turn) FROM (SELECT 1) ${WITH_STORY}) -> '$'`;

const HEALTH = `(SELECT json_group_array(json_object('level', v.level, 'condition', v.condition))
  FROM journal w CROSS JOIN vitals v ON v.seq = w.seq WHERE w.stream = j.stream AND w.entry IN (j.entry - 1, j.entry)) -> '$'`;

const FORMS = `coalesce(
  (SELECT json_array(${formOf("j")}, ${formOf("w")}) FROM journal w WHERE w.seq = p.root AND w.stream = j.stream) -> '$',
  json_array(${formOf("j")}))`;

/** The test of the search that each connection is running. */
const running = new WeakMap<Db, (row: TypeOf<typeof Row>) => boolean>();

/** Over `journal j`, `characters c`, `entry_statuses s` and `placements p`. It matches only what the reader sees. */
export const searchCondition = (db: Db, scope: Scope, search: Search, mended = false): string => {
  if (!running.has(db)) {
    db.function("is_found", { deterministic: false }, (row) => Number(running.get(db)?.(parsed(Row, String(row)))));
  }
  const [sight, isFound] = [sightOf(db, scope), finder(search)];
  const names = new Map(roster(db, scope).map(({ id, name }) => [id, name]));
  const nameOf = (id: string): string => names.get(id) ?? id;
  running.set(db, ({ character, late, forms, ...facts }) =>
    isFound(
      forms.flatMap((form, nth) => {
        const { actor, entry } = form;
        const seen = sight.entry({ character, ...form });
        const texts = [...textsOf(seen), attackerAlias(effectsOf(seen.events)) ?? "", actor];
        if (nth > 0) return texts;
        const shown = { ...facts, events: seen.events, actor, late: late === 1 };
        return [`${nameOf(character)} #${entry}`, search.describe(shown, nameOf), ...texts];
      }),
    ),
  );
  // Mended history's health is worked out only for the rows of a page.
  return `is_found(json_object('character', c.id, 'late', j.late, 'revertedBy', s.reverted_by, 'story', ${STORY},
    'health', ${mended ? "json_array()" : HEALTH}, 'forms', ${FORMS}))`;
};

/** All that a row can show and the index does not hold. */
const EVERY_MARK: Shown = {
  ...{ events: [], actor: "", late: true, revertedBy: 1, story: { night: 1, fight: 1, turn: 1 } },
  health: [null, ...LEVELS].flatMap((level) => CONDITIONS.map((condition) => ({ level, condition }))),
};

/** Only for a reader who sees everything. To another, the time that a search takes would tell what is withheld. */
export const blocksFor = (db: Db, scope: Scope, { words, describe }: Search): Blocks => {
  // The index leaves out the numbers of entries.
  const sought = [...new Set(wordsOf(words))].filter((word) => /\D/.test(word));
  if (!scope.npcs || sought.length === 0) return undefined;
  const unindexed = normalise(describe(EVERY_MARK, String));
  const formText = (form: string): string =>
    normalise(describe({ ...EVERY_MARK, health: [], events: parsed(CharacterEvents, form) }, String));
  const terms = [
    ...termsOf(db, scope.key).map((term) => ({ term, text: term.startsWith("[") ? formText(term) : term })),
    // Entries hold ids, and show today's names.
    ...roster(db, scope).flatMap(({ id, name }) => wordsOf(id).map((term) => ({ term, text: normalise(name) }))),
  ];
  const termsWith = (word: string): string[] => terms.filter(({ text }) => text.includes(word)).map(({ term }) => term);
  return inAll(
    sought.filter((word) => !unindexed.includes(word)).map((word) => blocksWith(db, scope.key, termsWith(word))),
  );
};
