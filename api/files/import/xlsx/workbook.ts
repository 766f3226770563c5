import { posix } from "pathe";
import { normalise } from "../../../../domain/ids.ts";
import { Unreadable } from "../../../../ledger/door.ts";
import { importing } from "../../../../wording/import.ts";
import { findHeader, type Header, HEADER_WITHIN, isWholeLog, type Line } from "../columns.ts";
import { readMerges, withMerges } from "./merges.ts";
import { openParts, type Parts } from "./parts.ts";
import { readDateStyles } from "./serials.ts";
import { type Shared, sheetVisitor } from "./sheet.ts";
import { readSharedStrings } from "./strings.ts";

const USUAL_WORKBOOK = "xl/workbook.xml";
const MOST_SHEETS = 1000;

/** Other formats that are zip files, by a part that gives them away. */
const OTHERS = [
  ["content.xml", importing.otherSpreadsheet("OpenDocument (.ods)")],
  ["xl/workbook.bin", importing.otherSpreadsheet("Excel Binary (.xlsb)")],
  ["index/document.iwa", importing.otherSpreadsheet("Apple Numbers")],
  ["word/document.xml", importing.otherForm("Word (.docx)")],
  ["ppt/presentation.xml", importing.otherForm("PowerPoint (.pptx)")],
] as const;

interface Tab {
  readonly name: string;
  readonly part: string;
  readonly hidden: boolean;
}

const relationsPart = (part: string): string =>
  posix.join(posix.dirname(part), "_rels", `${posix.basename(part)}.rels`);

/** The parts that one part points to. The package's own are those of "". */
const readRelations = async (parts: Parts, from: string) => {
  const relations: { id: string; type: string; part: string }[] = [];
  await parts.visit(relationsPart(from), {
    open: (tag, { Id: id = "", Type: type = "", Target: target = "" }) => {
      if (tag !== "Relationship") return;
      relations.push({
        id,
        type: posix.basename(type),
        part: posix.resolve("/", posix.dirname(from), target).slice(1),
      });
    },
    satisfied: () => relations.length > 2 * MOST_SHEETS,
  });
  return relations;
};

/** A package names its main part, which may lie anywhere. */
const findWorkbook = async (parts: Parts): Promise<string> => {
  const other = OTHERS.find(([part]) => parts.has(part));
  const relations = parts.has(relationsPart("")) ? await readRelations(parts, "") : [];
  const main = relations.find(({ type, part }) => type === "officeDocument" && parts.has(part))?.part ?? USUAL_WORKBOOK;
  if (other || !parts.has(main)) throw new Unreadable(other?.[1] ?? importing.otherForm("zip"));
  return main;
};

const readWorkbook = async (parts: Parts): Promise<{ tabs: Tab[]; shared: Shared }> => {
  const workbook = await findWorkbook(parts);
  const relations = await readRelations(parts, workbook);
  const tabs: Tab[] = [];
  let from1904 = false;
  await parts.visit(workbook, {
    open: (tag, attributes) => {
      const { name = "", state = "visible", date1904 } = attributes;
      if (tag === "workbookPr" && (date1904 === "1" || date1904 === "true")) from1904 = true;
      if (tag !== "sheet") return;
      const [, id] = Object.entries(attributes).find(([key]) => key.endsWith(":id")) ?? [];
      const part = relations.find((relation) => relation.id === id && relation.type === "worksheet")?.part;
      if (part) tabs.push({ name, part, hidden: state !== "visible" });
    },
    satisfied: () => tabs.length > MOST_SHEETS,
  });
  const [strings, styles] = ["sharedStrings", "styles"].map(
    (wanted) => relations.find(({ type, part }) => type === wanted && parts.has(part))?.part,
  );
  return {
    tabs,
    shared: {
      strings: strings ? await readSharedStrings(parts, strings) : [],
      dateStyles: styles ? await readDateStyles(parts, styles) : [],
      from1904,
    },
  };
};

/** A log is 0, a roster 1, and a header with columns missing more. */
const rankOf = (header: Header | undefined): number =>
  header ? (isWholeLog(header) ? 0 : 1 + header.missing.length) : Number.MAX_VALUE;

/** The one visible sheet that holds a log, or else a roster. Failing that, the closest, so that its fault is told. */
const findTable = async (parts: Parts, tabs: readonly Tab[], shared: Shared): Promise<Tab> => {
  const found: { tab: Tab; rank: number }[] = [];
  for (const tab of tabs.filter(({ hidden }) => !hidden)) {
    if (found.some((other) => other.tab.part === tab.part)) continue;
    const lines: Line[] = [];
    const visitor = sheetVisitor(shared, (line) => lines.push(line));
    await parts.visit(tab.part, { ...visitor, satisfied: () => lines.length >= HEADER_WITHIN });
    found.push({ tab, rank: rankOf(findHeader(lines.slice(0, HEADER_WITHIN))) });
  }
  const [closest] = found.sort((a, b) => a.rank - b.rank);
  if (!closest) throw new Unreadable(importing.empty);
  const equals = found.filter(({ rank }) => rank === closest.rank).map(({ tab }) => tab.name);
  if (closest.rank <= 1 && equals.length > 1) throw new Unreadable(importing.severalSheets(equals));
  return closest.tab;
};

const findNamed = (tabs: readonly Tab[], wanted: string): Tab => {
  const tab =
    tabs.find(({ name }) => name === wanted) ?? tabs.find(({ name }) => normalise(name.trim()) === normalise(wanted));
  if (tab) return tab;
  const names = tabs.map(({ name }) => name);
  throw new Unreadable(importing.noSheet(wanted, names));
};

/** Reads one sheet of an xlsx file, and hands over each row that is not empty. */
export const readSheet = async (bytes: Uint8Array, sheet: string | undefined, onLine: (line: Line) => void) => {
  const parts = await openParts(bytes);
  const { tabs, shared } = await readWorkbook(parts);
  const tab = sheet === undefined ? await findTable(parts, tabs, shared) : findNamed(tabs, sheet);
  await parts.visit(tab.part, sheetVisitor(shared, withMerges(await readMerges(parts, tab.part), onLine)));
};
