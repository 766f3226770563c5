import type { Kind, Profile } from "./profile.ts";

type BloodFigures = Pick<Profile, "bloodMax" | "bloodPerTurn" | "bloodReserve">;

export const ELDEST = 4;
export const THINNEST = 16;
export const DEFAULT_GENERATION = 13;

const figures = (bloodMax: number, bloodPerTurn: number, bloodReserve = 0): BloodFigures => ({
  bloodMax,
  bloodPerTurn,
  bloodReserve,
});

const GENERATIONS: Readonly<Record<number, BloodFigures>> = {
  4: figures(50, 10),
  5: figures(40, 8),
  6: figures(30, 6),
  7: figures(20, 4),
  8: figures(15, 3),
  9: figures(14, 2),
  10: figures(13, 1),
  11: figures(12, 1),
  12: figures(11, 1),
  13: figures(10, 1),
  14: figures(10, 1, 2),
  15: figures(10, 1, 4),
  16: figures(10, 1, 6),
};

/** What a character has unless the table says otherwise. Only a vampire has a generation. */
export const bloodFigures = (kind: Kind, generation: number | null): BloodFigures =>
  GENERATIONS[generation ?? 0] ?? (kind === "ghoul" ? figures(1, 1) : figures(0, 0));
