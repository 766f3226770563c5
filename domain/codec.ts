import * as t from "io-ts";

/** The part of JSON Schema that the codecs use. It drives both the OpenAPI document and the wording of a fault. */
export interface Schema {
  readonly title?: string;
  readonly type?: "integer" | "number" | "string" | "boolean" | "null" | "array" | "object";
  readonly enum?: readonly (string | boolean)[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly format?: "iso-8601" | "single-line";
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: boolean;
  readonly oneOf?: readonly Schema[];
}

export interface Fault {
  readonly path: readonly string[];
  readonly problem: "missing" | "unknown" | "wrong";
  /** What belongs there; for an unknown field, the object that has no such field. */
  readonly expected: Schema;
  readonly value: unknown;
}

type FaultFinder = (value: unknown, path: readonly string[]) => Fault[];

/** An io-ts type that knows its schema and can list its faults. None transforms: what decodes is the input itself. */
export class Codec<A> extends t.Type<A> {
  readonly schema: Schema;
  readonly faults: FaultFinder;

  constructor(schema: Schema, is: t.Is<A>, inspect?: FaultFinder) {
    const name = schema.title ?? schema.type ?? "union";
    super(name, is, (value, context) => (is(value) ? t.success(value) : t.failure(value, context)), t.identity);
    this.schema = schema;
    this.faults = (value, path) =>
      is(value) ? [] : (inspect?.(value, path) ?? [{ path, problem: "wrong", expected: schema, value }]);
  }
}

interface AnyCodec {
  readonly _A: unknown;
  readonly is: t.Is<unknown>;
  readonly schema: Schema;
  readonly faults: FaultFinder;
}
export type TypeOf<C extends AnyCodec> = C["_A"];
export type Fields = Readonly<Record<string, AnyCodec>>;

export const boolean = new Codec({ type: "boolean" }, t.boolean.is);
export const string = new Codec({ type: "string" }, t.string.is);
export const anyObject = new Codec<Readonly<Record<string, unknown>>>({ type: "object" }, t.UnknownRecord.is);
export const integer = new Codec({ type: "integer" }, (u): u is number => Number.isSafeInteger(u));

export const between = (minimum: number, maximum: number): Codec<number> =>
  new Codec({ type: "integer", minimum, maximum }, (u): u is number => integer.is(u) && u >= minimum && u <= maximum);

export const oneOf = <const A extends string | boolean>(...values: readonly A[]): Codec<A> => {
  const known = new Set<unknown>(values);
  return new Codec({ enum: values }, (u): u is A => known.has(u));
};

/** Half a surrogate pair has no UTF-8 form, so it could be neither stored nor hashed as given. */
const isText = (u: unknown, max: number): u is string =>
  typeof u === "string" && (u.length <= max || Array.from(u.slice(0, 2 * max + 1)).length <= max) && !/\p{Cs}/u.test(u);

export const text = (maxLength: number): Codec<string> =>
  new Codec({ type: "string", maxLength }, (u): u is string => isText(u, maxLength));

/** Text that is not blank and holds no control character. */
export const line = (maxLength: number): Codec<string> =>
  new Codec(
    { type: "string", minLength: 1, maxLength, format: "single-line" },
    (u): u is string => isText(u, maxLength) && /\S/.test(u) && !/\p{Cc}/u.test(u),
  );

const LONGEST_TIME = "2026-03-01T21:30:00.123456789+01:00".length;
const ISO_8601 = /^(\d{4}-\d\d-\d\d)(?:T\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:\d\d)?)?$/;

/** Mends two common spellings, a space for the T and an offset without its colon, into the form that `Date` must parse. */
export const strictIso = (time: string): string => time.replace(" ", "T").replace(/(?<=T.*[+-]\d\d)(?=\d\d$)/, ":");

export const isoTime = new Codec({ type: "string", format: "iso-8601" }, (u): u is string => {
  if (typeof u !== "string") return false;
  const time = strictIso(u.slice(0, LONGEST_TIME + 1));
  const day = ISO_8601.exec(time)?.[1];
  if (day === undefined || day < "0001" || day >= "9999" || Number.isNaN(Date.parse(time))) return false;
  // Date.parse would roll 30 February over into March.
  return new Date(day).toISOString().startsWith(day);
});

export const nullable = <A>(codec: Codec<A>): Codec<A | null> =>
  new Codec({ oneOf: [codec.schema, { type: "null" }] }, (u): u is A | null => u === null || codec.is(u), codec.faults);

export const list = <A>(item: Codec<A>): Codec<readonly A[]> => {
  const schema: Schema = { type: "array", items: item.schema };
  return new Codec(
    schema,
    (u): u is readonly A[] => t.UnknownArray.is(u) && u.findIndex((element) => !item.is(element)) < 0,
    (value, path) =>
      t.UnknownArray.is(value)
        ? Array.from(value).flatMap((element, index) => item.faults(element, [...path, String(index)]))
        : [{ path, problem: "wrong", expected: schema, value }],
  );
};

type Flat<A> = { [K in keyof A]: A[K] } & {};
type Shape<R extends Fields, O> = Flat<
  { readonly [K in keyof R]: TypeOf<R[K]> } & { readonly [K in keyof O]?: O[K] extends AnyCodec ? TypeOf<O[K]> : never }
>;

/** An object with these required and optional fields and no others, so that a typo is never ignored. */
export const shape = <R extends Fields, O extends Fields | object = object>(
  required: R,
  optional?: O & Fields,
): Codec<Shape<R, O>> => {
  const fields = new Map(Object.entries({ ...required, ...optional }));
  const needed = Object.keys(required);
  const schema: Schema = {
    type: "object",
    properties: Object.fromEntries([...fields].map(([key, codec]) => [key, codec.schema])),
    required: needed,
    additionalProperties: false,
  };
  const is = (u: unknown): u is Shape<R, O> => {
    if (!t.UnknownRecord.is(u)) return false;
    for (const key of needed) if (u[key] === undefined) return false;
    for (const key in u) if (u[key] !== undefined && !fields.get(key)?.is(u[key])) return false;
    return true;
  };
  return new Codec(schema, is, (value, path) => {
    if (!t.UnknownRecord.is(value)) return [{ path, problem: "wrong", expected: schema, value }];
    return [...new Set([...Object.keys(value), ...needed])].flatMap((key): Fault[] => {
      const codec = fields.get(key);
      const at = { path: [...path, key], value: value[key] };
      if (at.value === undefined) {
        return codec && needed.includes(key) ? [{ ...at, problem: "missing", expected: codec.schema }] : [];
      }
      return codec ? codec.faults(at.value, at.path) : [{ ...at, problem: "unknown", expected: schema }];
    });
  });
};

/** Gives a codec the name under which the OpenAPI document lists it. */
export const named = <A>(title: string, codec: Codec<A>): Codec<A> =>
  new Codec({ title, ...codec.schema }, codec.is, codec.faults);

/** One command or event: a shape that carries its `type`. */
export const variant = <const T extends string, R extends Fields, O extends Fields | object = object>(
  type: T,
  required: R,
  optional?: O & Fields,
): Codec<Shape<{ type: Codec<T> } & R, O>> => named(type, shape({ type: oneOf(type), ...required }, optional));

/** Variants told apart by `type`. */
export const union = <const M extends readonly AnyCodec[]>(...members: M): Codec<TypeOf<M[number]>> => {
  const byType = new Map<unknown, AnyCodec>(members.map((codec) => [codec.schema.properties?.type?.enum?.[0], codec]));
  const tag = oneOf(...[...byType.keys()].map(String));
  return new Codec(
    { oneOf: members.map(({ schema }) => schema) },
    (u): u is TypeOf<M[number]> => t.UnknownRecord.is(u) && byType.get(u.type)?.is(u) === true,
    (value, path) =>
      t.UnknownRecord.is(value)
        ? (byType.get(value.type)?.faults(value, path) ?? shape({ type: tag }).faults({ type: value.type }, path))
        : anyObject.faults(value, path),
  );
};

export const either = <A, B>(first: Codec<A>, second: Codec<B>): Codec<A | B> =>
  new Codec({ oneOf: [first.schema, second.schema] }, (u): u is A | B => first.is(u) || second.is(u));
