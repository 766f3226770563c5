import { IMPORT_LIMITS, MIB, Unreadable } from "../../../../ledger/door.ts";
import { importing } from "../../../../wording/import.ts";
import type { Parts } from "./parts.ts";

/** What a string costs in memory beyond its characters. */
const OVERHEAD = 32;

/** Gathers the text of one cell or shared string: its runs, without their phonetic guides. */
export class Gatherer {
  #text = "";
  #reading = false;
  #phonetic = false;
  #inline = false;

  open(tag: string): void {
    if (tag === "rPh") this.#phonetic = true;
    // Some writers give a cell both an inline string and a value. The string is the one that is shown.
    if (tag === "is") [this.#text, this.#inline] = ["", true];
    this.#reading = (tag === "t" || (tag === "v" && !this.#inline)) && !this.#phonetic;
  }

  readonly text = (text: string): void => {
    if (this.#reading) this.#text += text;
    if (this.#text.length > IMPORT_LIMITS.rowBytes)
      throw new Unreadable(importing.damagedWorkbook("a cell is too long"));
  };

  close(tag: string): void {
    if (tag === "rPh") this.#phonetic = false;
    this.#reading = false;
  }

  take(): string {
    const text = this.#text.replace(/_x([\da-f]{4})_/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
    [this.#text, this.#inline] = ["", false];
    // A copy, because V8 keeps a whole chunk of XML alive for a slice of it.
    return text.length < 13 ? text : Buffer.from(text).toString();
  }
}

/** Refuses a workbook whose text, however it is packed or shared, comes to more than a text file may hold. */
export const textAllowance = (): ((size: number) => void) => {
  let total = 0;
  return (size) => {
    if ((total += size) > IMPORT_LIMITS.bytes) throw new Unreadable(importing.tooMuchText(IMPORT_LIMITS.bytes / MIB));
  };
};

export const readSharedStrings = async (parts: Parts, part: string): Promise<string[]> => {
  const strings: string[] = [];
  const gatherer = new Gatherer();
  const spend = textAllowance();
  await parts.visit(part, {
    open: (tag) => gatherer.open(tag),
    text: gatherer.text,
    close: (tag) => {
      gatherer.close(tag);
      if (tag !== "si") return;
      const text = gatherer.take();
      spend(text.length + OVERHEAD);
      strings.push(text);
    },
  });
  return strings;
};
