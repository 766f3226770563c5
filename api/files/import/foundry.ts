import type { Kind } from "../../../domain/character/profile.ts";
import { anyObject } from "../../../domain/codec.ts";
import { LIMITS } from "../../../domain/limits.ts";
import {
  type SheetInFile,
  bloodFigures,
  DEFAULT_GENERATION,
  type Findings,
  LEVELS,
  PENALTY,
  perDamage,
  perLevel,
  Unreadable,
} from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { onSheets } from "../../../wording/import-sheets.ts";
import { at, FoundrySheet, readJson, wordAt } from "./foundry-sheet.ts";
import type { TextFile } from "./text.ts";

// From a sheet of Foundry VTT's WoD20 system to a character.

type Pool = Pick<SheetInFile["profile"], "kind" | "bloodMax" | "bloodPerTurn"> & Pick<SheetInFile, "blood">;

/** Every sheet carries a pool of this size, whether or not anyone uses it. */
const STOCK_POOL = 10;

const vampirePool = (sheet: FoundrySheet, generation: number | undefined, findings: Findings): Pool => {
  const { bloodMax, bloodPerTurn, bloodReserve } = bloodFigures("vampire", generation ?? DEFAULT_GENERATION);
  const [blood, max, perTurn] = [sheet.blood, sheet.figure("bloodpool.max"), sheet.figure("bloodpool.perturn")];
  // The system leaves a thin-blood's reserve off the sheet.
  const reserve = max === bloodMax - bloodReserve ? bloodReserve : 0;
  if (reserve > 0) findings.warn(null, onSheets.reserveAdded(reserve));
  else if (max && bloodMax && max !== bloodMax) findings.warn(null, onSheets.ownPool(max, bloodMax));
  // Every new sheet has 1 a turn, so that figure is nobody's choice.
  const kept = perTurn !== undefined && perTurn > 1 ? perTurn : generation && bloodPerTurn;
  if (perTurn && bloodPerTurn && perTurn !== bloodPerTurn)
    findings.warn(null, (kept === perTurn ? onSheets.ownPerTurn : onSheets.stockPerTurn)(perTurn, bloodPerTurn));
  return { kind: "vampire", blood: blood === undefined ? blood : blood + reserve, bloodPerTurn: kept };
};

const ghoulPool = (sheet: FoundrySheet): Pool => ({
  kind: "ghoul",
  blood: sheet.blood,
  bloodMax: Math.max(1, sheet.figure("bloodpool.max") ?? 0, sheet.blood ?? 0),
  bloodPerTurn: Math.max(1, sheet.figure("bloodpool.perturn") ?? 0),
});

/** Only a ghoul can keep a mortal's pool. One that nobody has touched is no sign of a ghoul. */
const mortalPool = (sheet: FoundrySheet, findings: Findings): Pool => {
  if (!sheet.isOn("system.settings.hasbloodpool")) return { kind: "mortal" };
  const [blood, max] = [sheet.blood ?? 0, sheet.figure("bloodpool.max") ?? STOCK_POOL];
  const unused = max === 0 || (max === STOCK_POOL && (blood === 0 || blood === max));
  findings.warn(null, unused ? onSheets.stockPool : onSheets.takenAsGhoul);
  return unused ? { kind: "mortal" } : ghoulPool(sheet);
};

const willpowerOf = (sheet: FoundrySheet, findings: Findings): { rating?: number; left?: number } => {
  const rating = sheet.figure("willpower.permanent") ?? 0;
  const left = sheet.figure("willpower.temporary") ?? rating;
  const keptRating = Math.min(rating, LIMITS.willpower);
  const kept = { rating: keptRating, left: Math.max(0, Math.min(left, keptRating)) };
  if (kept.rating !== rating || kept.left !== left) findings.warn(null, onSheets.willpowerCut(left, rating));
  return rating > 0 ? kept : {};
};

const warnOfTheRest = (sheet: FoundrySheet, findings: Findings): void => {
  const differs = LEVELS.some((level) => {
    const own = at(sheet.system, `health.${level}.penalty`);
    return PENALTY[level] !== null && own !== undefined && Number(own) !== PENALTY[level];
  });
  if (differs) findings.warn(null, onSheets.ownPenalties);
  const conditions = at(sheet.system, "conditions");
  const others = Object.keys(anyObject.is(conditions) ? conditions : {}).filter(
    (name) => name !== "isignoringpain" && name !== "isfrenzy" && sheet.isOn(`system.conditions.${name}`),
  );
  if (others.length > 0) findings.warn(null, onSheets.otherConditions(others));
};

const actorOf = (sheet: FoundrySheet, name: string, kind: Kind, findings: Findings): SheetInFile => {
  const generation = kind === "vampire" ? sheet.generation : undefined;
  if (kind === "vampire" && generation === undefined) findings.warn(null, onSheets.noGeneration);
  if (kind !== "mortal" && sheet.blood === undefined) findings.warn(null, onSheets.noBlood);
  const { blood, ...pool } =
    kind === "vampire"
      ? vampirePool(sheet, generation, findings)
      : kind === "ghoul"
        ? ghoulPool(sheet)
        : mortalPool(sheet, findings);
  const hasHealth = anyObject.is(at(sheet.system, "health"));
  if (!hasHealth) findings.warn(null, onSheets.noHealth);
  const health = (path: string): number | undefined => sheet.figure(`system.health.${path}`);
  const boxes = perLevel((level) => health(`${level}.total`) ?? health(`${level}.value`) ?? 1);
  const track = perDamage((damage) => health(`damage.${damage}`) ?? 0);
  const { rating, left } = willpowerOf(sheet, findings);
  const ignoringPain = sheet.isOn("system.conditions.isignoringpain");
  warnOfTheRest(sheet, findings);
  const [ownBlood, ownMax] = [
    kind === "mortal" ? undefined : sheet.blood,
    kind === "ghoul" ? pool.bloodMax : undefined,
  ];
  return {
    line: null,
    profile: { name, generation, ...pool, willpower: rating, boxes: hasHealth ? boxes : undefined },
    blood,
    track: hasHealth ? track : {},
    willpower: left,
    ignoringPain,
    frenzy: sheet.isOn("system.conditions.isfrenzy"),
    // Stored for good as part of a command id: these fields, in this order.
    identity: { sheet: { name, kind, generation, blood: ownBlood, bloodMax: ownMax, boxes, track }, ignoringPain },
  };
};

/** Empty for an actor that the ledger cannot take, and the findings then say why. */
export const readActor = async (file: TextFile, findings: Findings): Promise<SheetInFile[]> => {
  const json = await readJson(file);
  const actor: unknown = Array.isArray(json) && json.length === 1 ? json[0] : json;
  const sheet = new FoundrySheet(actor, findings);
  const name = wordAt(actor, "name").replace(/\s+/g, " ");
  if (name === "" || wordAt(actor, "type") === "" || !anyObject.is(sheet.system))
    throw new Unreadable(importing.notAnActor);
  const { kind, creature } = sheet.creature;
  if (kind === undefined) {
    findings.problem(null, creature === "" ? onSheets.noKind(name) : onSheets.otherCreature(name, creature));
    return [];
  }
  if (!sheet.isOfThisSystem) throw new Unreadable(importing.notAnActor);
  const read = actorOf(sheet, name, kind, findings);
  return findings.ok ? [read] : [];
};
