import { crc32 } from "node:zlib";
import { SaxesParser } from "saxes";
import yauzl from "yauzl";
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
  readonly close: () => void;
}

const local = (name: string): string => name.slice(name.indexOf(":") + 1);

/** The zip and XML readers throw plain errors, where a fault of ours would be a TypeError or a RangeError. */
const damaged = (error: unknown): never => {
  const isTheFile = error instanceof Error && error.constructor === Error && !("syscall" in error);
  throw isTheFile ? new Unreadable(importing.damagedWorkbook(error.message)) : error;
};

/** The zip reader leaves the checksum to its caller. */
async function* checked(chunks: AsyncIterable<Buffer>, entry: yauzl.Entry): AsyncGenerator<Buffer> {
  let sum = 0;
  for await (const chunk of chunks) {
    sum = crc32(chunk, sum);
    yield chunk;
  }
  if (sum !== entry.crc32) throw new Unreadable(importing.damagedWorkbook(`${entry.fileName} fails its checksum`));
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

export const openParts = async (path: string): Promise<Parts> => {
  const zip = await yauzl.openPromise(path, { autoClose: false }).catch(damaged);
  const entries = new Map<string, yauzl.Entry>();
  try {
    if (zip.entryCount > MOST_PARTS) throw new Unreadable(importing.otherForm("zip"));
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
  } catch (error) {
    zip.close();
    damaged(error);
  }

  // One allowance for all the parts read. The zip reader fails a part that outgrows the size it declares.
  const counted = new Set<yauzl.Entry>();
  let unpacked = 0;
  const visit = async (part: string, visitor: Visitor): Promise<void> => {
    const entry = entries.get(part.toLowerCase());
    if (!entry) throw new Unreadable(importing.damagedWorkbook(`${part} is missing`));
    if (!counted.has(entry)) unpacked += entry.uncompressedSize;
    counted.add(entry);
    if (unpacked > IMPORT_LIMITS.unpackedBytes) {
      throw new Unreadable(importing.unpacksTooLarge(IMPORT_LIMITS.unpackedBytes / MIB));
    }
    await parse(checked(await zip.openReadStreamPromise(entry), entry), visitor);
  };

  return {
    has: (part) => entries.has(part.toLowerCase()),
    visit: (part, visitor) => visit(part, visitor).catch(damaged),
    close: () => zip.close(),
  };
};
