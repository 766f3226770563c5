import { type Sheet, sheetOf } from "../../domain/character/sheet.ts";
import { anyObject, integer } from "../../domain/codec.ts";
import { hashOf } from "../../store/hash.ts";
import { sealDigest } from "../../store/seal.ts";
import { chronicleStream } from "../../store/streams.ts";
import { maintenance } from "../../wording/maintenance.ts";
import { proofs } from "../../wording/proofs.ts";
import type { Lang } from "../../wording/text.ts";
import { Chain, Fault, type SealedHead, storedOf, type Where, WITHHELD } from "./chain.ts";
import { EventLine, GapLine, Header, PROOF, SealLine, sealTyped, type SessionSeal } from "./lines.ts";

// Checks a proof with nothing but its own lines. The app runs this too, so it imports no ledger and nothing of Node.

export interface ProofOptions {
  /** A seal that was kept elsewhere. The sheets are then those of its session. */
  readonly seal?: string;
  /** The `seals` and `heads` of earlier checks, with which this proof must agree. */
  readonly witnessed?: { readonly seals: readonly SessionSeal[]; readonly heads: readonly SealedHead[] };
  readonly lang?: Lang;
}

export interface ProofCheck {
  readonly ok: boolean;
  readonly chronicle: string | null;
  /** The sessions that are proved, in order. */
  readonly seals: readonly SessionSeal[];
  /** The sessions that were sealed in an earlier format, which no proof covers. */
  readonly uncovered: readonly number[];
  /** Each character's latest head under those seals, and their sheet there. */
  readonly heads: readonly SealedHead[];
  readonly sheets: readonly Sheet[];
  /** Those whose first entries are left out, and who therefore have no sheet. */
  readonly partial: readonly string[];
  /** How many entries those seals cover, and how many of the proof's they do not. */
  readonly entries: number;
  readonly unsealed: number;
  readonly fault: (Where & { readonly detail: string }) | null;
}

/** The lines after the header. */
class Body {
  readonly header: Header;
  readonly #options: ProofOptions;
  readonly #seals: SessionSeal[] = [];
  readonly #expected = new Map<string, SealedHead[]>();
  /** The heads of the seals up to the one given. */
  readonly #counted = new Set<SealedHead>();
  readonly #chains: Chain[] = [];
  /** How many seals lead up to the one given, once it has been met. */
  #through: number | undefined;

  constructor(header: Header, options: ProofOptions) {
    this.header = header;
    this.#options = options;
  }

  read(line: unknown, number: number): void {
    const session = this.header.sessions[this.#seals.length];
    if (session !== undefined) {
      this.#readSeal(line, session);
      return;
    }
    const chain = this.#current();
    if (!chain) {
      const last = this.#chains.at(-1);
      throw last?.fault(proofs.added) ?? new Fault(proofs.badLine(number));
    }
    if (GapLine.is(line) && line.stream === chain.stream) chain.skip(line);
    else if (EventLine.is(line) && line.stream === chain.stream) chain.add(line);
    else if (!EventLine.is(line) && !GapLine.is(line)) throw chain.fault(proofs.badLine(number));
    else
      throw (
        this.#chains.find(({ stream }) => stream === line.stream)?.fault(proofs.added) ?? chain.fault(proofs.missing)
      );
  }

  end(): Omit<ProofCheck, "ok" | "fault"> {
    const { chronicle, sessions, uncovered } = this.header;
    const session = sessions[this.#seals.length];
    if (session !== undefined) throw new Fault(proofs.badSeal(session), { session });
    this.#current()?.end();
    const proved = this.#chains.flatMap(({ proved, leftOut }) => (proved ? { ...proved, leftOut } : []));
    const entries = proved.reduce((sum, each) => sum + each.entries, 0);
    return {
      chronicle,
      seals: this.#seals.slice(0, this.#through),
      uncovered: uncovered.map((each) => each.session),
      heads: proved.map(({ head }) => head),
      sheets: proved.flatMap(({ head: { character }, state, leftOut }) => {
        const statuses = state.statuses?.filter((status) => status !== WITHHELD);
        return leftOut > 0 ? [] : sheetOf({ chronicle, character }, { ...state, statuses });
      }),
      partial: this.#chains.flatMap(({ character, leftOut }) => (leftOut > 0 ? character : [])),
      entries,
      unsealed: this.#chains.reduce((sum, chain) => sum + chain.entries - chain.leftOut, 0) - entries,
    };
  }

  #expect(head: SealedHead): void {
    if (!this.#expected.get(head.character)?.push(head)) this.#expected.set(head.character, [head]);
  }

  #readSeal(line: unknown, session: number): void {
    const previous = (this.#seals.at(-1) ?? this.header.uncovered.at(-1))?.seal ?? null;
    const isSound =
      SealLine.is(line) &&
      line.stream === chronicleStream(this.header.chronicle) &&
      line.type === "SessionEnded" &&
      line.data.number === session &&
      line.hash === hashOf(storedOf(line), line.previous) &&
      line.data.digest ===
        sealDigest(
          line.heads.map(({ hash }) => hash),
          previous,
        );
    if (!isSound) throw new Fault(proofs.badSeal(session), { session });
    for (const { character, revision = 0, hash } of line.heads) {
      if (character === undefined) continue;
      const head = { character, session, revision, hash };
      this.#expect(head);
      if (this.#through === undefined) this.#counted.add(head);
    }
    this.#seals.push({ session, seal: line.hash });
    if (line.hash === this.#options.seal) this.#through = this.#seals.length;
  }

  /** Once all the seals are read: they must include those that were kept. */
  #holdToKept(): void {
    const { seal, witnessed } = this.#options;
    const { uncovered } = this.header;
    const seals = new Map([...uncovered, ...this.#seals].map((each) => [each.session, each.seal]));
    const changed = witnessed?.seals.find(({ session, seal }) => seals.get(session) !== seal)?.session;
    if (changed !== undefined) throw new Fault(proofs.changed(changed), { session: changed });
    for (const head of witnessed?.heads ?? []) this.#expect(head);
    if (seal === undefined || this.#through !== undefined) return;
    const session = uncovered.find((each) => each.seal === seal)?.session;
    throw session === undefined
      ? new Fault(maintenance.unknownSeal)
      : new Fault(proofs.earlierSeal(session), { session });
  }

  /** The chain that the next line must go on with. Undefined after the last. */
  #current(): Chain | undefined {
    if (this.#chains.length === 0) this.#holdToKept();
    for (let chain = this.#chains.at(-1); ;) {
      if (chain && !chain.isWhole) return chain;
      chain?.end();
      const next = this.header.characters[this.#chains.length];
      if (!next) return undefined;
      const expected = this.#expected.get(next.character) ?? [];
      this.#chains.push((chain = new Chain(this.header.chronicle, next, expected, (head) => this.#counted.has(head))));
    }
  }
}

/** Above any event or seal. It bounds the memory spent on a file that is no proof. */
const LONGEST_LINE = 4 * 1024 * 1024;

type Chunk = string | Uint8Array;

async function* linesOf(proof: Chunk | AsyncIterable<Chunk>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const chunk of typeof proof === "string" || proof instanceof Uint8Array ? [proof] : proof) {
    const lines = (rest + (typeof chunk === "string" ? chunk : decoder.decode(chunk, { stream: true }))).split("\n");
    rest = lines.pop() ?? "";
    yield lines;
    if (rest.length > LONGEST_LINE) break;
  }
  yield [rest];
}

const parse = (line: string): unknown => {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
};

const headerOf = (line: unknown): Header => {
  if (anyObject.is(line) && line.proof === PROOF.proof && integer.is(line.format) && line.format > PROOF.format)
    throw new Fault(proofs.newer(line.format));
  if (!Header.is(line)) throw new Fault(proofs.notAProof);
  return line;
};

const NOTHING = { seals: [], uncovered: [], heads: [], sheets: [], partial: [], entries: 0, unsealed: 0 };

/** Checks a proof, given whole or in pieces, and stops at the first fault. It needs no ledger. */
export const verifyProof = async (
  proof: Chunk | AsyncIterable<Chunk>,
  options: ProofOptions = {},
): Promise<ProofCheck> => {
  let body: Body | undefined;
  try {
    const seal = options.seal === undefined ? undefined : sealTyped(options.seal);
    if (seal === null) throw new Fault(maintenance.badSeal);
    let number = 0;
    for await (const lines of linesOf(proof)) {
      // Trimming takes off a byte-order mark and a carriage return.
      for (const line of lines.map((each) => each.trim())) {
        number++;
        if (line === "") continue;
        if (body) body.read(parse(line), number);
        else body = new Body(headerOf(parse(line)), { ...options, seal });
      }
    }
    if (!body) throw new Fault(proofs.notAProof);
    return { ok: true, ...body.end(), fault: null };
  } catch (error) {
    // JSON that is nested too deeply to be ours overflows the stack.
    const found = error instanceof RangeError ? new Fault(proofs.notAProof) : error;
    if (!(found instanceof Fault)) throw error;
    const { session = null, character = null, entry = null } = found.where;
    const fault = { session, character, entry, detail: found.detail[options.lang ?? "en"] };
    return { ok: false, chronicle: body?.header.chronicle ?? null, ...NOTHING, fault };
  }
};
