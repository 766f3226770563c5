import { anyObject } from "../../domain/codec.ts";
import type { ErasedPlace } from "../../domain/erasure.ts";
import { LEDGER_WORDS } from "../../domain/giveaways.ts";
import { normalise } from "../../domain/ids.ts";
import type { Replace } from "../../domain/secrets.ts";
import { canonical, hashOf } from "../../store/hash.ts";
import type { StoredEvent } from "../../store/log.ts";
import { chronicleStream, ownerOf, PREFIX } from "../../store/streams.ts";
import { digestIn, digestOf, isSalted, isStandIn, slotsOf, type StandIn } from "../../store/texts.ts";
import { upcast } from "../../store/upcast.ts";
import { mapCommand, mapEvent } from "../commands/secrets.ts";

// The texts of one stored event that can be erased, and the event without them. Only a field that its codec marks as
// text is ever found, so no amount, type or id can be changed this way.

export interface StoredText {
  /** Such as `envelope.command.note`. */
  readonly path: string;
  readonly field: string;
  readonly value: unknown;
}

class Found {
  readonly field: string;
  readonly value: unknown;

  constructor(field: string, value: unknown) {
    this.field = field;
    this.value = value;
  }
}

/** The rules read these, and they tell of nobody. */
const isLedgersOwn = (field: string, value: unknown): boolean =>
  typeof value === "string" &&
  ((/^(status|purpose)$/.test(field) && LEDGER_WORDS.has(value)) || (field === "turn" && /^\d{1,6}$/.test(value)));

const find: Replace = (value, { name, secrecy }) =>
  secrecy === "character" || isLedgersOwn(name, value) ? value : new Found(name, value);

const foundIn = (value: unknown, path: string): StoredText[] => {
  if (value instanceof Found)
    return value.value === "" || isStandIn(value.value) ? [] : [{ path, field: value.field, value: value.value }];
  const parts = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return parts.flatMap(([key, part]) => foundIn(part, `${path}.${key}`));
};

/** The free text, `meta` and `actor` that an event still has, and its `commandDigest`, against which they could be guessed. */
export const textsIn = (stored: StoredEvent): StoredText[] => {
  const { type, data, envelope } = upcast(stored);
  const { actor, command, commandDigest } = envelope;
  const marked = {
    actor: new Found("actor", actor),
    commandDigest: new Found("commandDigest", commandDigest),
    command: command && mapCommand(command, find),
  };
  return [...foundIn(mapEvent({ ...data, type }, find), "data"), ...foundIn(marked, "envelope")];
};

/** Equal for one text in any field, and in any spelling, as a status has. A person's name is never another text. */
export const keyOf = ({ field, value }: Omit<StoredText, "path">): string =>
  canonical([
    /^(actor|name|user)$/.test(field),
    typeof value === "string" ? normalise(value).trim().replace(/\s+/g, " ") : value,
  ]);

/** An event's hashed JSON, with a way to each path's value. */
const partsOf = ({ data, envelope }: StoredEvent) => {
  const parts: unknown = JSON.parse(`{"data":${data},"envelope":${envelope}}`);
  const at = (keys: readonly string[]): unknown =>
    keys.reduce(
      (value, key): unknown => (typeof value === "object" && value !== null ? Reflect.get(value, key) : undefined),
      parts,
    );
  const objectAt = (keys: readonly string[]): object => {
    const value = at(keys);
    return anyObject.is(value) || Array.isArray(value) ? value : {};
  };
  return { at, objectAt };
};

const digestsAt = (stored: StoredEvent, texts: readonly StoredText[]): string[] => {
  const { at } = partsOf(stored);
  return [...new Set(texts.flatMap(({ path }) => digestIn(at(path.split("."))) ?? []))];
};

export const standInLike = (value: unknown, name: string): StandIn => (typeof value === "string" ? name : {});

const overwritten = (stored: StoredEvent, texts: readonly StoredText[], standIn: string): StoredEvent => {
  const { objectAt } = partsOf(stored);
  for (const { path, value } of texts) {
    const keys = path.split(".");
    Reflect.set(objectAt(keys.slice(0, -1)), keys.at(-1) ?? "", standInLike(value, standIn));
  }
  return { ...stored, data: canonical(objectAt(["data"])), envelope: canonical(objectAt(["envelope"])) };
};

/** Some texts of an event, which follows the hash `previous`. */
export interface Doomed {
  readonly stored: StoredEvent;
  readonly previous: string | null;
  readonly texts: readonly StoredText[];
}

/** The `stream` of a place, which holds in a copy of the chronicle too. */
export const placeName = (stream: string): string => {
  const owner = ownerOf(stream);
  return owner ? (owner.character ?? "") : stream.slice(PREFIX.length);
};

export const streamOfPlace = (chronicle: string, { stream }: ErasedPlace): string =>
  stream.startsWith("@") ? PREFIX + stream : [chronicleStream(chronicle), stream].filter(Boolean).join("/");

export const placeOf = ({ stored, previous, texts }: Doomed, standIn: string): ErasedPlace => ({
  stream: placeName(stored.stream),
  revision: stored.revision,
  ...(isSalted(stored)
    ? { digests: digestsAt(stored, texts) }
    : { paths: texts.map(({ path }) => path), left: hashOf(overwritten(stored, texts, standIn), previous) }),
});

/** The very same event if it has lost that place's texts already, or is not the one that was meant. */
export const erasedAt = (
  stored: StoredEvent,
  previous: string | null,
  place: ErasedPlace,
  standIn: string,
): StoredEvent => {
  const all = textsIn(stored);
  if (!isSalted(stored)) {
    const texts = all.filter(({ path }) => place.paths?.includes(path));
    const rest = overwritten(stored, texts, standIn);
    const isMeant = texts.length > 0 && hashOf(rest, previous) === place.left;
    return isMeant ? { ...rest, texts: canonical([{ left: place.left }]) } : stored;
  }
  const digests = digestsAt(stored, all).filter((digest) => place.digests?.includes(digest));
  const slots = slotsOf(stored)?.map((slot) =>
    0 in slot && digests.includes(digestOf(slot))
      ? { digest: digestOf(slot), erased: standInLike(slot[1], standIn) }
      : slot,
  );
  return slots && digests.length > 0 ? { ...stored, texts: canonical(slots) } : stored;
};
