import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { reference } from "../../wording/web/reference.ts";
import { t } from "../state/language.ts";
import { nameIn, type OpenApi, type Schema, typeOf } from "./openapi.ts";

/** Its inside is drawn only once it is opened, since the whole tree of schemas is large. */
export const Branch = ({ head, inside }: { head: ComponentChildren; inside: () => ComponentChildren }) => {
  const [open, setOpen] = useState(false);
  return (
    <details class="branch" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{head}</summary>
      {open && <div class="branch-inside">{inside()}</div>}
    </details>
  );
};

interface Part {
  readonly name?: string;
  readonly required?: boolean;
  readonly note?: string;
  readonly schema: Schema;
}

const partsOf = (schema: Schema, api: OpenApi): Part[] => {
  const referred = schema.$ref && api.components.schemas[nameIn(schema.$ref)];
  if (referred) return referred.enum ? [{ schema: referred }] : partsOf(referred, api);
  if (schema.items) return partsOf(schema.items, api);
  const [only, ...others] = schema.oneOf?.filter(({ type }) => type !== "null") ?? [];
  if (only) return others.length === 0 ? partsOf(only, api) : [only, ...others].map((each) => ({ schema: each }));
  return Object.entries(schema.properties ?? {}).map(([name, property]) => ({
    name,
    required: schema.required?.includes(name),
    schema: property,
  }));
};

export const Parts = ({ parts, api }: { parts: readonly Part[]; api: OpenApi }) => (
  <ul class="parts">
    {parts.map(({ name, required, note, schema }) => {
      const inner = partsOf(schema, api);
      const head = (
        <span>
          {name && <b>{name}</b>} <code>{typeOf(schema)}</code> {required && <i>{t(reference.required)}</i>}{" "}
          {note && <span class="hint">{note}</span>}
        </span>
      );
      return (
        <li>{inner.length > 0 ? <Branch head={head} inside={() => <Parts parts={inner} api={api} />} /> : head}</li>
      );
    })}
  </ul>
);
