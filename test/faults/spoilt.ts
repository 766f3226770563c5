import fc from "fast-check";
import { characterCommands } from "../domain/arbitraries.ts";
import { csv, xlsx } from "../import/files.ts";

// Generators of input that is certain to be bad, so that any write is a fault.

const anyText = fc.string({ unit: "binary", maxLength: 30 });
const json = fc.jsonValue({ maxDepth: 3, stringUnit: "binary" });

const addressed = characterCommands.map((command) => ({ chronicle: "madrid", character: "irena", ...command }));

/** Wrong for every field of every command. */
const neverRight = fc.oneof(
  fc.constantFrom(null, -1, 1.5, 1e21, -(2 ** 53), [[]], [1], { "": 1 }, "\ud800", "x".repeat(4001)),
  json.map((value) => [0, value]),
);

const strangeKey = fc.oneof(
  fc.constantFrom("__proto__", "constructor", "toString", "actor", "Type", "movedFrom", ""),
  anyText.map((key) => `~${key}`),
);

export const badCommands = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.tuple(addressed, fc.nat(), neverRight).map(([command, at, value]) => {
      const fields = [...Object.keys(command), "id", "note", "occurredAt", "expectedEntry", "forSession"];
      return { ...command, [fields[at % fields.length]]: value };
    }),
  },
  fc.tuple(addressed, strangeKey, json).map(([command, key, value]) => ({ ...command, [key]: value })),
  fc
    .tuple(addressed, fc.constantFrom("type", "character"))
    .map(([command, field]) => ({ ...command, [field]: undefined })),
  fc
    .tuple(addressed, fc.constantFrom("type", "chronicle", "character"), anyText)
    .map(([command, field, text]) => ({ ...command, [field]: `no${text}` })),
  fc
    .tuple(addressed, fc.constantFrom("expectedEntry", "forSession"), fc.integer({ min: 50 }))
    .map(([command, field, number]) => ({ ...command, [field]: number })),
  json,
);

/** What only a program in the same process can pass. */
export const badValues = fc.anything({
  withBigInt: true,
  withDate: true,
  withMap: true,
  withNullPrototype: true,
  withSparseArray: true,
  withTypedArray: true,
  withBoxedValues: true,
  maxDepth: 2,
});

const escaped = anyText.map((text) => encodeURIComponent(`no${text}`));

const badBodies = fc.oneof(
  badCommands.map((command) => JSON.stringify(command)),
  fc
    .tuple(addressed, fc.nat())
    .map(([command, at]) => JSON.stringify(command).slice(0, at % JSON.stringify(command).length)),
  fc.uint8Array({ maxLength: 60 }),
);

const badHeaders = fc.dictionary(
  fc.constantFrom(
    "content-type",
    "content-encoding",
    "accept",
    "accept-language",
    "range",
    "if-none-match",
    "last-event-id",
  ),
  fc.oneof(fc.string(), fc.constantFrom("gzip", "br", "application/json; charset=utf-16", "es;q=x")),
  { maxKeys: 2 },
);

/** Requests to every route that takes a token: a bad body, or else a bad query or path. */
export const badRequests = (routes) =>
  fc.constantFrom(...routes.filter(({ open }) => !open)).chain((route) => {
    const pathFor = (name) => route.path.replace("{chronicle}", name).replace(/\{\w+\}/, "irena");
    const strangePath = fc.oneof(escaped, fc.constantFrom("%", "%ff", "%00", "..%2f..")).map(pathFor);
    const strangeQuery = fc
      .tuple(fc.constantFrom("unknown", "__proto__[x]", ...Object.keys(route.parameters)), escaped)
      .map(([name, value]) => `${pathFor("madrid")}?${name}=${value}%00`);
    const path = route.path.includes("{") ? fc.oneof(strangePath, strangeQuery) : strangeQuery;
    const method = fc.constant(route.method.toUpperCase());
    return fc.oneof(
      fc.record({ method, path, headers: badHeaders }),
      fc.record({
        method: fc.constant("POST"),
        path: fc.constant("/v1/commands"),
        headers: badHeaders,
        body: badBodies,
      }),
    );
  });

const GOOD = [
  ["character", "amount", "type", "session", "date"],
  ["Irena", 1, "lethal", 1, "2026-03-14"],
];
const badRows = fc
  .tuple(
    fc.nat(4),
    fc.oneof(
      fc.string().map((text) => `zz${text.replace(/[<&]/g, "")}`),
      fc.constantFrom(-1, 1e30),
    ),
  )
  .map(([at, cell]) => [...GOOD, GOOD[1].with(at, cell)]);

const asCsv = (rows) =>
  csv(...rows.map((cells) => cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(",")));

/** A byte is changed, or the file is cut short. */
export const mangled = (bytes) =>
  fc
    .noBias(fc.tuple(fc.nat(bytes.length - 2), fc.nat(255)))
    .map(([at, flip]) => (flip < 64 ? bytes.subarray(0, at) : Buffer.from(bytes).fill(bytes[at] ^ flip, at, at + 1)));

export const badImports = fc.oneof(
  badRows.map(asCsv),
  badRows.map((rows) => Buffer.from(`\ufeff${asCsv(rows)}`, "utf16le")),
  badRows.map((rows) => xlsx(rows)),
  mangled(xlsx([GOOD[0], ["Irena", -1, "lethal"]])),
  json.map((system) => JSON.stringify({ name: "Vera", type: "Vampire", system: { generation: -1, health: system } })),
  json.map((value) => JSON.stringify(value)),
  fc.uint8Array({ maxLength: 300 }),
);
