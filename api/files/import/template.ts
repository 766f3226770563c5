import { TEMPLATE } from "../../../wording/import.ts";
import { ROSTER_TEMPLATE } from "../../../wording/import-sheets.ts";
import type { Lang } from "../../../wording/text.ts";

export const TEMPLATE_KINDS = ["log", "roster"] as const;
type TemplateKind = (typeof TEMPLATE_KINDS)[number];

/** A short file to start from. The byte-order mark makes Excel read its accents. */
export const templateCsv = (lang: Lang, kind: TemplateKind = "log"): string =>
  `\ufeff${(kind === "log" ? TEMPLATE : ROSTER_TEMPLATE).map((row) => `${row[lang]}\r\n`).join("")}`;
