import iconv from "iconv-lite";
import { isUtf8 } from "node:buffer";
import { IMPORT_LIMITS, Unreadable } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";

interface Decoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

const MARKS = [
  ["fffe0000", "utf-32le"],
  ["0000feff", "utf-32be"],
  ["fffe", "utf-16le"],
  ["feff", "utf-16be"],
] as const;

/** Without a byte-order mark, UTF-16 shows in the zero half of every Latin letter. */
const wideEncodingOf = (head: Buffer) => {
  const start = head.toString("hex", 0, 4);
  const [, marked] = MARKS.find(([mark]) => start.startsWith(mark)) ?? [];
  if (marked) return marked;
  const sample = head.subarray(0, 512);
  const zerosAt = (parity: number): boolean =>
    sample.filter((byte, index) => byte === 0 && index % 2 === parity).length > sample.length / 8;
  if (zerosAt(0) === zerosAt(1)) return undefined;
  return zerosAt(1) ? "utf-16le" : "utf-16be";
};

/** Line by line, because a UTF-8 file may have been added to in Windows-1252. */
const decodeLines = (bytes: Buffer): string =>
  isUtf8(bytes)
    ? bytes.toString()
    : bytes.toString("latin1").replace(/[^\r\n]+/g, (raw) => {
        const line = Buffer.from(raw, "latin1");
        return isUtf8(line) ? line.toString() : iconv.decode(line, "windows-1252");
      });

const narrowDecoder = (): Decoder => {
  let rest: Buffer = Buffer.alloc(0);
  return {
    write: (bytes) => {
      const all = Buffer.concat([rest, bytes]);
      // No ASCII byte is ever part of a longer character, so a very long line may be cut at one.
      const lineEnd = Math.max(all.lastIndexOf("\n"), all.lastIndexOf("\r"));
      const cut = 1 + (lineEnd >= 0 ? lineEnd : all.findLastIndex((byte) => byte < 0x80));
      rest = all.subarray(cut);
      if (rest.length > IMPORT_LIMITS.rowBytes) throw new Unreadable(importing.binary);
      return decodeLines(all.subarray(0, cut));
    },
    end: () => decodeLines(rest),
  };
};

const decoderFor = (head: Buffer): Decoder => {
  const wide = wideEncodingOf(head);
  return wide ? iconv.getDecoder(wide) : narrowDecoder();
};

/** Files that were joined keep their byte-order marks in the middle, and DOS ends one with Ctrl-Z. */
const plain = (text: string): string => text.replace(/\r\n?/g, "\n").replaceAll("\ufeff", "").replaceAll("\x1a", "");

export const decodeHead = (head: Buffer): string => {
  const decoder = decoderFor(head);
  return plain(decoder.write(head) + (decoder.end() ?? ""));
};

/** UTF-8, UTF-16, UTF-32 or Windows-1252, as text whose lines end in LF. */
export async function* decodeAll(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: Decoder | undefined;
  let held = "";
  for await (const chunk of chunks) {
    const text = held + (decoder ??= decoderFor(chunk)).write(chunk);
    held = text.endsWith("\r") ? "\r" : "";
    yield plain(held ? text.slice(0, -1) : text);
  }
  yield plain(held + (decoder?.end() ?? ""));
}
