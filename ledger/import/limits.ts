export const MIB = 2 ** 20;

export const IMPORT_LIMITS = {
  /** Of the file, and of the text in a workbook's cells. */
  bytes: 100 * MIB,
  rows: 500_000,
  /** Empty ones included: a spreadsheet may save all 1,048,576 of its own. */
  lines: 2_000_000,
  /** Of one row of text, or one piece of a workbook's XML. */
  rowBytes: MIB,
  /** Of a workbook, unpacked. */
  unpackedBytes: 400 * MIB,
  /** Listed in a report. */
  problems: 100_000,
  /** Started by one file. */
  sessions: 5000,
} as const;
