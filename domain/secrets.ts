import { anyObject, type Schema, type Secrecy } from "./codec.ts";

// Finds the fields that their codecs mark as secret. A schema is read once, so a message costs only its marked fields.

export interface SecretField {
  readonly secrecy: Secrecy;
  /** Its key or, in a list, the list's. */
  readonly name: string;
  readonly required: boolean;
}

/**
 * What stands in a secret's place. Undefined leaves it out: of its list, or of its object, which is left out in turn if
 * it cannot do without the field.
 */
export type Replace = (value: unknown, field: SecretField) => unknown;

type Walk = (value: unknown, replace: Replace) => unknown;

const tagOf = ({ properties }: Schema): unknown => properties?.type?.enum?.[0];

const formsOf = (schema: Schema): readonly Schema[] => schema.oneOf?.flatMap(formsOf) ?? [schema];

const walkFields = (forms: readonly Schema[]): Walk | null => {
  const names = new Set(forms.flatMap(({ properties = {} }) => Object.keys(properties)));
  const fields = [...names].flatMap((name) => {
    const having = forms.filter(({ properties }) => properties?.[name]);
    const required = having.some((form) => form.required?.includes(name));
    const schemas = having.flatMap(({ properties }) => properties?.[name] ?? []);
    const walk = walkOf(schemas, name, required);
    return walk ? [{ name, required, walk }] : [];
  });
  if (fields.length === 0) return null;
  return (value, replace) => {
    if (!anyObject.is(value)) return value;
    let copy: Record<string, unknown> | undefined;
    for (const { name, required, walk } of fields) {
      const was = value[name];
      const now = was === undefined || was === null ? was : walk(was, replace);
      if (now === was) continue;
      if (now === undefined && required) return undefined;
      copy ??= { ...value };
      if (now === undefined) Reflect.deleteProperty(copy, name);
      else copy[name] = now;
    }
    return copy ?? value;
  };
};

const walkItems =
  (walk: Walk): Walk =>
  (value, replace) => {
    if (!Array.isArray(value)) return value;
    const were: readonly unknown[] = value;
    const items = were.map((item) => walk(item, replace));
    return items.every((item, at) => item === were[at]) ? were : items.filter((item) => item !== undefined);
  };

/** Null where nothing is secret. The forms of one `type` are taken together. */
const walkOf = (schemas: readonly Schema[], name: string, required: boolean): Walk | null => {
  const forms = schemas.flatMap(formsOf);
  const secrecy = forms.find((form) => form["x-secret"])?.["x-secret"];
  if (secrecy) {
    const field = { secrecy, name, required };
    return (value, replace) => replace(value, field);
  }
  const items = forms.flatMap((form) => form.items ?? []);
  if (items.length > 0) {
    const walk = walkOf(items, name, false);
    return walk && walkItems(walk);
  }
  const tags = new Set(forms.map(tagOf));
  if (tags.size <= 1) return walkFields(forms);
  // Each form is read at its first use, since the command line starts anew for every command.
  const byTag = new Map<unknown, Walk | null>();
  return (value, replace) => {
    if (!anyObject.is(value) || !tags.has(value.type)) return value;
    let walk = byTag.get(value.type);
    if (walk === undefined)
      byTag.set(value.type, (walk = walkFields(forms.filter((form) => tagOf(form) === value.type))));
    return walk ? walk(value, replace) : value;
  };
};

/** Gives a message with each secret replaced, in a fixed order. What has no change in it is not copied. */
export type MapSecrets = <A extends object>(message: A, replace: Replace) => A;

/** For messages of any of these codecs. They are not decoded first, and may lack fields. */
export const secretsMapper = (...codecs: readonly { readonly schema: Schema }[]): MapSecrets => {
  const schemas = codecs.map(({ schema }) => schema);
  let walk: Walk | null | undefined;
  const isMapped = <A>(mapped: unknown, _message: A): mapped is A => anyObject.is(mapped);
  return (message, replace) => {
    walk ??= walkOf(schemas, "", true);
    const mapped = walk ? walk(message, replace) : message;
    if (!isMapped(mapped, message)) throw new RangeError("A required secret was left out of a message.");
    return mapped;
  };
};
