import iconv from "iconv-lite";
import { breathe, Unreadable } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { encodingOf, isEncoding, SPREADSHEET_ENCODINGS } from "../encoding.ts";

/** A text file, whose lines end in LF. */
export interface TextFile {
  /** Its start, which shows what it holds. */
  readonly head: string;
  readonly pieces: () => AsyncGenerator<string>;
}

const PIECE_BYTES = 64 * 1024;

const isUtf8 = (bytes: Uint8Array): boolean => {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    // In pieces, so that the text is never held whole.
    for (let at = 0; at < bytes.length; at += PIECE_BYTES)
      decoder.decode(bytes.subarray(at, at + PIECE_BYTES), { stream: at + PIECE_BYTES < bytes.length });
    return true;
  } catch {
    return false;
  }
};

/** Cut at the end of a line, where there is one. */
function* slicesOf(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length;) {
    const most = bytes.subarray(start, start + PIECE_BYTES);
    const slice = most.length < PIECE_BYTES ? most : most.subarray(0, most.lastIndexOf("\n") + 1 || most.length);
    start += slice.length;
    yield slice;
  }
}

/** A row is known by its text, so a UTF-8 log that was added to in Windows-1252 has to keep its earlier lines. */
const keepingUtf8Lines = (slice: Buffer): string =>
  slice.toString("latin1").replace(/[^\r\n]+/g, (raw) => {
    const line = Buffer.from(raw, "latin1");
    return iconv.decode(line, !/[\x80-\xff]/.test(raw) || isUtf8(line) ? "utf-8" : "windows-1252");
  });

/** Files that were joined keep their byte-order marks in the middle, and DOS ends one with Ctrl-Z. */
const plain = (text: string): string => text.replace(/\r\n?/g, "\n").replaceAll("\ufeff", "").replaceAll("\x1a", "");

export const readText = (bytes: Buffer, given: string | undefined): TextFile => {
  if (given !== undefined && !isEncoding(given)) throw new Unreadable(importing.unknownEncoding(given));
  const encoding = given ?? encodingOf(bytes, SPREADSHEET_ENCODINGS);
  const mixed = /^utf-?8$|1252/i.test(encoding) && !isUtf8(bytes) && given === undefined;
  if (/^utf-?8$/i.test(given ?? "") && !isUtf8(bytes)) throw new Unreadable(importing.notUtf8);

  function* decoded(): Generator<string> {
    const decoder = iconv.getDecoder(encoding);
    let held = "";
    for (const slice of slicesOf(bytes)) {
      const text = held + (mixed ? keepingUtf8Lines(slice) : decoder.write(slice));
      held = text.endsWith("\r") ? "\r" : "";
      yield plain(held ? text.slice(0, -1) : text);
    }
    yield plain(held + (decoder.end() ?? ""));
  }

  const [first = "", second = ""] = decoded();
  return {
    head: first + second,
    pieces: async function* () {
      for (const piece of decoded()) {
        await breathe();
        yield piece;
      }
    },
  };
};
