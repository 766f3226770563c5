import { open, stat } from "node:fs/promises";
import { IMPORT_LIMITS, MIB, Unreadable } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { readText, type TextFile } from "./text.ts";

export type Form =
  { readonly is: "workbook"; readonly path: string } | { readonly is: "text" | "json"; readonly file: TextFile };

const SIGNATURE_BYTES = 16;

const SIGNATURES = [
  ["\xd0\xcf\x11\xe0", importing.oldExcel],
  ["%PDF-", importing.otherForm("PDF")],
  ["\x1f\x8b", importing.otherForm("gzip")],
  ["SQLite format 3", importing.otherForm("SQLite")],
  ["{\\rtf", importing.otherForm("RTF")],
] as const;

const signatureOf = async (path: string): Promise<string> => {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(SIGNATURE_BYTES), 0, SIGNATURE_BYTES, 0);
    return buffer.toString("latin1", 0, bytesRead);
  } finally {
    await file.close();
  }
};

/** By content: a file's ending is often wrong, and an upload has none. */
export const formOf = async (path: string, encoding: string | undefined): Promise<Form> => {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Unreadable(importing.notAFile);
  if (stats.size > IMPORT_LIMITS.bytes) throw new Unreadable(importing.tooLarge(IMPORT_LIMITS.bytes / MIB));

  const start = await signatureOf(path);
  if (start.startsWith("PK\x03\x04")) return { is: "workbook", path };
  const [, refusal] = SIGNATURES.find(([signature]) => start.startsWith(signature)) ?? [];
  if (refusal) throw new Unreadable(refusal);

  const file = await readText(path, encoding);
  const text = file.head.trimStart();
  if (text === "") throw new Unreadable(importing.empty);
  if (text.includes("\0")) throw new Unreadable(importing.binary);
  if (/^<(\?xml|!doctype|html|table)/i.test(text)) throw new Unreadable(importing.otherForm("HTML/XML"));
  // JSON under a comment or a code fence is a broken actor, and is told so.
  return { is: /^((\/\/|```).*\n)*(\{\s*("|\}|$)|\[\s*[{\]])/.test(text) ? "json" : "text", file };
};
