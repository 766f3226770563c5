import { Sheet } from "../../domain/character/sheet.ts";
import type { CharacterEvent, ChronicleEvent } from "../../domain/events.ts";
import { LEDGER_WORDS } from "../../domain/giveaways.ts";
import { type Replace, secretsMapper } from "../../domain/secrets.ts";
import type { Db } from "../engine/sql.ts";
import { IMPORT_PREFIX } from "../queries/imported.ts";
import type { Scope } from "../scope.ts";
import { mapCommand, mapEvent } from "./fields.ts";
import { type Origin, type Secrets, secretsOf } from "./secrets.ts";

// Whatever leaves the views for a reader passes through here. The codecs say which fields are secret, characters.ts whom
// the reader sees, and secrets.ts which texts they may not read.

/** Stands for a withheld text that its event cannot do without. Any other is left out. */
export const WITHHELD = "…";

const mapSheet = secretsMapper(Sheet);

type Body = Readonly<Record<string, unknown>>;

/** A character's entry, or one of the chronicle's own. */
export interface Written<Event> extends Origin {
  readonly command: Body;
  readonly events: readonly Event[];
}

type AnyEvent = CharacterEvent | ChronicleEvent;

/** Calls `visit` for each marked field of an entry. */
const eachSecret = ({ command, events }: Written<AnyEvent>, visit: (...found: Parameters<Replace>) => void): void => {
  const look: Replace = (value, field) => (visit(value, field), value);
  mapCommand(command, look);
  for (const event of events) mapEvent(event, look);
};

/** All the text on an entry, once each. Given what `Sight.entry` gives, it is what a reader may search. */
export const textsOf = (written: Written<AnyEvent>): string[] => {
  const texts = new Set<string>();
  eachSecret(written, (value, { secrecy }) => {
    if (secrecy !== "character" && typeof value === "string" && value !== WITHHELD) texts.add(value);
  });
  return [...texts];
};

/** One reader's sight of one chronicle. It reads nothing more from the views, so a function of SQL's may use it. */
export interface Sight {
  readonly entry: <Event extends AnyEvent>(written: Written<Event>) => Written<Event>;
  readonly sheet: (sheet: Sheet) => Sheet;
  /** A text by itself, such as a column, with the name of the field that it came from. Null if it is withheld. */
  readonly text: (text: string | null, field: string, origin?: Origin) => string | null;
}

const WHOLE: Sight = { entry: (written) => written, sheet: (sheet) => sheet, text: (text) => text };

const sightWithout = (secrets: Pick<Secrets, "isNpc" | "withholds">): Sight => ({
  entry: (written) => {
    // An entry may repeat the turn label of an earlier one, which its actor need not have typed.
    const originOf = (name: string, value: unknown): Origin =>
      name === "turn" && value !== written.command.turn ? { ...written, actor: undefined } : written;
    const replace: Replace = (value, { secrecy, name, required }) => {
      if (secrecy === "private" || typeof value !== "string") return undefined;
      const isKept = secrecy === "text" ? secrets.withholds(value, name, originOf(name, value)) : secrets.isNpc(value);
      if (!isKept) return value;
      // A reference to an NPC goes whole.
      return required && name !== "character" ? WITHHELD : undefined;
    };
    const events = written.events.map((event) => mapEvent(event, replace));
    return { ...written, command: mapCommand(written.command, replace), events };
  },
  sheet: (sheet) =>
    mapSheet(sheet, (value, { secrecy }) =>
      secrecy === "text" && !secrets.withholds(String(value), "statuses", sheet) ? value : undefined,
    ),
  text: (text, field, origin = {}) => (text !== null && secrets.withholds(text, field, origin) ? null : text),
});

export const sightOf = (db: Db, scope: Scope): Sight => (scope.npcs ? WHOLE : sightWithout(secretsOf(db, scope)));

/** For when the views cannot be asked: the reader gets the texts that they are known to have, and no others. */
export const sightOfOnly = (known: (text: string) => boolean): Sight =>
  sightWithout({ isNpc: () => false, withholds: (text) => !LEDGER_WORDS.has(text) && !known(text) });

/** For the Storyteller's mark: the fields of an entry in the open whose text a viewer cannot read. */
export const withheldIn = (db: Db, scope: Scope, written: Written<AnyEvent>): { withheld?: string[] } => {
  if (!scope.npcs) return {};
  const fields = new Set<string>();
  eachSecret(written, (value, { secrecy, name }) => {
    if (secrecy !== "text") return;
    const secrets = secretsOf(db, scope);
    if (!secrets.isNpc(written.character ?? "") && secrets.withholds(String(value), name, written)) fields.add(name);
  });
  return fields.size === 0 ? {} : { withheld: [...fields] };
};

/** What a row shows of the remarks on a command, once that has passed through sight. */
export const remarksIn = ({ note, secret }: Body): { note: string | null; secret?: string } => ({
  note: typeof note === "string" ? note : null,
  ...(typeof secret === "string" && { secret }),
});

/** An import's command id is a digest of its row, against which a reader could test a guess at withheld text. */
export const seenId = ({ npcs }: Scope, id: string): string =>
  npcs || !id.startsWith(IMPORT_PREFIX) ? id : IMPORT_PREFIX;

/** A command's `meta` may hold anything, so it is for those who see everything. */
export const seesMeta = (scope: Scope): boolean => scope.npcs;
