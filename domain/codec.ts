import * as E from "fp-ts/lib/Either.js";
import * as t from "io-ts";

/**
 * Why a field may have to be kept from a reader. `text` is typed freely, so it may name anyone. `character` is the id of
 * someone other than the entry's own character. `private` is only ever for those who see NPCs.
 */
export type Secrecy = "text" | "character" | "private";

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
  readonly maxItems?: number;
  /** The most bytes in the JSON of a free-form object, and how deep it may nest. */
  readonly "x-limits"?: { readonly bytes: number; readonly depth: number };
  readonly "x-secret"?: Secrecy;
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

const UNKNOWN_FIELD = "unknown field";

const errorsOf = (result: t.Validation<unknown>): t.Errors => (E.isLeft(result) ? result.left : []);

/**
 * An io-ts type that knows its schema. None transforms: what decodes is the input itself. So `is` settles a good value,
 * and `locate` runs only on a bad one, to find the parts at fault.
 */
export class Codec<A> extends t.Type<A> {
  readonly schema: Schema;

  constructor(schema: Schema, is: t.Is<A>, locate?: (value: unknown, context: t.Context) => t.Errors) {
    const validate: t.Validate<unknown, A> = (value, context) => {
      if (is(value)) return t.success(value);
      const errors = locate?.(value, context) ?? [];
      return errors.length > 0 ? t.failures(errors) : t.failure(value, context);
    };
    super(schema.title ?? schema.type ?? "union", is, validate, t.identity);
    this.schema = schema;
  }

  /** io-ts's errors for a value that stands at `path`, in the form that is worded. */
  faults(value: unknown, path: readonly string[]): Fault[] {
    return errorsOf(this.decode(value)).map((error) => faultOf(error, path));
  }
}

const faultOf = ({ context, value, message }: t.ValidationError, path: readonly string[]): Fault => {
  const type = context.at(-1)?.type;
  const isMissing = value === undefined && t.UnknownRecord.is(context.at(-2)?.actual);
  return {
    path: [...path, ...context.slice(1).map(({ key }) => key)],
    problem: message === UNKNOWN_FIELD ? "unknown" : isMissing ? "missing" : "wrong",
    expected: type instanceof Codec ? type.schema : {},
    value,
  };
};

interface AnyCodec extends t.Mixed {
  readonly schema: Schema;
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

/** Leaves a bad value to another codec, as if that one stood in this place. */
const locateAs =
  (type: AnyCodec) =>
  (actual: unknown, context: t.Context): t.Errors =>
    errorsOf(type.validate(actual, context.with(-1, { key: context.at(-1)?.key ?? "", type, actual })));

export const nullable = <A>(codec: Codec<A>): Codec<A | null> =>
  new Codec({ oneOf: [codec.schema, { type: "null" }] }, t.union([t.null, codec]).is, locateAs(codec));

/** A list that is too long is one fault, whatever it holds. */
export const list = <A>(item: Codec<A>, maxItems?: number): Codec<readonly A[]> => {
  const items = t.array(item);
  const fits = (u: unknown): u is unknown[] => t.UnknownArray.is(u) && u.length <= (maxItems ?? Infinity);
  return new Codec(
    { type: "array", items: item.schema, ...(maxItems !== undefined && { maxItems }) },
    // `items.is` would pass over the holes of a sparse array.
    (u): u is readonly A[] => fits(u) && u.findIndex((element) => !item.is(element)) < 0,
    (value, context) => (fits(value) ? errorsOf(items.validate(value, context)) : []),
  );
};

/** Errors in the order in which the fields were written, and then those of the missing fields. */
const inWrittenOrder = (errors: t.Errors, value: object, depth: number): t.Errors => {
  const places = new Map(Object.keys(value).map((key, place) => [key, place]));
  const placeOf = ({ context }: t.ValidationError): number => places.get(context[depth]?.key ?? "") ?? places.size;
  return errors.toSorted((a, b) => placeOf(a) - placeOf(b));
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
  const fields = Object.entries<AnyCodec>({ ...required, ...optional });
  const properties = Object.fromEntries(fields.map(([key, { schema }]) => [key, schema]));
  const schema: Schema = { type: "object", properties, required: Object.keys(required), additionalProperties: false };
  // Made at first use, since the command line starts anew for every command and meets few of the shapes.
  let parts: t.Mixed[] | undefined;
  const declared = () =>
    (parts ??= [t.type<Fields>(required, "required"), t.partial<Fields>(optional ?? {}, "optional")]);
  // `t.exact` would drop these in silence.
  const unknownIn = (value: Readonly<Record<string, unknown>>): string[] =>
    Object.keys(value).filter((key) => value[key] !== undefined && !Object.hasOwn(properties, key));
  const is = (u: unknown): u is Shape<R, O> =>
    t.UnknownRecord.is(u) && declared().every((part) => part.is(u)) && unknownIn(u).length === 0;
  const codec: Codec<Shape<R, O>> = new Codec(schema, is, (value, context) => {
    if (!t.UnknownRecord.is(value)) return [];
    const results = [
      ...declared().map((part) => part.validate(value, context)),
      ...unknownIn(value).map((key) =>
        t.failure(value[key], t.appendContext(context, key, codec, value[key]), UNKNOWN_FIELD),
      ),
    ];
    return inWrittenOrder(results.flatMap(errorsOf), value, context.length);
  });
  return codec;
};

/** Gives a codec the name under which the OpenAPI document lists it. */
export const named = <A>(title: string, codec: Codec<A>): Codec<A> =>
  new Codec({ title, ...codec.schema }, codec.is, locateAs(codec));

/** Marks a field that can be withheld. domain/secrets.ts finds the marks. */
export const secret = <A>(secrecy: Secrecy, codec: Codec<A>): Codec<A> =>
  new Codec({ ...codec.schema, "x-secret": secrecy }, codec.is, locateAs(codec));

/** In an event: what somebody typed, and another character's id. */
export const freeText = secret("text", string);
export const characterId = secret("character", string);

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
    (value, context) =>
      t.UnknownRecord.is(value)
        ? errorsOf((byType.get(value.type) ?? t.type({ type: tag })).validate(value, context))
        : [],
  );
};

export const either = <A, B>(first: Codec<A>, second: Codec<B>): Codec<A | B> =>
  new Codec({ oneOf: [first.schema, second.schema] }, t.union([first, second]).is);
