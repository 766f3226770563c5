import type { SealedHead } from "../../ledger/proofs/chain.ts";
import type { ProofCheck } from "../../ledger/proofs/check.ts";
import type { SessionSeal } from "../../ledger/proofs/lines.ts";
import { parsed, request } from "../client/request.ts";
import { useChronicle } from "./chronicle-context.ts";
import { language } from "./language.ts";
import { useQuery } from "./query.ts";
import { inBrowser } from "./storage.ts";

// This browser keeps each seal that it sees, and holds every later proof to them.

interface Kept {
  readonly seals: readonly SessionSeal[];
  readonly heads: readonly SealedHead[];
  /** The last proof that held: its latest seal, its size and when it was checked. */
  readonly checked?: SessionSeal & { readonly entries: number; readonly at: number };
}

export interface Verdict {
  /** The session up to which the history holds. */
  readonly session?: number;
  readonly alarm?: string;
}

/** A proof of more entries than this is fetched for a new seal and once a day, and not whenever the app opens. */
const LONG = { entries: 10_000, ms: 86_400_000 };

const keptOf = (chronicle: string): Kept =>
  parsed<Kept>(inBrowser.read(`witness.${chronicle}`) ?? '{"seals":[],"heads":[]}');

const keep = (chronicle: string, kept: Kept | null): void =>
  inBrowser.write(`witness.${chronicle}`, kept && JSON.stringify(kept));

/** Of several with one key, the first. */
const firstOfEach = <A>(all: readonly A[], keyOf: (one: A) => unknown): A[] => {
  const firsts = new Map<unknown, A>();
  for (const one of all) if (!firsts.has(keyOf(one))) firsts.set(keyOf(one), one);
  return [...firsts.values()];
};

async function* chunksOf(body: ReadableStream<Uint8Array> | null): AsyncGenerator<Uint8Array> {
  const reader = body?.getReader();
  try {
    for (let read; (read = await reader?.read()) && !read.done;) yield read.value;
  } finally {
    await reader?.cancel();
  }
}

/** The checker is fetched only when it is wanted. */
export const checkProof = async (
  body: ReadableStream<Uint8Array> | null,
  options: { readonly seal?: string; readonly witnessed?: Kept },
): Promise<ProofCheck> => {
  const { verifyProof } = await import("../../ledger/proofs/check.ts");
  return verifyProof(chunksOf(body), { ...options, lang: language.value });
};

const witness = async (chronicle: string, root: string, shown: readonly SessionSeal[]): Promise<Verdict> => {
  const before = keptOf(chronicle);
  const seals = firstOfEach([...before.seals, ...shown], ({ session }) => session);
  if (seals.length === 0) return {};
  const witnessed = { ...before, seals };
  keep(chronicle, witnessed);

  const { checked } = before;
  const isRecent = checked && checked.entries > LONG.entries && Date.now() - checked.at < LONG.ms;
  if (isRecent && checked.seal === shown.at(-1)?.seal) return checked;

  const found = await checkProof((await request(`${root}/proof`, { signal: null })).body, { witnessed });
  const last = found.seals.at(-1);
  // Another tab may have kept more meanwhile.
  const now = keptOf(chronicle);
  keep(chronicle, {
    seals: firstOfEach([...now.seals, ...found.seals], ({ session }) => session),
    heads: firstOfEach([...found.heads, ...now.heads], ({ character }) => character),
    checked: last && { ...last, entries: found.entries, at: Date.now() },
  });
  return { session: last?.session, alarm: found.fault?.detail };
};

/** `accept` forgets what was kept, and starts again from the history as it is now. */
export const useWitness = (): Verdict & { readonly accept: () => void } => {
  const { chronicle, reader, sessions } = useChronicle();
  const shown = sessions.flatMap(({ number, seal }) => (seal === null ? [] : { session: number, seal }));
  const { data, again } = useQuery(["witness", chronicle, shown], () => witness(chronicle, reader.root, shown));
  const accept = (): void => {
    keep(chronicle, null);
    again();
  };
  return { ...data, accept };
};
