import { type FileEntry, Uint8ArrayReader, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { SaxesParser } from "saxes";
import { IMPORT_LIMITS, MIB, Unreadable } from "../../../../ledger/door.ts";
import { importing } from "../../../../wording/import.ts";
import { asUtf8 } from "../../encoding.ts";

const MOST_PARTS = 10_000;
const DEEPEST = 64;

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Tags come without their namespace prefix, which differs from one writer to another. */
export interface Visitor {
  readonly open?: (tag: string, attributes: Attributes) => void;
  readonly text?: (text: string) => void;
  readonly close?: (tag: string) => void;
  /** Asked between chunks. */
  readonly satisfied?: () => boolean;
}

/** The zip file that a workbook is. */
export interface Parts {
  readonly has: (part: string) => boolean;
  /** Streams one part's XML. */
  readonly visit: (part: string, visitor: Visitor) => Promise<void>;
  /** Whether a part holds some ASCII text. It is far quicker than a visit. */
  readonly mentions: (part: string, text: string) => Promise<boolean>;
}

const local = (name: string): string => name.slice(name.indexOf(":") + 1);

/** The zip and XML readers throw plain errors, where a fault of ours would be a TypeError or a RangeError. */
const damaged = (error: unknown): never => {
  const isTheFile = error instanceof Error && error.constructor === Error;
  throw isTheFile ? new Unreadable(importing.damagedWorkbook(error.message)) : error;
};

/** Unpacked at the reader's pace, and no further than it reads. */
async function* chunksOf(entry: FileEntry): AsyncGenerator<Buffer> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const reader = readable.getReader();
  entry
    .getData(writable, { preventClose: true })
    .then(() => writable.close())
    .catch((error: unknown) => writable.abort(error))
    .catch(() => undefined);
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield Buffer.from(read.value);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const isChecksum = /crc/i.test(cause);
    throw new Unreadable(
      importing.damagedWorkbook(`${entry.filename}${isChecksum ? " fails its checksum" : `: ${cause}`}`),
    );
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

const parse = async (chunks: AsyncIterable<Buffer>, { open, text, close, satisfied }: Visitor): Promise<void> => {
  const parser = new SaxesParser();
  let depth = 0;
  // The parser holds an unfinished tag or text in memory, however long.
  let pending = 0;
  parser.on("opentag", ({ name, attributes }) => {
    if (++depth > DEEPEST) parser.fail("elements are nested too deeply");
    pending = 0;
    open?.(local(name), attributes);
  });
  parser.on("closetag", ({ name }) => {
    depth--;
    close?.(local(name));
  });
  if (text) for (const event of ["text", "cdata"] as const) parser.on(event, text);
  const decoder = new TextDecoder();
  for await (const bytes of asUtf8(chunks)) {
    const chunk = decoder.decode(bytes, { stream: true });
    if ((pending += chunk.length) > IMPORT_LIMITS.rowBytes) parser.fail("an element is too long");
    parser.write(chunk);
    if (satisfied?.()) return;
  }
  parser.close();
};

const entriesOf = async (bytes: Uint8Array): Promise<Map<string, FileEntry>> => {
  const zip = new ZipReader(new Uint8ArrayReader(bytes), {
    useWebWorkers: false,
    checkCrc32: true,
    checkLocalDirectory: false,
  });
  const entries = new Map<string, FileEntry>();
  let count = 0;
  for await (const entry of zip.getEntriesGenerator()) {
    if (++count > MOST_PARTS) throw new Unreadable(importing.otherForm("zip"));
    if (!entry.directory) entries.set(entry.filename.replaceAll("\\", "/").toLowerCase(), entry);
  }
  return entries;
};

export const openParts = async (bytes: Uint8Array): Promise<Parts> => {
  const entries = await entriesOf(bytes).catch(damaged);

  // One allowance for all the parts read. The zip reader fails a part that outgrows the size it declares.
  const counted = new Set<FileEntry>();
  let unpacked = 0;
  const unpack = (part: string): AsyncGenerator<Buffer> => {
    const entry = entries.get(part.toLowerCase());
    if (!entry) throw new Unreadable(importing.damagedWorkbook(`${part} is missing`));
    if (!counted.has(entry)) unpacked += entry.uncompressedSize;
    counted.add(entry);
    if (unpacked > IMPORT_LIMITS.unpackedBytes) {
      throw new Unreadable(importing.unpacksTooLarge(IMPORT_LIMITS.unpackedBytes / MIB));
    }
    return chunksOf(entry);
  };

  return {
    has: (part) => entries.has(part.toLowerCase()),
    visit: async (part, visitor) => parse(unpack(part), visitor).catch(damaged),
    mentions: async (part, text) => {
      let seen = "";
      for await (const bytes of asUtf8(unpack(part))) {
        seen = seen.slice(-text.length) + bytes.toString("latin1");
        if (seen.includes(text)) return true;
      }
      return false;
    },
  };
};
