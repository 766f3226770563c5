import type { Parts } from "./parts.ts";

// A workbook stores a date as a count of days. Only the cell's style tells it from a number.

/** More than Excel allows. */
const MOST_STYLES = 100_000;

/** The built-in formats that show a date, the East Asian ones included. */
const isBuiltInDate = (id: number): boolean =>
  (id >= 14 && id <= 17) || id === 22 || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);

const showsDate = (code: string): boolean => /[dy]|mmm/i.test(code.replace(/"[^"]*"|\[[^\][]*\]|[\\_*]./g, ""));

/** For each cell style, whether it shows a date. */
export const readDateStyles = async (parts: Parts, part: string): Promise<boolean[]> => {
  const custom = new Map<number, boolean>();
  const styles: boolean[] = [];
  let section = "";
  await parts.visit(part, {
    open: (tag, { numFmtId, formatCode = "" }) => {
      const id = Number(numFmtId);
      if (tag === "numFmts" || tag === "cellXfs") section = tag;
      if (tag === "numFmt" && section === "numFmts") custom.set(id, showsDate(formatCode));
      if (tag === "xf" && section === "cellXfs") styles.push(custom.get(id) ?? isBuiltInDate(id));
    },
    close: (tag) => {
      if (tag === section) section = "";
    },
    satisfied: () => styles.length + custom.size > MOST_STYLES,
  });
  return styles;
};

const DAY_SECONDS = 86_400;

/** ISO 8601 without a zone, or undefined for a count that is no date. */
export const dateOfSerial = (serial: number, from1904: boolean): string | undefined => {
  // The 1900 system counts a 29 February 1900 that never was.
  const epoch = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, serial > 0 && serial < 60 ? 31 : 30);
  const date = new Date(epoch + Math.round(serial * DAY_SECONDS) * 1000);
  const year = date.getUTCFullYear();
  return (serial < 0 || serial >= 1) && year > 0 && year < 9999 ? date.toISOString().slice(0, 19) : undefined;
};
