import { posix } from "node:path";
import { normalise } from "../../../../domain/ids.ts";
import { Unreadable } from "../../../../ledger/door.ts";
import { importing } from "../../../../wording/import.ts";
import { findHeader, HEADER_WITHIN, type Line } from "../columns.ts";
import { openParts, type Parts } from "./parts.ts";
import { readDateStyles } from "./serials.ts";
import { type Shared, sheetVisitor } from "./sheet.ts";
import { readSharedStrings } from "./strings.ts";

const WORKBOOK = "xl/workbook.xml";
const MOST_SHEETS = 1000;

/** Other formats that are zip files, by a part that gives them away. */
const OTHERS = [
  ["content.xml", "OpenDocument (.ods)"],
  ["xl/workbook.bin", "Excel Binary (.xlsb)"],
  ["index/document.iwa", "Apple Numbers"],
  ["word/document.xml", "Word (.docx)"],
] as const;

interface Tab {
  readonly name: string;
  readonly part: string;
  readonly hidden: boolean;
}

const readRelations = async (parts: Parts) => {
  const relations: { id: string; type: string; part: string }[] = [];
  await parts.visit("xl/_rels/workbook.xml.rels", {
    open: (tag, { Id: id = "", Type: type = "", Target: target = "" }) => {
      if (tag !== "Relationship") return;
      relations.push({ id, type: posix.basename(type), part: posix.resolve("/xl", target).slice(1) });
    },
    satisfied: () => relations.length > 2 * MOST_SHEETS,
  });
  return relations;
};

const readWorkbook = async (parts: Parts): Promise<{ tabs: Tab[]; shared: Shared }> => {
  const relations = await readRelations(parts);
  const tabs: Tab[] = [];
  let from1904 = false;
  await parts.visit(WORKBOOK, {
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

/** The one visible sheet that holds a log. Failing that, the one that comes closest, so that its fault is told. */
const findLog = async (parts: Parts, tabs: readonly Tab[], shared: Shared): Promise<Tab> => {
  const found: { tab: Tab; missing: number }[] = [];
  for (const tab of tabs.filter(({ hidden }) => !hidden)) {
    if (found.some((other) => other.tab.part === tab.part)) continue;
    const lines: Line[] = [];
    const visitor = sheetVisitor(shared, (line) => lines.push(line));
    await parts.visit(tab.part, { ...visitor, satisfied: () => lines.length >= HEADER_WITHIN });
    found.push({ tab, missing: findHeader(lines.slice(0, HEADER_WITHIN))?.missing.length ?? Number.MAX_VALUE });
  }
  const logs = found.filter(({ missing }) => missing === 0).map(({ tab }) => tab.name);
  if (logs.length > 1) throw new Unreadable(importing.severalSheets(logs));
  const [closest] = found.sort((a, b) => a.missing - b.missing);
  if (!closest) throw new Unreadable(importing.empty);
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
export const readSheet = async (path: string, sheet: string | undefined, onLine: (line: Line) => void) => {
  const parts = await openParts(path);
  try {
    if (!parts.has(WORKBOOK)) {
      throw new Unreadable(importing.otherForm(OTHERS.find(([part]) => parts.has(part))?.[1] ?? "zip"));
    }
    const { tabs, shared } = await readWorkbook(parts);
    const tab = sheet === undefined ? await findLog(parts, tabs, shared) : findNamed(tabs, sheet);
    await parts.visit(tab.part, sheetVisitor(shared, onLine));
  } finally {
    parts.close();
  }
};
