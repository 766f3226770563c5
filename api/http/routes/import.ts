import type { Request } from "express";
import { createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { oneOf, shape } from "../../../domain/codec.ts";
import { IMPORT_LIMITS, ImportOptions, ImportReport, MIB, UNNAMED } from "../../../ledger/door.ts";
import { adviceOn, importing, type Spelling } from "../../../wording/import.ts";
import { TEMPLATE_KINDS, templateCsv } from "../../files/import/template.ts";
import { importFile } from "../../files/import-file.ts";
import { HttpError, sendJson, sendProblem } from "../problem.ts";
import { CHRONICLE, route, TEXT } from "../route.ts";

const tooLarge = (name: string): HttpError =>
  new HttpError("invalid", importing.refused(name, importing.tooLarge(IMPORT_LIMITS.bytes / MIB)), 413);

async function* bodyOf(request: Request, name: string): AsyncGenerator<Buffer> {
  let size = 0;
  try {
    // Destroying the request would take the connection, and the refusal with it.
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      if (!(chunk instanceof Buffer)) continue;
      if ((size += chunk.length) > IMPORT_LIMITS.bytes) throw tooLarge(name);
      yield chunk;
    }
  } finally {
    request.resume();
  }
}

/** A workbook is read from its end, so the body goes to a file first. */
const spooled = async <A>(request: Request, name: string, read: (path: string) => Promise<A>): Promise<A> => {
  if (Number(request.get("content-length")) > IMPORT_LIMITS.bytes) throw tooLarge(name);
  if (request.is("multipart")) throw new HttpError("invalid", importing.formData, 415);
  const folder = await mkdtemp(join(tmpdir(), "vitae-import-"));
  try {
    const path = join(folder, UNNAMED);
    await pipeline(bodyOf(request, name), createWriteStream(path));
    return await read(path);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
};

const asQuery: Spelling = (option, value = "true") => `${option}=${value}`;

const uploadRoute = route(
  {
    operation: "import",
    path: `${CHRONICLE}/imports`,
    summary:
      "Import a log or a roster (CSV, TSV, xlsx) or a Foundry actor, sent as the body. A 422 holds the report of its bad rows",
    query: ImportOptions,
    takes: "file",
    gives: { "application/json": ImportReport.schema },
  },
  async ({ ledger, path, query, request, response }) => {
    // Nothing is spooled for a caller who will be refused.
    await ledger.checkImport(path.chronicle);
    const report = await spooled(request, query.name ?? UNNAMED, (file) =>
      importFile(ledger, path.chronicle, file, query),
    );
    const [first] = report.problems;
    if (first) {
      const { lang } = ledger;
      const example = first.line === null ? first.detail : importing.atLines(String(first.line), first.detail)[lang];
      const advice = adviceOn(report, asQuery).map((each) => each[lang]);
      const detail = [importing.problems(report.problems.length)[lang], example, ...advice].join(" ");
      sendProblem(response, { code: "invalid", detail, report }, 422);
    } else sendJson(response, 200, report);
  },
);

const templateRoute = route(
  {
    operation: "importTemplate",
    path: "/v1/import-template.csv",
    summary: "A short log or roster to start from",
    open: true,
    query: shape({}, { kind: oneOf(...TEMPLATE_KINDS) }),
    gives: { "text/csv": TEXT },
  },
  ({ ledger, query: { kind }, response }) => {
    const name = kind === "roster" ? "roster-template.csv" : "import-template.csv";
    response.attachment(name).type("text/csv; charset=utf-8").end(templateCsv(ledger.lang, kind));
  },
);

export const importRoutes = [uploadRoute, templateRoute];
