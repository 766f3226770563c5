import { open, stat } from "node:fs/promises";
import { IMPORT_LIMITS, MIB, Unreadable } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { decodeHead } from "./encoding.ts";

export type Form = "text" | "workbook" | "actor";

const HEAD_BYTES = 64 * 1024;

const SIGNATURES = [
  ["\xd0\xcf\x11\xe0", importing.oldExcel],
  ["%PDF-", importing.otherForm("PDF")],
  ["\x1f\x8b", importing.otherForm("gzip")],
  ["SQLite format 3", importing.otherForm("SQLite")],
  ["{\\rtf", importing.otherForm("RTF")],
] as const;

export const headOf = async (path: string): Promise<Buffer> => {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
};

/** By content: a file's ending is often wrong, and an upload has none. */
export const formOf = async (path: string): Promise<Form> => {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Unreadable(importing.notAFile);
  if (stats.size > IMPORT_LIMITS.bytes) throw new Unreadable(importing.tooLarge(IMPORT_LIMITS.bytes / MIB));

  const head = await headOf(path);
  const start = head.toString("latin1", 0, 16);
  if (start.startsWith("PK\x03\x04")) return "workbook";
  const [, refusal] = SIGNATURES.find(([signature]) => start.startsWith(signature)) ?? [];
  if (refusal) throw new Unreadable(refusal);

  const text = decodeHead(head).trimStart();
  if (text === "" && stats.size === head.length) throw new Unreadable(importing.empty);
  if (text.includes("\0")) throw new Unreadable(importing.binary);
  if (/^<(\?xml|!doctype|html|table)/i.test(text)) throw new Unreadable(importing.otherForm("HTML/XML"));
  // JSON under a comment or a code fence is a broken actor, and is told so.
  return /^((\/\/|```).*\n)*(\{\s*("|\}|$)|\[\s*[{\]])/.test(text) ? "actor" : "text";
};
