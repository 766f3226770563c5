import type { ProfilePart } from "../domain/character/profile.ts";
import type { Counts, Track } from "../domain/character/track.ts";
import type { EntryRef } from "../domain/commands.ts";
import type { CharacterEvent, ChronicleEvent, EventOf, HouseRules } from "../domain/events.ts";
import {
  CONDITION,
  countsText,
  KIND,
  levelsOf,
  OUTCOME,
  purposeText,
  sessionText,
  statusText,
  WILLPOWER,
} from "./terms.ts";
import { counted, joined, type Text, text } from "./text.ts";

const woundsText = (track: Track): Text => {
  const counts: Record<keyof Counts, number> = { bashing: 0, lethal: 0, aggravated: 0 };
  for (const { damage } of track) counts[damage]++;
  return countsText(counts);
};

const aside = (words: string | undefined): string => (words ? ` (${words})` : "");

const plus = ({ en, es }: Text, words: string): Text => text(en + words, es + words);

const figure = (en: string, es: string, value: number | null | undefined): Text | false =>
  typeof value === "number" && text(`${en} ${value}`, `${es} ${value}`);

const changesText = ({
  name,
  kind,
  generation,
  bloodMax,
  bloodPerTurn,
  bloodReserve,
  boxes,
  npc,
  seen,
  retired,
  willpower,
}: ProfilePart): Text =>
  joined(
    [
      name !== undefined && text(`renamed ${name}`, `pasa a llamarse ${name}`),
      kind && text(`now a ${kind}`, `ahora es ${KIND[kind].es}`),
      figure("generation", "generación", generation),
      figure("pool of", "reserva de", bloodMax),
      figure("blood a turn", "sangre por turno", bloodPerTurn),
      figure("blood only for waking", "sangre solo para despertar", bloodReserve),
      figure("boxes", "casillas", boxes && Object.values(boxes).reduce((sum, count) => sum + count)),
      willpower === 0 ? text("no Willpower", "sin Fuerza de Voluntad") : figure(WILLPOWER.en, WILLPOWER.es, willpower),
      npc !== undefined && (npc ? text("now an NPC", "ahora es PNJ") : text("no longer an NPC", "deja de ser PNJ")),
      seen !== undefined &&
        (seen
          ? text("shown to the players", "a la vista de los jugadores")
          : text("out of sight", "fuera de la vista")),
      retired !== undefined && (retired ? text("retired", "retirado") : text("back at the table", "vuelve a la mesa")),
    ],
    ", ",
  );

/** What to call the character who has an id. */
export type Names = (character: string) => string;

/** An id and a number are joined as the command line takes them. */
const placeText = ({ character, entry }: EntryRef, nameOf: Names): string =>
  nameOf(character) === character ? `${character}#${entry}` : `${nameOf(character)} #${entry}`;

const gainText = ({ points, takenFrom }: EventOf<"BloodGained">, nameOf: Names): Text =>
  takenFrom
    ? text(
        `drank ${points} blood from ${nameOf(takenFrom.character)}`,
        `bebe ${points} de sangre de ${nameOf(takenFrom.character)}`,
      )
    : text(`gained ${points} blood`, `gana ${points} de sangre`);

const spare = (surplus: number): Text | false => surplus > 0 && text(`${surplus} to spare`, `${surplus} de sobra`);

/** False for an event that has no words. Not undefined, so that an event without a case fails to compile. */
const eventText = (event: CharacterEvent, nameOf: Names): Text | false => {
  switch (event.type) {
    case "CharacterRegistered":
      return text(`registered as a ${event.kind}`, `entra en la crónica como ${KIND[event.kind].es}`);
    case "CharacterChanged":
      if (event.blood) {
        const points = `${event.blood > 0 ? "+" : ""}${event.blood}`;
        const opening = text(`opening blood ${points}`, `sangre inicial ${points}`);
        return joined([Object.keys(event.to).length > 0 && changesText(event.to), opening], ", ");
      }
      return Object.keys(event.to).length > 0 ? changesText(event.to) : text("unchanged", "sin cambios");
    case "DamageApplied": {
      const { en, es } = levelsOf(event.levels, event.damage);
      const { movedFrom, turn } = event;
      const attacker = event.attacker && (event.attackerCharacter ? event.attacker : nameOf(event.attacker));
      return joined(
        [
          plus(text(`took ${en}`, `recibe ${es}`), aside(event.source)),
          attacker ? text(`from ${attacker}`, `de ${attacker}`) : undefined,
          turn ? text(`in turn ${turn}`, `en el turno ${turn}`) : undefined,
          movedFrom &&
            text(`(moved from ${placeText(movedFrom, nameOf)})`, `(movido desde ${placeText(movedFrom, nameOf)})`),
        ],
        " ",
      );
    }
    case "OverflowReferred": {
      const { en, es } = levelsOf(event.levels, event.damage);
      return text(`${en} over: case ${event.case}`, `exceso de ${es}: caso ${event.case}`);
    }
    case "OverflowRuled":
      return plus(
        text(`case ${event.case} ruled: ${event.outcome}`, `caso ${event.case} resuelto: ${OUTCOME[event.outcome].es}`),
        aside(event.reason),
      );
    case "LevelsUpgraded": {
      const [from, to] = [woundsText(event.replaced), levelsOf(event.replaced.length, event.damage)];
      return text(`${from.en} became ${to.en}`, `el daño pasa de ${from.es} a ${to.es}`);
    }
    case "LevelsHealed": {
      const { en, es } = woundsText(event.healed);
      return plus(text(`healed ${en}`, `cura ${es}`), aside(event.reason));
    }
    case "BloodSpent": {
      const { en, es } = purposeText(event.purpose);
      const spent = text(`spent ${event.points} blood on ${en}`, `gasta ${event.points} de sangre en ${es}`);
      const { override } = event;
      return joined(
        [spent, override !== undefined && text(`(override: ${override})`, `(con permiso: ${override})`)],
        " ",
      );
    }
    case "BloodGained":
      return joined([plus(gainText(event, nameOf), aside(event.source)), spare(event.surplus)], ", ");
    case "BloodLost": {
      const to = event.givenTo && nameOf(event.givenTo.character);
      const lost = text(`lost ${event.points} blood`, `pierde ${event.points} de sangre`);
      return to === undefined
        ? plus(lost, aside(event.reason))
        : text(`gave ${event.points} blood to ${to}`, `da ${event.points} de sangre a ${to}`);
    }
    case "WillpowerSpent":
      return plus(
        text(`spent ${event.points} ${WILLPOWER.en}`, `gasta ${event.points} de ${WILLPOWER.es}`),
        aside(event.purpose),
      );
    case "WillpowerRegained": {
      const regained = text(`regained ${event.points} ${WILLPOWER.en}`, `recupera ${event.points} de ${WILLPOWER.es}`);
      return joined([plus(regained, aside(event.purpose)), spare(event.surplus)], ", ");
    }
    case "StatusSet": {
      const lasting =
        event.turns &&
        text(`for ${counted(event.turns, "turn", "turns")}`, `durante ${counted(event.turns, "turno", "turnos")}`);
      const { en, es } = joined([statusText(event.status), lasting || undefined], ", ");
      return plus(
        event.on ? text(`status on: ${en}`, `nuevo estado: ${es}`) : text(`status off: ${en}`, `fin del estado: ${es}`),
        aside(event.reason),
      );
    }
    case "WakingPaid":
      if (event.hunting) return text("hunted, and woke at no cost", "sale de caza y despierta sin coste");
      return event.points < event.due
        ? text(
            `paid only ${event.points} of ${event.due} blood to wake`,
            `paga solo ${event.points} de ${event.due} de sangre al despertar`,
          )
        : text(`paid ${event.points} blood to wake`, `paga ${event.points} de sangre al despertar`);
    case "ConditionSet":
      return plus(text(`now ${CONDITION[event.to].en}`, `queda ${CONDITION[event.to].es}`), aside(event.reason));
    case "PainIgnored":
      return plus(
        event.on ? text("ignores pain", "ignora el dolor") : text("feels pain again", "vuelve a sentir el dolor"),
        aside(event.reason),
      );
    case "EntryReverted":
      return plus(
        event.movedTo === undefined
          ? text(`took back #${event.entry}`, `anula #${event.entry}`)
          : text(
              `moved #${event.entry} to ${nameOf(event.movedTo)}`,
              `mueve #${event.entry} a ${nameOf(event.movedTo)}`,
            ),
        aside(event.reason),
      );
    case "EntryReinstated":
      return plus(
        event.changed
          ? text(`in place of #${event.entry}`, `en lugar de #${event.entry}`)
          : text(`put back #${event.entry}`, `restablece #${event.entry}`),
        aside(event.reason),
      );
    case "ShortfallRemoved":
      return false;
  }
};

const chronicleEventText = (event: ChronicleEvent): Text | false => {
  switch (event.type) {
    case "ChronicleCreated":
      return text(`Chronicle ${event.name} created`, `Crónica ${event.name} creada`);
    case "ChronicleClosed":
      return text("Chronicle closed", "Crónica cerrada");
    case "ChronicleReopened":
      return text("Chronicle reopened", "Crónica reabierta");
    case "HouseRulesSet": {
      const { aggravatedBloodCost: aggravated, wakingBloodCost: waking } = event.houseRules;
      const costs = text(
        `House rules: ${aggravated} blood an aggravated level, ${waking} to wake`,
        `Reglas de la casa: ${aggravated} de sangre por nivel agravado, ${waking} por despertar`,
      );
      return joined([costs, event.houseRules.privateSheets && text("private sheets", "fichas privadas")], ", ");
    }
    case "SessionStarted":
      return plus(joined([sessionText(event.number), text("started", "iniciada")], " "), aside(event.title));
    case "SessionEnded":
      return joined([sessionText(event.number), text("ended", "terminada")], " ");
    case "NightStarted": {
      const [nights, noches] = [counted(event.nights, "night", "nights"), counted(event.nights, "noche", "noches")];
      return event.hunting
        ? text(
            `${nights} passed in hunting, and pools stay as they are`,
            `${noches} de caza: la sangre queda como estaba`,
          )
        : text(
            `${nights} passed, at ${event.due} blood each vampire`,
            `${noches} después: ${event.due} de sangre por vampiro`,
          );
    }
    case "TurnSet":
      return event.turn === null
        ? text("The turn marker is cleared", "Fin del combate")
        : plus(text(`Turn ${event.turn}`, `Turno ${event.turn}`), aside(event.title));
    case "TextErased": {
      const { standIn, character, entry } = event;
      if (entry === undefined)
        return text(
          `A person's name is erased, and reads ${standIn}`,
          `Se borra el nombre de una persona, ahora ${standIn}`,
        );
      const of = character === undefined ? "" : `${character}#${entry}`;
      return text(
        `Text is erased${of && ` from ${of}`}, and reads ${standIn}`,
        `Se borra texto${of && ` de ${of}`}, ahora ${standIn}`,
      );
    }
    case "NightResumed":
      return text(
        "An interrupted night is finished first, and no new one begins",
        "Primero se termina una noche interrumpida, y no empieza otra",
      );
    case "NightCompleted":
      return false;
  }
};

/** One line on what an entry did, such as "took 1 lethal (pistol) from Rafael". */
export const entryText = (events: readonly CharacterEvent[], nameOf: Names = (id) => id): Text =>
  joined(
    events.map((event) => eventText(event, nameOf)),
    "; ",
  );

export const chronicleEntryText = (events: readonly ChronicleEvent[]): Text =>
  joined(events.map(chronicleEventText), ". ");

/** One of a chronicle's own entries, with what the house rules were before a change to them. */
export const chronicleRowText = (row: {
  readonly events: readonly ChronicleEvent[];
  readonly before: { readonly houseRules: HouseRules } | null;
}): Text => {
  const was = row.events.some(({ type }) => type === "HouseRulesSet") ? row.before?.houseRules : undefined;
  return joined(
    [
      chronicleEntryText(row.events),
      was &&
        text(
          `(before: ${was.aggravatedBloodCost} and ${was.wakingBloodCost})`,
          `(antes: ${was.aggravatedBloodCost} y ${was.wakingBloodCost})`,
        ),
    ],
    " ",
  );
};
