import { importing } from "../../wording/import.ts";
import type { Lang, Text } from "../../wording/text.ts";
import { IMPORT_LIMITS } from "./limits.ts";
import type { ImportReport, Remark } from "./report.ts";

type Need = ImportReport["needs"][number];

const byLine = (remarks: readonly Remark[]): Remark[] => remarks.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));

/** What an import has to say about a file, gathered from each stage in the reader's language. */
export class Findings {
  unread: ImportReport["unread"] = { headings: [], meanings: [] };
  readonly #lang: Lang;
  readonly #skipped: { line: number; detail: string }[] = [];
  readonly #problems: Remark[] = [];
  readonly #warnings: Remark[] = [];
  readonly #needs = new Set<Need>();

  constructor(lang: Lang) {
    this.#lang = lang;
  }

  skip(line: number, detail: Text): void {
    this.#skipped.push({ line, detail: detail[this.#lang] });
  }

  problem(line: number | null, detail: Text): void {
    const { length } = this.#problems;
    if (length < IMPORT_LIMITS.problems) this.#problems.push({ line, detail: detail[this.#lang] });
    else if (length === IMPORT_LIMITS.problems)
      this.#problems.push({ line: null, detail: importing.more(length)[this.#lang] });
  }

  warn(line: number | null, detail: Text): void {
    this.#warnings.push({ line, detail: detail[this.#lang] });
  }

  need(option: Need): void {
    this.#needs.add(option);
  }

  /** For a file that is read again from its start. */
  cleared(): this {
    for (const remarks of [this.#skipped, this.#problems, this.#warnings]) remarks.length = 0;
    this.#needs.clear();
    return this;
  }

  get ok(): boolean {
    return this.#problems.length === 0;
  }

  get summary(): Pick<ImportReport, "skipped" | "problems" | "warnings" | "needs" | "unread"> {
    return {
      skipped: this.#skipped,
      problems: byLine(this.#problems),
      warnings: byLine(this.#warnings),
      needs: [...this.#needs],
      unread: this.unread,
    };
  }
}
