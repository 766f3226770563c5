import * as t from "io-ts";
import { canonical, hashOf, sha256 } from "./hash.ts";
import type { StoredEvent } from "./log.ts";

// From format 3 on, the hash covers `{"#": digest}` in place of each secret value, and the value is stored beside the
// event with its salt. So a proof can leave one out, and an erasure can delete one, and the hash still checks.

/** What is read in place of an erased value: a name that numbers its erasure or, for an object, an empty one. */
export type StandIn = string | Readonly<Record<string, never>>;

export const standInFor = (erasure: number): string => `erased-${erasure}`;

export const isStandIn = (value: unknown): value is StandIn =>
  typeof value === "string" ? /^erased-\d{1,15}$/.test(value) : JSON.stringify(value) === "{}";

/**
 * An item of `texts`. An event of an earlier format has no digests, so it is erased in place, and `left` is the hash of
 * what is left of it.
 */
export type Slot =
  | readonly [salt: string, value: unknown]
  | { readonly digest: string; readonly erased: StandIn }
  | { readonly left: string };

const isSlot = (slot: unknown): slot is Slot =>
  Array.isArray(slot)
    ? slot.length === 2 && typeof slot[0] === "string"
    : t.UnknownRecord.is(slot) &&
      ("left" in slot ? typeof slot.left === "string" : typeof slot.digest === "string" && isStandIn(slot.erased));

/** Null if they are not well formed. */
export const slotsOf = ({ texts = "[]" }: Pick<StoredEvent, "texts">): Slot[] | null => {
  try {
    const slots: unknown = JSON.parse(texts);
    return Array.isArray(slots) && slots.every(isSlot) ? slots : null;
  } catch {
    return null;
  }
};

export const digestOf = (slot: Exclude<Slot, { left: string }>): string =>
  "digest" in slot ? slot.digest : sha256(canonical(slot));

const jsonOf = (value: unknown): string =>
  typeof value === "object" && value !== null ? canonical(value) : JSON.stringify(value);

/** Gives what stands for a field's value in the hashed text. */
export type Conceal = (field: string, value: unknown) => unknown;

/** Gathers one event's texts. A field that has one value in the event and in its command is stored once. */
export const concealer = (): { readonly conceal: Conceal; readonly texts: () => string } => {
  const known = new Map<string, object>();
  const slots: string[] = [];
  const conceal: Conceal = (field, value) => {
    const json = jsonOf(value);
    let mark = known.get(field + json);
    if (!mark) {
      const slot = `["${crypto.randomUUID()}",${json}]`;
      slots.push(slot);
      known.set(field + json, (mark = { "#": sha256(slot) }));
    }
    return mark;
  };
  return { conceal, texts: () => `[${slots.join(",")}]` };
};

/** The digest that a hashed value stands for, if it is concealed. */
export const digestIn = (hashed: unknown): string | undefined =>
  t.UnknownRecord.is(hashed) && typeof hashed["#"] === "string" ? hashed["#"] : undefined;

/** No string can hold this, since JSON escapes its quotes. */
const MARK = /\{"#":"([0-9a-f]{64})"\}/g;

type Parts = Pick<StoredEvent, "data" | "envelope">;

/** `withheld` is the JSON for a value that is left out. Null if one is and may not be, or if a text fits no digest. */
export const reveal = (event: Parts & Pick<StoredEvent, "texts">, withheld?: string): Parts | null => {
  const values = new Map<string, string>();
  const slots = slotsOf(event);
  if (!slots) return null;
  for (const slot of slots) {
    if ("left" in slot) return slots.length === 1 ? event : null;
    if ("digest" in slot) {
      values.set(slot.digest, JSON.stringify(slot.erased));
    } else {
      const [salt, value] = slot;
      const json = jsonOf(value);
      values.set(sha256(`[${JSON.stringify(salt)},${json}]`), json);
    }
  }
  const used = new Set<string>();
  const fill = (mark: string, digest: string): string => {
    const value = values.get(digest);
    if (value !== undefined || withheld === undefined) used.add(digest);
    return value ?? withheld ?? mark;
  };
  const [data, envelope] = [event.data.replace(MARK, fill), event.envelope.replace(MARK, fill)];
  if (used.size !== slots.length) return null;
  for (const digest of used) if (!values.has(digest)) return null;
  return { data, envelope };
};

/** An event is checked, and then read. This saves hashing its texts twice. */
const revealedOnce = new WeakMap<StoredEvent, Parts | null>();

/** A log's event with its texts in place. Null unless each is the one that was hashed, or has been erased. */
export const revealed = (event: StoredEvent): Parts | null => {
  if (event.texts === undefined) return event;
  let parts = revealedOnce.get(event);
  if (parts === undefined) revealedOnce.set(event, (parts = reveal(event)));
  return parts;
};

/** Whether an event is of format 3 or later. Only the envelope's own last fields are looked at, never the command's. */
export const isSalted = ({ envelope }: Parts): boolean =>
  !/"schema":[12],"session":[^"]*("step":\d+)?\}$/.test(envelope);

/** For an event of an earlier format that has had text erased: the hash of what is left. */
export const leftOf = (event: StoredEvent): string | undefined => {
  const [slot] = event.texts?.startsWith('[{"left"') && !isSalted(event) ? (slotsOf(event) ?? []) : [];
  return slot && "left" in slot ? slot.left : undefined;
};

/** Whether an event is as it was written after this hash, but for erasures. */
export const isIntact = (event: StoredEvent, previous: string | null): boolean =>
  hashOf(event, previous) === (leftOf(event) ?? event.hash) &&
  (event.texts === undefined || event.texts.startsWith('[{"left"') ? !isSalted(event) : revealed(event) !== null);
