import * as t from "io-ts";
import * as c from "../../domain/codec.ts";
import { canonical, startSha256 } from "../../store/hash.ts";
import type { Append, StoredEvent } from "../../store/log.ts";
import { ownerOf } from "../../store/streams.ts";
import { maintenance } from "../../wording/maintenance.ts";
import type { Text } from "../../wording/text.ts";
import { Halt } from "../failure.ts";
import { ChainCheck, Flaw } from "./chain-check.ts";

// The archive's format: a header, an event a line, and a closing line with their count and digest.

const FORMAT = 1;

/** Above any event that a store takes. It bounds the memory spent on a file that is no archive. */
const LONGEST_LINE = 4 * 1024 * 1024;

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

const Closing = c.shape({ count: c.integer, digest: c.string });
const Line = c.shape(
  {
    id: c.string,
    stream: c.string,
    revision: c.integer,
    type: c.string,
    data: c.anyObject,
    envelope: c.anyObject,
    hash: c.string,
  },
  { texts: new c.Codec({ type: "array" }, t.UnknownArray.is) },
);

export const HEADER_LINE = `${JSON.stringify({ archive: "vitae-ledger", format: FORMAT })}\n`;

export const eventLine = ({ id, stream, revision, type, data, envelope, hash, texts }: StoredEvent): string =>
  `{"stream":${JSON.stringify(stream)},"revision":${revision},"type":${JSON.stringify(type)},"data":${data},` +
  `"envelope":${envelope},${texts === undefined ? "" : `"texts":${texts},`}"hash":"${hash}","id":${JSON.stringify(id)}}\n`;

export const closingLine = (count: number, digest: string): string => `${JSON.stringify({ count, digest })}\n`;

/** An archive to restore. It is read twice: to check it, and to copy it. */
export interface ArchiveFile {
  readonly name: string;
  readonly read: () => AsyncIterable<Uint8Array>;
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

/** A byte-order mark and CRLF, which a copy through Windows may add, are no edit. */
async function* linesOf(file: ArchiveFile): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  const bare = (line: string): string => (line.endsWith("\r") ? line.slice(0, -1) : line);
  let rest = "";
  try {
    for await (const chunk of file.read()) {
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
  yield [bare(rest + decoder.decode())];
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

/** Streams an archive's entries to `take`, checking each first. It resolves only if the whole archive is sound. */
export const readArchive = async (
  file: ArchiveFile,
  take: (entries: Append[], eventsSoFar: number) => Promise<void> | void,
): Promise<ArchiveSummary> => {
  const chains = new ChainCheck();
  const hash = startSha256();
  let [number, lastFilled] = [0, 0];
  let started = false;
  let summary: ArchiveSummary | undefined;
  let open: StoredEvent[] = [];
  let follows: string | null = null;
  const refuse = (problem: Text, line = number): Halt =>
    new Halt("invalid", maintenance.atLine(Math.max(1, line), problem));

  const read = (line: string, whole: Append[]): void => {
    const value = parse(line);
    if (summary) throw refuse(maintenance.afterClosing);
    if (!started) {
      const problem = headerProblem(value);
      if (problem) throw refuse(problem);
      started = true;
    } else if (Closing.is(value)) {
      chains.end();
      summary = summaryOf(chains, hash.hex());
      if (value.count !== summary.events || value.digest !== summary.digest) throw refuse(maintenance.wrongClosing);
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

  for await (const lines of linesOf(file)) {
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
