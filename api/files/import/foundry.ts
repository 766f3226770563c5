import type { Kind } from "../../../domain/character/profile.ts";
import type { Counts } from "../../../domain/character/track.ts";
import { anyObject } from "../../../domain/codec.ts";
import { normalise } from "../../../domain/ids.ts";
import { LIMITS } from "../../../domain/limits.ts";
import {
  FRENZY,
  type SheetInFile,
  bloodFigures,
  DAMAGES,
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
import { countsText } from "../../../wording/terms.ts";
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
  if (!sheet.hasPool) return { kind: "mortal" };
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

/** As the system names them now, and as it first did. */
const IGNORING_PAIN = ["isignoringpain", "ignorepain"];

/** Each other condition is a status, such as `isstunned` or `frenzy`. */
const switchesOf = (sheet: FoundrySheet): Map<string, boolean> => {
  const conditions = at(sheet.system, "conditions");
  const switches = new Map<string, boolean>([[FRENZY, false]]);
  for (const name of Object.keys(anyObject.is(conditions) ? conditions : {})) {
    const status = normalise(name).replace(/^is(?=.)/, "");
    if (!IGNORING_PAIN.includes(name))
      switches.set(status, switches.get(status) === true || sheet.isOn(`system.conditions.${name}`));
  }
  return switches;
};

/** The system once let a sheet hold more levels than boxes. The worst are kept. */
const fitted = (track: Counts, boxes: number, findings: Findings): Counts => {
  const kept = { ...track };
  let room = boxes;
  for (const damage of DAMAGES.toReversed()) room -= kept[damage] = Math.min(track[damage], Math.max(0, room));
  const left = perDamage((damage) => track[damage] - kept[damage]);
  if (DAMAGES.some((damage) => left[damage] > 0)) findings.warn(null, onSheets.overfull(boxes, countsText(left)));
  return kept;
};

const warnOfPenalties = (sheet: FoundrySheet, findings: Findings): void => {
  const differs = LEVELS.some((level) => {
    const own = at(sheet.system, `health.${level}.penalty`);
    return PENALTY[level] !== null && own !== undefined && Number(own) !== PENALTY[level];
  });
  if (differs) findings.warn(null, onSheets.ownPenalties);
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
  const ignoringPain = IGNORING_PAIN.some((name) => sheet.isOn(`system.conditions.${name}`));
  const { unknownDamage } = sheet;
  if (unknownDamage !== undefined) findings.problem(null, onSheets.unknownDamage(unknownDamage));
  warnOfPenalties(sheet, findings);
  const [ownBlood, ownMax] = [
    kind === "mortal" ? undefined : sheet.blood,
    kind === "ghoul" ? pool.bloodMax : undefined,
  ];
  return {
    line: null,
    profile: { name, generation, ...pool, willpower: rating, boxes: hasHealth ? boxes : undefined },
    blood,
    track: hasHealth
      ? fitted(
          track,
          LEVELS.reduce((sum, level) => sum + boxes[level], 0),
          findings,
        )
      : {},
    willpower: left,
    ignoringPain,
    switches: switchesOf(sheet),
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
