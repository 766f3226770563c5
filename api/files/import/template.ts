import { TEMPLATE } from "../../../wording/import.ts";
import type { Lang } from "../../../wording/text.ts";

/** A short log to start from. The byte-order mark makes Excel read its accents. */
export const templateCsv = (lang: Lang): string => `\ufeff${TEMPLATE.map((row) => `${row[lang]}\r\n`).join("")}`;
