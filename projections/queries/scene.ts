import { turnsLeft } from "../../domain/character/statuses.ts";
import { countIn } from "../../domain/character/turns.ts";
import * as c from "../../domain/codec.ts";
import { LEDGER_WORDS } from "../../domain/giveaways.ts";
import type { Db } from "../engine/sql.ts";
import { nightLastFed } from "../feedings.ts";
import type { Scope } from "../scope.ts";
import { sightOf, WITHHELD } from "../sight/sight.ts";
import { characterAfter, chronicleAfter } from "../states.ts";
import { storyFields, storyTimeAt } from "../story.ts";
import { seqOf, streamOf } from "./points.ts";
import { type Member, roster } from "./roster.ts";
import { statRows } from "./stats.ts";
import { listFights } from "./story.ts";

// What changes on a character as the story's time passes, with no entry of theirs. A sheet changes only by an entry.

const InScene = c.shape({
  character: c.string,
  name: c.string,
  /** The blood spent in this turn. Null outside a fight. */
  spent: c.nullable(c.integer),
  /** The statuses that were put on for some turns. One with none left is `due`, and stays on until it is taken off. */
  statuses: c.list(c.shape({ status: c.string, turnsLeft: c.integer, due: c.boolean })),
  /** Each hit that fills a box, and how many nights old it is. */
  wounds: c.list(c.shape({ entry: c.integer, age: c.integer })),
  /** Since the last feeding, or night of hunting. Null if none is recorded. */
  nightsSinceFed: c.nullable(c.integer),
  /** What the character has most often spent blood on. */
  usualPurposes: c.list(c.string),
});
export type InScene = c.TypeOf<typeof InScene>;

export const Scene = c.named(
  "Scene",
  c.shape({
    ...storyFields,
    /** The fight's. */
    title: c.nullable(c.string),
    characters: c.list(InScene),
  }),
);
export type Scene = c.TypeOf<typeof Scene>;

const MOST_USUAL = 4;

const usualPurposes = (db: Db, scope: Scope, member: Member | undefined): Map<string | null, string[]> => {
  const usual = new Map<string | null, string[]>();
  const rows = statRows(db, scope, "purposes", "character", { member }).sort((a, b) => b.spends - a.spends);
  for (const { character, purpose } of rows) {
    const own = usual.get(character) ?? [];
    if (purpose !== WITHHELD && !LEDGER_WORDS.has(purpose) && own.length < MOST_USUAL)
      usual.set(character, [...own, purpose]);
  }
  return usual;
};

/** Now, for everyone at the table or for one character. */
export const sceneOf = (db: Db, scope: Scope, only?: Member): Scene => {
  const chronicle = chronicleAfter(db, scope.key, streamOf(db, scope.key).entry);
  const { night, fight, turn } = storyTimeAt(db, scope.key);
  const now = { turn: String(turn), session: chronicle.session, fight: chronicle.countsFrom };
  const since = (then: number): number => Math.max(0, night - then);
  const [usual, sight] = [usualPurposes(db, scope, only), sightOf(db, scope)];

  const inScene = (member: Member): InScene => {
    const state = characterAfter(db, member.key, member.entry);
    const fed = nightLastFed(db, member.key);
    const origin = { character: member.id, entry: member.entry };
    return {
      character: member.id,
      name: member.name,
      spent: turn === null ? null : (countIn(state, now)?.spent ?? 0),
      statuses: (state.timed ?? [])
        .filter(({ status }) => sight.text(status, "statuses", origin) !== null)
        .map(({ status, due }) => ({ status, turnsLeft: turnsLeft(due, chronicle) }))
        .map((timed) => ({ ...timed, due: timed.turnsLeft === 0 })),
      wounds: [...new Set(state.track.map(({ hit }) => hit))].map((entry) => ({
        entry,
        age: since(storyTimeAt(db, scope.key, seqOf(db, member, entry)).night),
      })),
      nightsSinceFed: fed === null ? null : since(fed),
      usualPurposes: usual.get(member.id) ?? [],
    };
  };
  const title = fight === null ? null : (listFights(db, scope, fight, fight)[0]?.title ?? null);
  const members = only ? [only] : roster(db, scope).filter(({ retired }) => !retired);
  return { night, fight, turn, title, characters: members.map(inScene) };
};
