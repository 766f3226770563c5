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

type Parts = Pick<StoredEvent, "data" | "envelope">;

interface Revealed extends Parts {
  /** Of its texts, in order. An erased one's digest stands for its salt. */
  readonly salts?: readonly string[];
}

/** A text's digest, and the JSON that is read in its place. */
interface Value {
  readonly salt: string;
  readonly digest: string;
  readonly json: string;
  used: boolean;
}

const STRING_SLOT = /[[,](\["([\w-]*)",("[^"\\]*(?:\\.[^"\\]*)*")\])/y;

/** Nearly every text is a string that has not been erased, which is hashed and put in place just as it is stored. */
const stringsIn = (texts: string): Value[] | null => {
  const values: Value[] = [];
  for (let at = (STRING_SLOT.lastIndex = 0); at < texts.length - 1; at = STRING_SLOT.lastIndex) {
    const [, slot, salt = "", json] = STRING_SLOT.exec(texts) ?? [];
    if (slot === undefined || json === undefined) return null;
    values.push({ salt, digest: sha256(slot), json, used: false });
  }
  return texts.startsWith("[") && texts.endsWith("]") ? values : null;
};

const valueOf = (slot: Exclude<Slot, { left: string }>): Value => ({
  salt: "digest" in slot ? slot.digest : slot[0],
  digest: digestOf(slot),
  json: jsonOf("digest" in slot ? slot.erased : slot[1]),
  used: false,
});

/** No string can hold this, since JSON escapes its quotes. */
const MARK = '{"#":"';
const DIGITS = 64;

/** An action's first mark can have a thousand texts. */
const FEW = 16;

/** `withheld` is the JSON for a value that is left out. Null if one is and may not be, or if a text fits no digest. */
export const reveal = (event: Parts & Pick<StoredEvent, "texts">, withheld?: string): Revealed | null => {
  let values = stringsIn(event.texts ?? "");
  if (!values) {
    const slots = slotsOf(event);
    if (!slots) return null;
    values = slots.flatMap((slot) => ("left" in slot ? [] : valueOf(slot)));
    if (values.length < slots.length) return slots.length === 1 ? event : null;
  }
  const all = values;
  const byDigest = all.length > FEW ? new Map(all.map((value) => [value.digest, value])) : undefined;
  const fill = (text: string): string | null => {
    let [filled, from] = ["", 0];
    for (let at = text.indexOf(MARK); at >= 0; at = text.indexOf(MARK, from)) {
      const digest = text.slice(at + MARK.length, at + MARK.length + DIGITS);
      const value = byDigest ? byDigest.get(digest) : all.find((each) => each.digest === digest);
      const json = value?.json ?? withheld;
      if (json === undefined) return null;
      if (value) value.used = true;
      filled += text.slice(from, at) + json;
      from = at + MARK.length + DIGITS + '"}'.length;
    }
    return filled + text.slice(from);
  };
  const [data, envelope] = [fill(event.data), fill(event.envelope)];
  return data !== null && envelope !== null && all.every(({ used }) => used)
    ? { data, envelope, salts: all.map(({ salt }) => salt) }
    : null;
};

/** An event is checked, and then read. This saves hashing its texts twice. */
const revealedOnce = new WeakMap<StoredEvent, Revealed | null>();

/** A log's event with its texts in place. Null unless each is the one that was hashed, or has been erased. */
export const revealed = (event: StoredEvent): Revealed | null => {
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
