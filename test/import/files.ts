import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateRawSync } from "node:zlib";
import { importFile } from "../../api/index.ts";
import { open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";

export const saved = (content, name = "log.csv") => {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
};

export const csv = (...lines) => `${lines.join("\n")}\n`;

/** Madrid before its first session, with the vampires Irena and Íñigo. */
export const madrid = async (options = { memory: true }) => {
  const ledger = await open(options);
  await play(
    ledger,
    { type: "CreateChronicle", name: "Madrid" },
    { type: "RegisterCharacter", name: "Irena" },
    { type: "RegisterCharacter", name: "Íñigo" },
  );
  return ledger;
};

export const bring = (ledger, content, options = {}, onProgress = undefined) =>
  importFile(ledger, "madrid", saved(content), { ...options, onProgress });

/** The audit's rows, without the registrations. */
export const entered = async (ledger) =>
  (await ledger.audit("madrid", { limit: 1000 })).rows.filter(({ entry }) => entry > 1);

export const problemsOf = ({ problems }) => problems.map(({ line, detail }) => `${line}: ${detail}`);

const fields = (...pairs) =>
  Buffer.concat(
    pairs.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );

/** A zip file of these parts. `sizes` makes it lie about how large one unpacks. */
export const zip = (parts, sizes = {}) => {
  const [bodies, directory] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(parts)) {
    const [name, raw] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(raw);
    const size = sizes[path] ?? raw.length;
    const about = fields(
      [2, 20],
      [2, 0],
      [2, 8],
      [4, 0],
      [4, crc32(raw)],
      [4, packed.length],
      [4, size],
      [4, name.length],
    );
    directory.push(fields([4, 0x02014b50], [2, 20]), about, Buffer.alloc(10), fields([4, offset]), name);
    bodies.push(Buffer.concat([fields([4, 0x04034b50]), about, name, packed]));
    offset += bodies.at(-1).length;
  }
  const listing = Buffer.concat(directory);
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, bodies.length],
    [2, bodies.length],
    [4, listing.length],
    [4, offset],
    [2, 0],
  );
  return Buffer.concat([...bodies, listing, end]);
};

/** A string is an inline cell, a number a plain one, and `{ attributes, xml }` any other. */
const cellXml = (cell, column, row) => {
  if (cell === null) return "";
  const { attributes = "", xml } =
    typeof cell === "string"
      ? { attributes: 't="inlineStr"', xml: `<is><t>${cell}</t></is>` }
      : typeof cell === "number"
        ? { xml: `<v>${cell}</v>` }
        : cell;
  return `<c r="${String.fromCharCode(65 + column)}${row}" ${attributes}>${xml}</c>`;
};

const sheetXml = (rows) =>
  `<worksheet><sheetData>${rows
    .map((cells, at) =>
      cells ? `<row r="${at + 1}">${cells.map((cell, n) => cellXml(cell, n, at + 1)).join("")}</row>` : "",
    )
    .join("")}</sheetData></worksheet>`;

/** Style 1 is a built-in date, 2 a date and time of the user's, and 3 a number followed by a word. */
const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-C0A]dd/mm/yyyy\\ hh:mm"/>
  <numFmt numFmtId="165" formatCode="[Red]0 &quot;dmg&quot;"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
  <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`;

export const styled = (style, value) => ({ attributes: `s="${style}"`, xml: `<v>${value}</v>` });

/** The parts of a workbook. A sheet is its rows, or its XML. */
export const workbookParts = (sheets, { strings = [], date1904 = false, hidden = [] } = {}) => {
  const names = Object.keys(sheets);
  const relation = (id, type, target) => `<Relationship Id="${id}" Type="relationships/${type}" Target="${target}"/>`;
  const tab = (name, n) => `<sheet name="${name}" r:id="r${n}" ${hidden.includes(name) ? 'state="hidden"' : ""}/>`;
  return {
    "xl/workbook.xml": `<workbook xmlns:r="r"><workbookPr date1904="${date1904}"/><sheets>${names.map(tab).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((_, n) => relation(`r${n}`, "worksheet", `worksheets/${n}.xml`)).join("")}
      ${relation("s", "sharedStrings", "/xl/sharedStrings.xml")}${relation("y", "styles", "styles.xml")}</Relationships>`,
    "xl/sharedStrings.xml": `<sst>${strings.map((xml) => `<si>${xml}</si>`).join("")}</sst>`,
    "xl/styles.xml": STYLES,
    ...Object.fromEntries(
      Object.values(sheets).map((rows, n) => [
        `xl/worksheets/${n}.xml`,
        typeof rows === "string" ? rows : sheetXml(rows),
      ]),
    ),
  };
};

/** A workbook of these rows, with ranges such as A2:A3 merged. */
export const withMerged = (rows, ...ranges) => {
  const merged = `<mergeCells>${ranges.map((ref) => `<mergeCell ref="${ref}"/>`).join("")}</mergeCells>`;
  return xlsx(sheetXml(rows).replace("</worksheet>", `${merged}</worksheet>`));
};

export const xlsx = (rows, options) => zip(workbookParts({ Log: rows }, options));
