import iconv from "iconv-lite";
import { chardet } from "jschardet";

// Bytes into text. The detector is right only when it is told which few encodings to expect.

const UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"];
export const SPREADSHEET_ENCODINGS = [...UNICODE, "cp1252"];

/** All of `bytes` is looked at: by default the detector samples the start, and misses a late accent. */
export const encodingOf = (bytes: Uint8Array, includeEncodings = UNICODE): string =>
  chardet
    .detect(bytes, { includeEncodings, noMatchEncoding: "utf-8", maxBytes: bytes.length || 1 })
    .encoding?.replace(/-sig$/i, "") ?? "utf-8";

export const isEncoding = (name: string): boolean => iconv.encodingExists(name);

/** A stream in UTF-8. Its first chunk tells the encoding, and UTF-8 passes untouched, for its reader to check. */
export async function* asUtf8(chunks: AsyncIterable<Buffer>, encoding?: string): AsyncGenerator<Buffer> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  for await (const chunk of chunks) {
    encoding ??= encodingOf(chunk);
    yield /^utf-?8$/i.test(encoding) ? chunk : Buffer.from((decoder ??= iconv.getDecoder(encoding)).write(chunk));
  }
  yield Buffer.from(decoder?.end() ?? "");
}
