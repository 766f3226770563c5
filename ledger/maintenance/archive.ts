import * as c from "../../domain/codec.ts";
import { canonical, startSha256 } from "../../store/hash.ts";
import type { Append, StoredEvent } from "../../store/log.ts";
import type { AppendText } from "../../store/shelf.ts";
import { ownerOf } from "../../store/streams.ts";
import { archives } from "../../wording/archives.ts";
import { maintenance } from "../../wording/maintenance.ts";
import type { Text } from "../../wording/text.ts";
import { Halt } from "../failure.ts";
import { eventFields, textsField } from "../proofs/lines.ts";
import { ChainCheck, Flaw } from "./chain-check.ts";

// The archive's format: a header, an event a line, and a closing line with their count and digest.
// A header with `after` begins a part, which goes on from the archive that it names. Read one after the other, they are one.

const FORMAT = 1;

/** Above any event that a store takes. It bounds the memory spent on a file that is no archive. */
const LONGEST_LINE = 4 * 1024 * 1024;

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

const Closing = c.shape({ count: c.integer, digest: c.string });
const Line = c.shape({ id: c.string, ...eventFields }, textsField);

const After = c.shape({ file: c.string, count: c.integer });
type After = c.TypeOf<typeof After>;

const afterIn = (header: unknown): After | undefined =>
  c.anyObject.is(header) && After.is(header.after) ? header.after : undefined;

const eventLine = ({ id, stream, revision, type, data, envelope, hash, texts }: StoredEvent): string =>
  `{"stream":${JSON.stringify(stream)},"revision":${revision},"type":${JSON.stringify(type)},"data":${data},` +
  `"envelope":${envelope},${texts === undefined ? "" : `"texts":${texts},`}"hash":"${hash}","id":${JSON.stringify(id)}}\n`;

export class ArchiveWriter {
  readonly #append: AppendText;
  readonly #hash = startSha256();
  #header: string;
  #count = 0;

  constructor(append: AppendText, after?: After) {
    this.#append = append;
    this.#header = `${JSON.stringify({ archive: "vitae-ledger", format: FORMAT, after })}\n`;
  }

  add(events: readonly StoredEvent[]): Promise<void> {
    const lines = this.#header + events.map(eventLine).join("");
    this.#header = "";
    this.#count += events.length;
    this.#hash.add(lines);
    return this.#append(lines);
  }

  /** Gives the archive's digest. */
  async close(): Promise<string> {
    if (this.#header !== "") await this.add([]);
    const digest = this.#hash.hex();
    await this.#append(`${JSON.stringify({ count: this.#count, digest })}\n`);
    return digest;
  }
}

/** An archive to restore. It is read twice: to check it, and to copy it. */
export interface ArchiveFile {
  readonly name: string;
  readonly read: () => AsyncIterable<Uint8Array>;
  /** Another file in the same place, if it is there. */
  readonly beside?: (name: string) => ArchiveFile | undefined;
}

export interface ArchiveSummary {
  readonly events: number;
  readonly entries: number;
  readonly chronicles: readonly string[];
  readonly digest: string;
}

export const summaryOf = ({ events, entries, tips }: ChainCheck, digest: string): ArchiveSummary => ({
  events,
  entries,
  chronicles: [...tips.values()].flatMap(({ owner }) => (owner?.character === null ? owner.chronicle : [])),
  digest,
});

/** A byte-order mark, UTF-16 and CRLF, which a copy through Windows may add, are no edit. */
async function* linesOf(file: ArchiveFile): AsyncGenerator<string[]> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  const bare = (line: string): string => (line.endsWith("\r") ? line.slice(0, -1) : line);
  let rest = "";
  try {
    for await (const chunk of file.read()) {
      decoder ??= new TextDecoder(chunk[0] === 0xff && chunk[1] === 0xfe ? "utf-16le" : "utf-8");
      const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
      rest = lines.pop() ?? "";
      yield lines.map(bare);
      if (rest.length > LONGEST_LINE) break;
    }
  } catch (error) {
    throw new Halt(
      "invalid",
      maintenance.cannotRead(file.name, error instanceof Error ? error.message : String(error)),
    );
  }
  yield [bare(rest + (decoder?.decode() ?? ""))];
}

const parse = (line: string): unknown => {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
};

const headerProblem = (header: unknown): Text | null => {
  if (!c.anyObject.is(header) || header.archive !== "vitae-ledger" || !c.integer.is(header.format))
    return maintenance.notAnArchive;
  return header.format === FORMAT ? null : maintenance.newerArchive(header.format);
};

const eventOf = (value: unknown): StoredEvent | null => {
  if (!Line.is(value) || !UUID.test(value.id) || !ownerOf(value.stream)) return null;
  try {
    const { data, envelope, texts, ...rest } = value;
    return { ...rest, data: canonical(data), envelope: canonical(envelope), ...(texts && { texts: canonical(texts) }) };
  } catch {
    // Nested too deeply to be ours.
    return null;
  }
};

/** A part is read after the archive that it goes on from. */
async function* withBase(file: ArchiveFile): AsyncGenerator<string[]> {
  let isFirst = true;
  for await (const lines of linesOf(file)) {
    const after = isFirst ? afterIn(parse(lines[0] ?? "")) : undefined;
    const base = after && file.beside?.(after.file);
    if (base) yield* linesOf(base);
    isFirst = false;
    yield lines;
  }
}

/** The events of one file, unchecked. */
export async function* eventsIn(file: ArchiveFile): AsyncGenerator<StoredEvent[]> {
  for await (const lines of linesOf(file)) yield lines.flatMap((line) => eventOf(parse(line)) ?? []);
}

/** Writes an archive again, with these events in place of those that have their hashes. */
export const rewriteArchive = async (
  file: ArchiveFile,
  events: ReadonlyMap<string, StoredEvent>,
  append: AppendText,
) => {
  let archive: ArchiveWriter | undefined;
  for await (const lines of linesOf(file)) {
    const values = lines.map(parse);
    archive ??= new ArchiveWriter(append, afterIn(values[0]));
    await archive.add(values.flatMap((value) => eventOf(value) ?? []).map((event) => events.get(event.hash) ?? event));
    // One that was cut short gets no closing line, so that it is still refused.
    if (!values.some(Closing.is)) continue;
    await archive.close();
    return;
  }
};

export type TakeEntries = (entries: Append[], eventsSoFar: number) => Promise<void> | void;

/** Streams an archive's entries to `take`, checking each first. It resolves only if the whole archive is sound. */
export const readArchive = async (file: ArchiveFile, take: TakeEntries): Promise<ArchiveSummary> => {
  const chains = new ChainCheck();
  let hash = startSha256();
  let [number, lastFilled, earlier] = [0, 0, 0];
  let started = false;
  let summary: ArchiveSummary | undefined;
  let open: StoredEvent[] = [];
  let follows: string | null = null;
  const refuse = (problem: Text, line = number): Halt =>
    new Halt("invalid", maintenance.atLine(Math.max(1, line), problem));

  const read = (line: string, whole: Append[]): void => {
    const value = parse(line);
    if (summary || !started) {
      const after = afterIn(value);
      if (summary && !after) throw refuse(maintenance.afterClosing);
      const problem =
        headerProblem(value) ?? (after && after.count !== chains.events && archives.lacksBase(after.file));
      if (problem) throw refuse(problem);
      if (summary) [number, hash, earlier, summary] = [1, startSha256(), chains.events, undefined];
      started = true;
    } else if (Closing.is(value)) {
      chains.end();
      summary = summaryOf(chains, hash.hex());
      if (value.count !== summary.events - earlier || value.digest !== summary.digest)
        throw refuse(maintenance.wrongClosing);
      return;
    } else {
      const event = eventOf(value);
      if (!event) throw refuse(maintenance.badLine);
      if (chains.betweenEntries) follows = chains.tips.get(event.stream)?.hash ?? null;
      chains.check(event);
      const [first, ...rest] = [...open, event];
      open = chains.betweenEntries ? [] : [first, ...rest];
      if (chains.betweenEntries) whole.push({ batch: [first, ...rest], follows });
    }
    hash.add(`${line}\n`);
  };

  for await (const lines of withBase(file)) {
    const whole: Append[] = [];
    for (const line of lines) {
      number++;
      if (line.trim() === "") continue;
      lastFilled = number;
      try {
        read(line, whole);
      } catch (error) {
        throw error instanceof Flaw ? refuse(error.detail) : error;
      }
    }
    await take(whole, chains.events);
  }
  if (!summary) throw refuse(lastFilled > 0 ? maintenance.noClosing : maintenance.notAnArchive, lastFilled);
  return summary;
};
