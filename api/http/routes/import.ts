import { oneOf, shape } from "../../../domain/codec.ts";
import { IMPORT_LIMITS, ImportOptions, ImportReport, MIB, UNNAMED } from "../../../ledger/door.ts";
import { adviceOn, importing, type Spelling } from "../../../wording/import.ts";
import { TEMPLATE_KINDS, templateCsv } from "../../files/import/template.ts";
import { inUtf8, jsonReply } from "../reply.ts";
import { CHRONICLE, route, TEXT } from "../route.ts";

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
  async ({ ledger, path, query, host }) => {
    // Nothing is spooled for a caller who will be refused.
    await ledger.checkImport(path.chronicle);
    const name = query.name ?? UNNAMED;
    const mostBytes = IMPORT_LIMITS.bytes;
    const report = await host.upload(
      { name, mostBytes, tooLarge: importing.refused(name, importing.tooLarge(mostBytes / MIB)) },
      ({ source }) => ledger.import(path.chronicle, source, { ...query, onProgress: undefined }),
    );
    const [first] = report.problems;
    if (first) {
      const { lang } = ledger;
      const example = first.line === null ? first.detail : importing.atLines(String(first.line), first.detail)[lang];
      const advice = adviceOn(report, asQuery).map((each) => each[lang]);
      const detail = [importing.problems(report.problems.length)[lang], example, ...advice].join(" ");
      return { refusal: { code: "invalid", detail, report }, status: 422 };
    }
    return jsonReply(report);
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
  ({ ledger, query: { kind } }) => {
    const name = kind === "roster" ? "roster-template.csv" : "import-template.csv";
    return { type: inUtf8("text/csv"), saveAs: name, body: templateCsv(ledger.lang, kind) };
  },
);

export const importRoutes = [uploadRoute, templateRoute];
