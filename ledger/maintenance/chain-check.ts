import { ChronicleRecord } from "../../domain/actions/marks.ts";
import { CharacterEvent } from "../../domain/events.ts";
import type { LoggedEntry } from "../../domain/history/actions.ts";
import { type StoredEvent, StoreError, unreadable } from "../../store/log.ts";
import { chronicleStream, type Owner, ownerOf } from "../../store/streams.ts";
import { isIntact } from "../../store/texts.ts";
import { upcast } from "../../store/upcast.ts";
import { maintenance } from "../../wording/maintenance.ts";
import type { Text } from "../../wording/text.ts";

/** The first thing wrong with a history. */
export class Flaw extends Error {
  readonly stream: string | null;
  readonly entry: number | null;
  readonly detail: Text;

  constructor(stream: string | null, entry: number | null, problem: Text) {
    const owner = stream === null ? null : ownerOf(stream);
    const place = owner ? [owner.chronicle, owner.character].filter(Boolean).join("/") : stream;
    const detail = place === null ? problem : maintenance.at(entry === null ? place : `${place}#${entry}`, problem);
    super(detail.en);
    this.stream = stream;
    this.entry = entry;
    this.detail = detail;
  }
}

interface Tip {
  readonly owner: Owner | null;
  revision: number;
  hash: string | null;
  /** Whole entries so far. */
  entries: number;
  recordedAt: string;
}

const decodeFor = ({ character }: Owner, event: unknown, stored: StoredEvent): CharacterEvent | ChronicleRecord => {
  if (character === null && ChronicleRecord.is(event)) return event;
  if (character !== null && CharacterEvent.is(event)) return event;
  throw unreadable(stored, "does not decode");
};

type OnEntry = (chronicle: string, entry: LoggedEntry) => void;

/** Follows every stream's chain through events given in log order, holding only each stream's tip. */
export class ChainCheck {
  readonly tips = new Map<string, Tip>();
  /** These count the chronicles' own history, and not tokens or the marks of a restore. */
  events = 0;
  entries = 0;
  /** The entry that the last event left unfinished. */
  #open: { stream: string; entry: number; next: number } | null = null;
  /** That entry so far, if it is of a chronicle and anyone wants it whole. */
  #entry: (LoggedEntry & { events: LoggedEntry["events"][number][] }) | undefined;
  readonly #onEntry: OnEntry | undefined;

  constructor(onEntry?: OnEntry) {
    this.#onEntry = onEntry;
  }

  get betweenEntries(): boolean {
    return this.#open === null;
  }

  /** Gives the event in today's format (null for housekeeping), or throws a `Flaw`. */
  check(stored: StoredEvent): CharacterEvent | ChronicleRecord | null {
    const { stream } = stored;
    if (this.#open?.stream !== stream) this.end();
    const tip = this.tips.get(stream) ?? this.#start(stream);
    const entry = tip.entries + 1;
    if (stored.revision !== tip.revision + 1)
      throw new Flaw(stream, entry, maintenance.outOfPlace(tip.revision + 1, stored.revision));
    try {
      // Decoded first, since a later format may hash otherwise and should be named as what it is.
      const { type, data, envelope } = upcast(stored);
      if (!isIntact(stored, tip.hash)) throw new Flaw(stream, entry, maintenance.edited);
      const event = tip.owner && decodeFor(tip.owner, Object.assign(data, { type }), stored);
      const index = this.#open?.next ?? 0;
      if (envelope.index !== index || (index === 0 && !envelope.command))
        throw new Flaw(stream, entry, maintenance.incomplete);
      if (envelope.entry !== entry || envelope.recordedAt < tip.recordedAt)
        throw new Flaw(stream, entry, maintenance.misnumbered);

      tip.revision = stored.revision;
      tip.hash = stored.hash;
      tip.recordedAt = envelope.recordedAt;
      this.#open = index + 1 === envelope.count ? null : { stream, entry, next: index + 1 };
      if (tip.owner) this.events++;
      if (this.#open === null) {
        tip.entries++;
        if (tip.owner) this.entries++;
      }
      if (tip.owner && event && this.#onEntry) {
        const { command } = envelope;
        if (command)
          this.#entry = {
            seq: this.events,
            character: tip.owner.character,
            stamp: { ...envelope, command },
            events: [],
          };
        this.#entry?.events.push(event);
        if (this.#entry && this.#open === null) this.#onEntry(tip.owner.chronicle, this.#entry);
      }
      return event;
    } catch (error) {
      throw error instanceof StoreError ? new Flaw(stream, entry, maintenance.unreadable(error.message)) : error;
    }
  }

  /** Throws if an entry has been left half-way. */
  end(): void {
    if (this.#open) throw new Flaw(this.#open.stream, this.#open.entry, maintenance.incomplete);
  }

  #start(stream: string): Tip {
    const owner = ownerOf(stream);
    if (owner?.character != null && !this.tips.has(chronicleStream(owner.chronicle)))
      throw new Flaw(stream, 1, maintenance.orphan);
    const tip = { owner, revision: -1, hash: null, entries: 0, recordedAt: "" };
    this.tips.set(stream, tip);
    return tip;
  }
}
