import type { Kind } from "../../../domain/character/profile.ts";
import { anyObject } from "../../../domain/codec.ts";
import { type Findings, Unreadable } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { onSheets } from "../../../wording/import-sheets.ts";
import type { TextFile } from "./text.ts";
import { damageOf } from "./values.ts";

// Actors of Foundry VTT's WoD20 system. The legacy model has a `type` for each creature; the newer has one, `PC`.

export const at = (value: unknown, path: string): unknown =>
  path.split(".").reduce((inner, key) => (anyObject.is(inner) ? inner[key] : undefined), value);

export const wordAt = (value: unknown, path: string): string => {
  const found = at(value, path);
  return typeof found === "string" ? found.trim() : "";
};

const isBlank = (value: unknown): boolean => value === undefined || value === null || value === "";

type Leaf = readonly [path: string, value: unknown];

const leavesOf = (path: string, value: unknown, depth: number): Leaf[] =>
  typeof value === "object" && value !== null && depth > 0
    ? Object.entries(value).flatMap(([key, inner]) => leavesOf(`${path}.${key}`, inner, depth - 1))
    : [[path, value]];

const HEALTH_FIELD = /health|damage|wound/i;
const DAMAGE_FIELD = /damage|wounds|bashing|lethal|aggravated/i;
const KNOWN_HEALTH = /^health\.damage\.(bashing|lethal|aggravated|woundlevel|woundpenalty|chimerical\..*)$/;

/** An actor has thousands. It is large for its pictures, and a file of tiny values would take gigabytes to parse. */
const MOST_VALUES = 1_000_000;

export const readJson = async (file: TextFile): Promise<unknown> => {
  let text = "";
  let values = 0;
  for await (const chunk of file.pieces()) {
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

/** Before version 10, Foundry called this field `data`. */
const systemOf = (document: unknown): unknown => at(document, "system") ?? at(document, "data");

/** An actor's fields, wherever its model keeps them. A path starts with `system`, `bloodpool` or `willpower`. */
export class FoundrySheet {
  readonly system: unknown;
  readonly #actor: unknown;
  readonly #fields: object;
  readonly #findings: Findings;
  readonly #bad = new Set<string>();

  constructor(actor: unknown, findings: Findings) {
    this.system = systemOf(actor);
    this.#actor = actor;
    this.#findings = findings;
    this.#fields = {
      system: this.system,
      bloodpool: this.#advantage("bloodpool"),
      willpower: this.#advantage("willpower"),
    };
  }

  get #isPc(): boolean {
    return at(this.#actor, "type") === "PC";
  }

  #advantage(id: string): unknown {
    if (!this.#isPc) return at(this.system, `advantages.${id}`) ?? at(this.system, id);
    const items = at(this.#actor, "items");
    const isIt = (item: unknown): boolean => at(item, "type") === "Advantage" && at(systemOf(item), "id") === id;
    return Array.isArray(items) ? systemOf(items.find(isIt)) : undefined;
  }

  /** A figure may be a string. One that is no whole number is a problem, once. */
  figure(path: string): number | undefined {
    const value = at(this.#fields, path);
    if (isBlank(value)) return undefined;
    const number = typeof value === "string" && /^\s*[+-]?\d+([.,]0+)?\s*$/.test(value) ? parseInt(value) : value;
    if (typeof number === "number" && Number.isSafeInteger(number)) return number;
    if (!this.#bad.has(path)) this.#findings.problem(null, onSheets.badFigure(path, value));
    this.#bad.add(path);
    return undefined;
  }

  isOn(path: string): boolean {
    const value = at(this.#fields, path);
    return value === true || value === "true";
  }

  /** In the PC model a pool is an item, which a sheet has or lacks. */
  get hasPool(): boolean {
    return this.#isPc ? at(this.#fields, "bloodpool") !== undefined : this.isOn("system.settings.hasbloodpool");
  }

  /** The first field that seems to hold damage, and is none of those that are read. */
  get unknownDamage(): string | undefined {
    const isMarked = ([path, value]: Leaf): boolean =>
      !KNOWN_HEALTH.test(path) &&
      (typeof value === "string" && damageOf(value) !== undefined
        ? true
        : DAMAGE_FIELD.test(path) && Number(value) > 0);
    const parts = Object.entries(anyObject.is(this.system) ? this.system : {}).filter(([key]) =>
      HEALTH_FIELD.test(key),
    );
    return parts.flatMap(([key, part]) => leavesOf(key, part, 5)).find(isMarked)?.[0];
  }

  get blood(): number | undefined {
    return this.figure("bloodpool.temporary");
  }

  get generation(): number | undefined {
    const field = "system.bio.splatfields.generation";
    const base = this.figure(this.#isPc ? `${field}.value` : "system.generation");
    return base === undefined ? base : base - (this.figure(this.#isPc ? `${field}.mod` : "system.generationmod") ?? 0);
  }

  /** Other systems have vampires and mortals too, but neither this health track nor this pool. */
  get isOfThisSystem(): boolean {
    const health = at(this.system, "health");
    return anyObject.is(health === undefined ? at(this.#fields, "bloodpool") : at(health, "damage"));
  }

  /** The kind, or else what the sheet says that the creature is. */
  get creature(): { kind?: Kind; creature: string } {
    const creature = this.#isPc ? wordAt(this.system, "settings.splat") : wordAt(this.#actor, "type");
    const variant = wordAt(this.system, "settings.variant").toLowerCase();
    switch (creature.toLowerCase()) {
      case "vampire":
        if (variant === "kindredeast") return { creature: "Kindred of the East" };
        return { kind: variant === "ghoul" ? "ghoul" : "vampire", creature };
      case "creature":
        return variant === "spirit" ? { creature: variant } : { kind: "mortal", creature };
      case "mortal":
        return { kind: variant === "ghoul" ? "ghoul" : "mortal", creature };
      default:
        return { creature };
    }
  }
}
