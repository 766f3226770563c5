import type { Sheet } from "../../domain/character/sheet.ts";
import type { Damage } from "../../domain/character/track.ts";
import { toldApart } from "../../domain/names.ts";
import type { Session } from "../../projections/chronicles.ts";
import type { Fight } from "../../projections/queries/story.ts";
import { story } from "../../wording/story.ts";
import { DAMAGE, sessionText } from "../../wording/terms.ts";
import type { Options } from "../kit/fields.tsx";
import { DAMAGES } from "../table/vitals.tsx";
import { capitalised, t } from "./language.ts";

// The lists that several forms choose from.

export const damageOptions = (): Options<Damage> => DAMAGES.map((damage) => [damage, capitalised(t(DAMAGE[damage]))]);

export const characterOptions = (sheets: readonly Sheet[]): Options<string> => {
  const apart = toldApart(sheets);
  return sheets.map((sheet) => [sheet.character, apart(sheet)]);
};

export const sessionName = ({ number, title }: Session): string => t(sessionText(number)) + (title ? `: ${title}` : "");

/** The latest first. */
export const sessionOptions = (sessions: readonly Session[]): Options<string> =>
  sessions.toReversed().map((session) => [String(session.number), sessionName(session)]);

/** The latest first. */
export const fightOptions = (fights: readonly Fight[]): Options<string> =>
  fights.toReversed().map(({ number, title }) => [String(number), t(story.fight(number, title))]);
