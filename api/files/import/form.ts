import { Unreadable } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { readText, type TextFile } from "./text.ts";

export type Form =
  { readonly is: "workbook"; readonly bytes: Uint8Array } | { readonly is: "text" | "json"; readonly file: TextFile };

const SIGNATURE_BYTES = 16;

const SIGNATURES = [
  ["\xd0\xcf\x11\xe0", importing.oldExcel],
  ["%PDF-", importing.otherForm("PDF")],
  ["\x1f\x8b", importing.otherForm("gzip")],
  ["SQLite format 3", importing.otherForm("SQLite")],
  ["{\\rtf", importing.otherForm("RTF")],
] as const;

/** By content: a file's ending is often wrong, and an upload has none. */
export const formOf = (bytes: Buffer, encoding: string | undefined): Form => {
  const start = bytes.toString("latin1", 0, SIGNATURE_BYTES);
  if (start.startsWith("PK\x03\x04")) return { is: "workbook", bytes };
  const [, refusal] = SIGNATURES.find(([signature]) => start.startsWith(signature)) ?? [];
  if (refusal) throw new Unreadable(refusal);

  const file = readText(bytes, encoding);
  const text = file.head.trimStart();
  if (text === "") throw new Unreadable(importing.empty);
  if (text.includes("\0")) throw new Unreadable(importing.binary);
  if (/^<(\?xml|!doctype|html|table)/i.test(text)) throw new Unreadable(importing.otherForm("HTML/XML"));
  // JSON under a comment or a code fence is a broken actor, and is told so.
  return { is: /^((\/\/|```).*\n)*(\{\s*("|\}|$)|\[\s*[{\]])/.test(text) ? "json" : "text", file };
};
