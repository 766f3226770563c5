import type { Schema as CodecSchema } from "../../domain/codec.ts";

// The part of OpenAPI that the ledger's document uses.

export interface Schema extends Omit<CodecSchema, "items" | "properties" | "oneOf"> {
  readonly $ref?: string;
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly oneOf?: readonly Schema[];
}

export type Content = Readonly<Record<string, { readonly schema: Schema }>>;

export interface Operation {
  readonly summary: string;
  readonly security?: readonly unknown[];
  readonly parameters: readonly {
    name: string;
    in: string;
    required?: boolean;
    description?: string;
    schema: Schema;
  }[];
  readonly requestBody?: { readonly content: Content };
  readonly responses: Readonly<Record<string, { readonly description: string; readonly content: Content }>>;
}

export interface OpenApi {
  readonly info: { readonly title: string; readonly version: string; readonly description: string };
  readonly paths: Readonly<Record<string, Readonly<Record<string, Operation>>>>;
  readonly components: { readonly schemas: Readonly<Record<string, Schema>> };
}

export const nameIn = (ref: string): string => ref.slice(ref.lastIndexOf("/") + 1);

/** A schema in a few words, such as `integer 1…1000` or `Sheet[]`. */
export const typeOf = (schema: Schema): string => {
  const { $ref, items, oneOf, minimum, maximum = Number.MAX_SAFE_INTEGER, maxLength, format } = schema;
  if ($ref) return nameIn($ref);
  if (schema.title) return schema.title;
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (items) return items.oneOf ? `(${typeOf(items)})[]` : `${typeOf(items)}[]`;
  if (oneOf) return oneOf.map(typeOf).join(" | ");
  const range = minimum !== undefined && `${minimum}…${maximum < Number.MAX_SAFE_INTEGER ? maximum : ""}`;
  return [schema.type ?? "bytes", range, maxLength && `≤ ${maxLength}`, format].filter(Boolean).join(" ");
};
