import type { Condition, Kind } from "../domain/character/profile.ts";
import type { Counts, Damage, Level } from "../domain/character/track.ts";
import type { Outcome } from "../domain/commands.ts";
import { counted, joined, type Text, text } from "./text.ts";

export const LEVEL: Readonly<Record<Level | "unhurt", Text>> = {
  unhurt: text("Unhurt", "Ileso"),
  bruised: text("Bruised", "Magullado"),
  hurt: text("Hurt", "Lastimado"),
  injured: text("Injured", "Lesionado"),
  wounded: text("Wounded", "Herido"),
  mauled: text("Mauled", "Malherido"),
  crippled: text("Crippled", "Tullido"),
  incapacitated: text("Incapacitated", "Incapacitado"),
};

export const DAMAGE: Readonly<Record<Damage, Text>> = {
  bashing: text("bashing", "contundente"),
  lethal: text("lethal", "letal"),
  aggravated: text("aggravated", "agravado"),
};

/** As the boxes are marked on paper. */
export const MARK: Readonly<Record<Damage, string>> = { bashing: "/", lethal: "X", aggravated: "*" };

export const KIND: Readonly<Record<Kind, Text>> = {
  vampire: text("vampire", "vampiro"),
  ghoul: text("ghoul", "ghoul"),
  mortal: text("mortal", "mortal"),
};

export const CONDITION: Readonly<Record<Condition, Text>> = {
  active: text("active", "activo"),
  torpor: text("in torpor", "en letargo"),
  dead: text("dead", "muerto"),
};

export const OUTCOME: Readonly<Record<Outcome, Text>> = {
  dismiss: text("dismiss", "descartar"),
  torpor: text("torpor", "letargo"),
  death: text("death", "muerte"),
  apply: text("apply", "aplicar"),
  upgrade: text("upgrade", "agravar"),
};

export const unavailableText = (entry: number): Text =>
  text(`unavailable: entry #${entry} is damaged`, `no disponible: la entrada #${entry} está dañada`);

export const APPROXIMATE = text("approximate", "aproximado");

export const IGNORING_PAIN = text("ignoring pain", "ignora el dolor");

export const WILLPOWER = text("Willpower", "Fuerza de Voluntad");

export const EMPTY_POOL = text("no blood left", "sin sangre");

const STATUSES = new Map([
  ["staked", text("staked", "estacado")],
  ["frenzy", text("frenzy", "frenesí")],
]);

/** The two statuses that have an effect are translated; a table's own labels are not. */
export const statusText = (status: string): Text => STATUSES.get(status) ?? text(status, status);

const LEDGER_PURPOSES = new Map([
  ["healing", text("healing", "curación")],
  ["recovery", text("recovery", "recuperación")],
  ["waking", text("waking", "despertar")],
]);

/** The ledger's own three purposes are translated; a table's own words are not. */
export const purposeText = (purpose: string): Text => LEDGER_PURPOSES.get(purpose) ?? text(purpose, purpose);

export const levelsOf = (levels: number, damage: Damage): Text =>
  text(
    `${levels} ${damage}`,
    counted(levels, DAMAGE[damage].es, `${DAMAGE[damage].es}${damage === "lethal" ? "es" : "s"}`),
  );

/** Such as "1 aggravated, 2 bashing". Empty for no damage. */
export const countsText = (counts: Counts): Text =>
  joined(
    (["aggravated", "lethal", "bashing"] as const).map(
      (damage) => counts[damage] > 0 && levelsOf(counts[damage], damage),
    ),
    ", ",
  );

export const marksOf = ({ aggravated, lethal, bashing }: Counts): string =>
  MARK.aggravated.repeat(aggravated) + MARK.lethal.repeat(lethal) + MARK.bashing.repeat(bashing);

/** Such as "Wounded, -2". */
export const levelText = ({ level, penalty }: { level: Level | null; penalty: number | null }): Text =>
  joined(
    [
      LEVEL[level ?? "unhurt"],
      penalty === null ? text("cannot act", "no puede actuar") : text(`penalty ${penalty}`, `penalización ${penalty}`),
    ],
    ", ",
  );

export const sessionText = (number: number): Text => text(`Session ${number}`, `Sesión ${number}`);
