import type { Counts } from "../domain/character/track.ts";
import type { InScene } from "../projections/queries/scene.ts";
import { countsText, statusText } from "./terms.ts";
import { counted, joined, type Text, text } from "./text.ts";

// Nights, fights and turns.

const nights = (count: number): Text => text(counted(count, "night", "nights"), counted(count, "noche", "noches"));

const ago = (count: number): Text =>
  count === 0 ? text("tonight", "esta noche") : text(`${nights(count).en} ago`, `hace ${nights(count).es}`);

export const story = {
  night: (night: number) => text(`Night ${night}`, `Noche ${night}`),
  fight: (fight: number, title?: string | null) =>
    text(`Fight ${fight}${title ? `, ${title}` : ""}`, `Combate ${fight}${title ? `, ${title}` : ""}`),
  turns: (count: number) => text(counted(count, "turn", "turns"), counted(count, "turno", "turnos")),
  fights: text("Fights", "Combates"),
  goesOn: text("still going on", "en curso"),
  noFights: text("There has been no fight yet.", "Aún no ha habido ningún combate."),
  ago,
  fed: (count: number) => text(`fed ${ago(count).en}`, `se alimentó ${ago(count).es}`),
  spent: (spent: number, limit: number) => text(`${spent} of ${limit} this turn`, `${spent} de ${limit} este turno`),
  notPlayed: (at: string) =>
    text(
      `The chronicle has not come to ${at}. See its fights, or its log.`,
      `La crónica no ha llegado a ${at}. Consulta sus combates o su registro.`,
    ),
};

/** Such as "night 2, fight 3, turn 1". Empty before the first night, outside a fight. */
export const storyTimeText = ({ night, fight, turn }: { night: number; fight: number | null; turn: number | null }) =>
  joined(
    [
      night > 0 && text(`night ${night}`, `noche ${night}`),
      fight !== null && text(`fight ${fight}, turn ${String(turn)}`, `combate ${fight}, turno ${String(turn)}`),
    ],
    ", ",
  );

/** Such as "blinded: 2 turns left". */
export const timedText = ({ status, turnsLeft, due }: InScene["statuses"][number]): Text => {
  const { en, es } = story.turns(turnsLeft);
  const left = text(`${en} left`, `${turnsLeft === 1 ? "queda" : "quedan"} ${es}`);
  return joined([statusText(status), due ? text("due to come off", "toca quitarlo") : left], ": ");
};

/** What the passing of time says of a character. `limit` is their blood a turn. */
export const inSceneText = ({ spent, statuses, nightsSinceFed }: InScene, limit?: number): Text =>
  joined(
    [
      spent !== null && limit !== undefined && story.spent(spent, limit),
      nightsSinceFed !== null && story.fed(nightsSinceFed),
      ...statuses.map(timedText),
    ],
    "; ",
  );

/** Such as "Irena, blinded: due to come off". */
export const dueTexts = (characters: readonly InScene[]): Text[] =>
  characters.flatMap(({ name, statuses }) =>
    statuses.filter(({ due }) => due).map((timed) => joined([text(name, name), timedText(timed)], ", ")),
  );

type Blows = readonly { readonly name: string; readonly counts: Counts }[];

export interface FightAccount {
  readonly number: number;
  readonly title: string | null;
  readonly turns: number;
  readonly took: Blows;
  readonly dealt: Blows;
  /** Those who were incapacitated, fell into torpor or died. */
  readonly fell: readonly string[];
}

export const fightText = ({ turns, took, dealt, fell }: FightAccount): Text => {
  const told = (blows: Blows, en: string, es: string): Text[] =>
    blows.map(({ name, counts }) => joined([text(`${name} ${en}`, `${name} ${es}`), countsText(counts)], " "));
  return joined(
    [
      story.turns(turns),
      ...told(dealt, "dealt", "infligió"),
      ...told(took, "took", "recibió"),
      ...fell.map((name) => text(`${name} fell`, `${name} cayó`)),
    ],
    "; ",
  );
};
