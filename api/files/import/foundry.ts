import { createReadStream } from "node:fs";
import type { Kind } from "../../../domain/character/profile.ts";
import { anyObject } from "../../../domain/codec.ts";
import { type Actor, type Findings, perDamage, perLevel, Unreadable } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { decodeAll } from "./encoding.ts";

// Actors of Foundry VTT's WoD20 system. The legacy model has a `type` for each creature; the newer has one, `PC`.

const at = (value: unknown, path: string): unknown =>
  path.split(".").reduce((inner, key) => (anyObject.is(inner) ? inner[key] : undefined), value);

const wordAt = (value: unknown, path: string): string => {
  const found = at(value, path);
  return typeof found === "string" ? found.trim() : "";
};

const isBlank = (value: unknown): boolean => value === undefined || value === null || value === "";

/** An actor has thousands. It is large for its pictures, and a file of tiny values would take gigabytes to parse. */
const MOST_VALUES = 1_000_000;

const readJson = async (path: string): Promise<unknown> => {
  let text = "";
  let values = 0;
  for await (const chunk of decodeAll(createReadStream(path))) {
    values += chunk.match(/[,[{]/g)?.length ?? 0;
    if (values > MOST_VALUES) throw new Unreadable(importing.notAnActor);
    text += chunk;
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    throw error instanceof SyntaxError ? new Unreadable(importing.badJson(error.message)) : error;
  }
};

/** The kind, or else what the sheet says that the creature is. */
const kindOf = (actor: unknown): { kind?: Kind; creature: string } => {
  const type = wordAt(actor, "type");
  const creature = type === "PC" ? wordAt(actor, "system.settings.splat") : type;
  const variant = wordAt(actor, "system.settings.variant").toLowerCase();
  switch (creature.toLowerCase()) {
    case "vampire":
      if (variant === "kindredeast") return { creature: "Kindred of the East" };
      return { kind: variant === "ghoul" ? "ghoul" : "vampire", creature };
    case "mortal":
      return { kind: variant === "ghoul" ? "ghoul" : "mortal", creature };
    default:
      return { creature };
  }
};

/** Where an actor's own model keeps its generation and its blood pool. */
const placesOf = (actor: unknown) => {
  if (at(actor, "type") !== "PC") {
    const pool = at(actor, "system.advantages.bloodpool") ?? at(actor, "system.bloodpool");
    return { generation: "system.generation", modifier: "system.generationmod", pool };
  }
  const items = at(actor, "items");
  const item: unknown = Array.isArray(items)
    ? items.find((each) => at(each, "type") === "Advantage" && at(each, "system.id") === "bloodpool")
    : undefined;
  const field = "system.bio.splatfields.generation";
  return { generation: `${field}.value`, modifier: `${field}.mod`, pool: at(item, "system") };
};

const actorOf = (actor: unknown, name: string, kind: Kind, findings: Findings): Actor => {
  const places = placesOf(actor);
  const fields = { system: at(actor, "system"), bloodpool: places.pool };
  const figure = (path: string): number | undefined => {
    const value = at(fields, path);
    if (isBlank(value)) return undefined;
    const number = typeof value === "string" && /^\s*[+-]?\d+([.,]0+)?\s*$/.test(value) ? parseInt(value) : value;
    if (typeof number === "number" && Number.isSafeInteger(number)) return number;
    findings.problem(null, importing.badFigure(path, value));
    return undefined;
  };

  const base = kind === "vampire" ? figure(places.generation) : undefined;
  if (kind === "vampire" && isBlank(at(fields, places.generation))) findings.warn(null, importing.noGeneration);
  const blood = kind === "mortal" ? undefined : figure("bloodpool.temporary");
  if (kind !== "mortal" && isBlank(at(fields, "bloodpool.temporary"))) findings.warn(null, importing.noBlood);
  return {
    sheet: {
      name,
      kind,
      generation: base === undefined ? undefined : base - (figure(places.modifier) ?? 0),
      blood,
      // A vampire's pool follows the generation: the file's `max` leaves out a thin-blood's reserve.
      bloodMax: kind === "ghoul" ? Math.max(1, figure("bloodpool.max") ?? 0, blood ?? 0) : undefined,
      boxes: perLevel((level) => figure(`system.health.${level}.total`) ?? figure(`system.health.${level}.value`) ?? 1),
      track: perDamage((damage) => figure(`system.health.damage.${damage}`) ?? 0),
    },
    ignoringPain: [true, "true"].some((yes) => yes === at(actor, "system.conditions.isignoringpain")),
  };
};

/** Undefined for an actor that the ledger cannot take, and the findings then say why. */
export const readActor = async (path: string, findings: Findings): Promise<Actor | undefined> => {
  const json = await readJson(path);
  const actor: unknown = Array.isArray(json) && json.length === 1 ? json[0] : json;
  const name = wordAt(actor, "name").replace(/\s+/g, " ");
  if (name === "" || wordAt(actor, "type") === "" || !anyObject.is(at(actor, "system"))) {
    throw new Unreadable(importing.notAnActor);
  }
  const { kind, creature } = kindOf(actor);
  if (kind === undefined) {
    findings.problem(null, creature === "" ? importing.noKind(name) : importing.otherCreature(name, creature));
    return undefined;
  }
  if (!anyObject.is(at(actor, "system.health.damage"))) throw new Unreadable(importing.notAnActor);
  const read = actorOf(actor, name, kind, findings);
  return findings.ok ? read : undefined;
};
