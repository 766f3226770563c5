import type { CharacterEvent } from "../domain/events.ts";
import { entryText, type Names } from "./entries.ts";
import { CONDITION, DAMAGE, KIND, LEVEL, levelsOf } from "./terms.ts";
import { counted, inEach, joined, type Text, text } from "./text.ts";

export const debug = {
  memoryAlone: text(
    "A ledger in memory has no data, esdb, postgresLog or namespace. Leave them out, or leave out memory.",
    "Un libro en memoria no lleva data, esdb, postgresLog ni namespace. Omítelos, u omite memory.",
  ),
  oneLog: text(
    "A ledger has one log. Give --esdb (VITAE_ESDB) or --postgres-log (VITAE_POSTGRES_LOG), and not both.",
    "Un libro tiene un solo registro. Indica --esdb (VITAE_ESDB) o --postgres-log (VITAE_POSTGRES_LOG), pero no ambos.",
  ),
  noSessionYet: text("There has been no session yet.", "Aún no ha habido ninguna sesión."),
  scriptTooLong: (most: number) =>
    text(
      `That session, from the earliest entry that it mends, has more than ${most} entries. Use a backup instead.`,
      `Esa sesión, desde la entrada más antigua que enmienda, pasa de ${most} entradas. Usa una copia de seguridad.`,
    ),
  refusalsUnreadable: (cause: string) =>
    text(
      `The refusals cannot be read: ${cause}. Deleting refusals.db from the data folder loses nothing else.`,
      `No se pueden leer los rechazos: ${cause}. Borrar refusals.db de la carpeta de datos no pierde nada más.`,
    ),

  recorded: text("as recorded", "como se anotó"),
  asItStands: text("as it stands", "como está"),
  otherwise: text("what if", "y si"),
  today: text("today", "hoy"),
  notRegistered: text("not registered", "sin registrar"),
  noChange: text("no change in all", "al final queda igual"),
  nothingBetween: text("No entry lies between those points.", "No hay entradas entre esos puntos."),
  earlierEntries: (count: number) =>
    text(counted(count, "earlier entry", "earlier entries"), counted(count, "entrada anterior", "entradas anteriores")),
  more: (count: number) => text(`And ${count} more.`, `Y ${count} más.`),
  decidedAgain: (commands: number, differing: number) =>
    text(
      `${counted(commands, "later command", "later commands")} decided again; ${counted(differing, "entry differs", "entries differ")}. Nothing was written.`,
      `${counted(commands, "orden posterior decidida", "órdenes posteriores decididas")} de nuevo; ${counted(differing, "entrada cambia", "entradas cambian")}. No se ha escrito nada.`,
    ),
  endsTheSame: text("Everyone would end as they did.", "Todos acabarían igual."),
  redecided: (commands: number, differing: number) =>
    differing === 0
      ? text(
          `Today's rules give the same entries for ${counted(commands, "command", "commands")}.`,
          `Las reglas de hoy dan las mismas entradas para ${counted(commands, "orden", "órdenes")}.`,
        )
      : text(
          `${counted(differing, "entry", "entries")} would come out differently under today's rules. The record stands as it is.`,
          `${counted(differing, "entrada saldría distinta", "entradas saldrían distintas")} con las reglas de hoy. El registro queda como está.`,
        ),
  noRefusals: text("No refusal is on record.", "No consta ningún rechazo."),
  after: (place: string) => text(`after ${place}`, `tras ${place}`),
  doesNotReproduce: text(
    "Under today's rules this script does not arrive at the recorded sheets. `vitae verify --redecide` shows where.",
    "Con las reglas de hoy, este guion no llega a las fichas registradas. `vitae verify --redecide` muestra dónde.",
  ),
  testTitle: (session: number) =>
    text(`plays session ${session} as it was recorded`, `juega la sesión ${session} tal como se registró`),
  testOpening: text("The table as the session began.", "La mesa al empezar la sesión."),
  testSteps: text("Each command, and what it changed.", "Cada orden, y lo que cambió."),
  testSheets: text("The table as the session ended.", "La mesa al terminar la sesión."),
};

type Overflow = { readonly damage: keyof typeof DAMAGE; readonly levels: number } | null;

/** What becomes of a case. `place` is the entry that opens it. */
export const caseText = (place: string, recorded: Overflow, otherwise: Overflow): Text => {
  const { en, es } = otherwise ? levelsOf(otherwise.levels, otherwise.damage) : text("", "");
  if (!otherwise)
    return text(`The case of ${place} would not have opened.`, `El caso de ${place} no se habría abierto.`);
  return recorded
    ? text(`The case of ${place} would have been of ${en}.`, `El caso de ${place} habría sido de ${es}.`)
    : text(`${place} would have opened a case of ${en}.`, `${place} habría abierto un caso de ${es}.`);
};

const NOTHING = text("nothing", "nada");

export const eventsText = (events: readonly CharacterEvent[], nameOf?: Names): Text =>
  events.length > 0 ? entryText(events, nameOf) : NOTHING;

interface Outcome {
  readonly outcome: string;
  readonly otherwise: readonly CharacterEvent[];
  readonly refusal: { readonly detail: string } | null;
}

/** What an entry would have been instead. */
export const otherwiseText = ({ outcome, otherwise, refusal }: Outcome, nameOf?: Names): Text => {
  if (refusal) return text(`refused: ${refusal.detail}`, `rechazada: ${refusal.detail}`);
  if (outcome === "left-out") return text("left out", "omitida");
  return outcome === "moot" ? text("nothing to mend", "nada que enmendar") : eventsText(otherwise, nameOf);
};

const FIELDS = new Map([
  ["name", text("name", "nombre")],
  ["kind", text("kind", "tipo")],
  ["generation", text("generation", "generación")],
  ["npc", text("NPC", "PNJ")],
  ["retired", text("retired", "retirado")],
  ...Object.entries(DAMAGE).map(([damage, name]): [string, Text] => [`track.${damage}`, name]),
  ["track.boxes", text("boxes", "casillas")],
  ["level", text("level", "nivel")],
  ["ignoringPain", text("ignoring pain", "ignora el dolor")],
  ["condition", text("condition", "condición")],
  ["statuses", text("statuses", "estados")],
  ["blood.current", text("blood", "sangre")],
  ["blood.max", text("pool", "reserva de sangre")],
  ["blood.perTurn", text("blood a turn", "sangre por turno")],
  ["blood.reserve", text("reserved blood", "sangre solo para despertar")],
  ["willpower.current", text("Willpower", "Fuerza de Voluntad")],
  ["willpower.max", text("Willpower rating", "Fuerza de Voluntad máxima")],
  ["openCases", text("open cases", "casos abiertos")],
]);

const TERMS = new Map<string, ReadonlyMap<unknown, Text>>([
  ["level", new Map<unknown, Text>([...Object.entries(LEVEL), [null, LEVEL.unhurt]])],
  ["condition", new Map(Object.entries(CONDITION))],
  ["kind", new Map(Object.entries(KIND))],
]);

const plainly = (value: unknown): string => {
  if (Array.isArray(value)) return value.map(plainly).join(", ") || "-";
  if (typeof value === "string" || typeof value === "number") return String(value);
  return typeof value === "object" && value !== null && "case" in value ? `#${String(value.case)}` : "-";
};

const valueText = (field: string, value: unknown): Text => {
  if (typeof value === "boolean") return value ? text("yes", "sí") : text("no", "no");
  return TERMS.get(field)?.get(value) ?? inEach(() => plainly(value));
};

interface Change {
  readonly field: string;
  readonly from: unknown;
  readonly to: unknown;
}

/** Such as "lethal 3 -> 1; blood 9 -> 10". A field that follows from the others, as the penalty does, is left unsaid. */
export const changesText = (changes: readonly Change[], arrow = "->"): Text =>
  joined(
    [...FIELDS].map(([field, name]) => {
      const change = changes.find((each) => each.field === field);
      return (
        change && joined([name, valueText(field, change.from), text(arrow, arrow), valueText(field, change.to)], " ")
      );
    }),
    "; ",
  );
