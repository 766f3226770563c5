import { list, string } from "../../domain/codec.ts";
import { idOf } from "../../domain/ids.ts";
import type { Cell } from "../engine/inserter.ts";
import { type Db, parsed, present, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import type { Origin } from "./secrets.ts";
import { seenId, sightOf } from "./sight.ts";

// Sight, for the rows of the public SQL views. They have no codec, so their columns are known by name.

/** Each has text from the field of its name. `source_key` and the like go with theirs. */
const TEXT_COLUMNS = ["note", "source", "attacker", "purpose", "turn", "title"];

const Statuses = list(string);

const originAt = statement<[{ seq: Cell; hit: Cell; ofHit: number }], { entry: number; actor: string }>(`
  SELECT o.entry, o.actor FROM journal j LEFT JOIN effects e ON e.seq = j.seq CROSS JOIN journal o
    ON o.stream = j.stream AND o.entry = coalesce(iif(:ofHit, coalesce(:hit, e.hit), NULL), j.entry) WHERE j.seq = :seq`);

/** Gives a function that blanks, in a row with these columns, what the reader may not know. */
export const rowCensor = (db: Db, scope: Scope, names: readonly string[]): ((row: Cell[]) => void) => {
  const sight = sightOf(db, scope);
  const places = new Map(names.map((name, place) => [name, place]));
  const texts = TEXT_COLUMNS.filter((name) => places.has(name));
  return (row) => {
    const get = (name: string): Cell => row[places.get(name) ?? -1] ?? null;
    const set = (name: string, value: Cell): void => {
      const place = places.get(name);
      if (place !== undefined) row[place] = value;
    };
    const blank = (subject: string): void => {
      for (const name of names) if (name === subject || name.startsWith(`${subject}_`)) set(name, null);
    };
    const own = { character: String(get("character") ?? ""), entry: Number(get("entry")) };
    // A level and a ruling show the source and the attacker of their hit, which another entry made.
    const originOf = (name: string): Origin => {
      const ofHit = Number(name === "source" || name === "attacker");
      const isOwn = !ofHit || (get("outcome") === null && (get("hit") ?? own.entry) === own.entry);
      if (isOwn) return { ...own, actor: String(get("actor") ?? "") };
      return { ...own, ...present(originAt(db).get({ seq: get("seq"), hit: get("hit"), ofHit })) };
    };
    for (const name of texts) {
      const text = get(name);
      if (typeof text === "string" && sight.text(text, name, originOf(name)) === null) blank(name);
    }
    set("command_id", seenId(scope, String(get("command_id"))));
    if (get("partner_npc")) blank("partner");
    // An NPC whom the reader may name reads as a stranger does.
    if (get("attacker_npc")) {
      const attacker = String(get("attacker"));
      blank("attacker");
      set("attacker", attacker);
      set("attacker_key", idOf(attacker));
    }
    const statuses = get("statuses");
    if (typeof statuses !== "string") return;
    const shown = parsed(Statuses, statuses).filter((status) => sight.text(status, "statuses", own) !== null);
    set("statuses", shown.length === 0 ? null : JSON.stringify(shown));
  };
};
