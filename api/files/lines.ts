import { Halt } from "../../ledger/door.ts";
import { json } from "../../wording/json.ts";
import { maintenance } from "../../wording/maintenance.ts";
import { REQUEST_KIB } from "./json.ts";

const NEWLINE = 0x0a;

/** A file of text as UTF-8, whichever Unicode it was saved in. */
export async function* bytesOf(chunks: AsyncIterable<Buffer>, name: string, encoding?: string): AsyncGenerator<Buffer> {
  // The detector loads only here, so that every other command starts quickly.
  const { asUtf8 } = await import("./encoding.ts");
  try {
    yield* asUtf8(chunks, encoding);
  } catch (error) {
    throw new Halt("invalid", maintenance.cannotRead(name, error instanceof Error ? error.message : String(error)));
  }
  yield Buffer.of(NEWLINE);
}

/** The lines that are not blank, each as soon as it is whole. One that is too long is not kept: a refusal takes its place. */
export async function* linesOf(
  chunks: AsyncIterable<Buffer>,
  name: string,
  encoding?: string,
): AsyncGenerator<Buffer | Halt> {
  let line: Buffer | null = Buffer.alloc(0);
  const extend = (piece: Buffer): Buffer | null =>
    line && line.length + piece.length <= REQUEST_KIB * 1024 ? Buffer.concat([line, piece]) : null;
  for await (const chunk of bytesOf(chunks, name, encoding)) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const whole = extend(chunk.subarray(start, end));
      if (!whole) yield new Halt("invalid", json.tooLarge(REQUEST_KIB));
      else if (whole.toString().trim() !== "") yield whole;
      [line, start] = [Buffer.alloc(0), end + 1];
    }
    line = extend(chunk.subarray(start));
  }
}
