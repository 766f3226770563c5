import { applyEntry, type Character, UNREGISTERED } from "../../domain/character/state.ts";
import { CharacterEvent } from "../../domain/events.ts";
import { canonical, hashOf } from "../../store/hash.ts";
import { characterStream } from "../../store/streams.ts";
import { reveal } from "../../store/texts.ts";
import { maintenance } from "../../wording/maintenance.ts";
import { proofs } from "../../wording/proofs.ts";
import type { Text } from "../../wording/text.ts";
import type { EventLine, GapLine, Header } from "./lines.ts";

/** Where a session's seal found a character's chain. */
export interface SealedHead {
  readonly character: string;
  readonly session: number;
  readonly revision: number;
  readonly hash: string;
}

export interface Where {
  readonly session: number | null;
  readonly character: string | null;
  readonly entry: number | null;
}

export class Fault extends Error {
  readonly where: Partial<Where>;
  readonly detail: Text;

  constructor(problem: Text, where: Partial<Where> = {}) {
    super(problem.en);
    this.where = where;
    this.detail = where.character ? maintenance.at(`${where.character}#${where.entry ?? 0}`, problem) : problem;
  }
}

export const WITHHELD = "…";

export const storedOf = ({ data, envelope, texts, ...line }: EventLine) => ({
  ...line,
  data: canonical(data),
  envelope: canonical(envelope),
  texts: texts && canonical(texts),
});

/** One character's lines. `expected` has the heads that it must pass through, by revision. */
export class Chain {
  readonly character: string;
  readonly stream: string;
  readonly #length: number;
  readonly #expected: SealedHead[];
  readonly #counts: (head: SealedHead) => boolean;
  #tip: { revision: number; hash: string | null } = { revision: -1, hash: null };
  #open: CharacterEvent[] = [];
  #state = UNREGISTERED;
  entries = 0;
  leftOut = 0;
  proved: { head: SealedHead; entries: number; state: Character } | undefined;

  constructor(
    chronicle: string,
    { character, entries }: Header["characters"][number],
    expected: readonly SealedHead[],
    counts: (head: SealedHead) => boolean,
  ) {
    this.character = character;
    this.stream = characterStream(chronicle, character);
    this.#length = entries;
    this.#expected = expected.toSorted((a, b) => b.revision - a.revision);
    this.#counts = counts;
  }

  get isWhole(): boolean {
    return this.entries === this.#length;
  }

  fault(problem: Text, entry = this.entries + 1, session?: number): Fault {
    return new Fault(problem, { character: this.character, entry, session });
  }

  skip({ revision, hash, leftOut }: GapLine): void {
    if (this.#tip.hash !== null || leftOut < 1) throw this.fault(proofs.added);
    this.#tip = { revision, hash };
    this.entries = this.leftOut = leftOut;
    while ((this.#expected.at(-1)?.revision ?? revision) < revision) this.#expected.pop();
    this.#passHeads();
  }

  add(line: EventLine): void {
    const [stored, { revision, hash }] = [storedOf(line), this.#tip];
    if (line.revision !== revision + 1) throw this.fault(maintenance.outOfPlace(revision + 1, line.revision));
    const shown = hashOf(stored, hash) === line.hash && (line.texts ? reveal(stored, `"${WITHHELD}"`) : stored);
    if (!shown) throw this.fault(maintenance.edited);
    const event: unknown = Object.assign(JSON.parse(shown.data), { type: line.type });
    if (!CharacterEvent.is(event)) throw this.fault(proofs.unknownEvent);
    if (line.envelope.entry !== this.entries + 1) throw this.fault(maintenance.misnumbered);
    this.#tip = line;
    if (this.#open.push(event) !== line.envelope.count) return;
    if (this.leftOut === 0) this.#state = applyEntry(this.#state, this.#open);
    this.#open = [];
    this.entries++;
    this.#passHeads();
  }

  end(): void {
    const missed = this.#expected.at(-1);
    if (missed) throw this.fault(proofs.cutOff(missed.session), undefined, missed.session);
    if (!this.isWhole) throw this.fault(proofs.missing);
  }

  #passHeads(): void {
    for (let head; (head = this.#expected.at(-1)) && head.revision <= this.#tip.revision; this.#expected.pop()) {
      if (head.hash !== this.#tip.hash)
        throw this.fault(maintenance.rewritten(head.session), this.entries, head.session);
      if (this.#counts(head)) this.proved = { head, entries: this.entries - this.leftOut, state: this.#state };
    }
  }
}
