import { anyObject, Codec, text } from "./codec.ts";
import { LIMITS } from "./limits.ts";

const Text = text(LIMITS.meta);

/** Only what JSON gives back as it was given. The count of values ends the walk of a huge or a circular one. */
const isJson = (value: unknown, depth: number, seen: { values: number }): boolean => {
  if (++seen.values > LIMITS.meta) return false;
  if (value === null || typeof value === "boolean" || Number.isFinite(value) || Text.is(value)) return true;
  if (depth === 0) return false;
  if (Array.isArray(value)) return value.findIndex((item) => !isJson(item, depth - 1, seen)) < 0;
  return (
    anyObject.is(value) &&
    Object.prototype.toString.call(value) === "[object Object]" &&
    Object.entries(value).every(([key, item]) => Text.is(key) && (item === undefined || isJson(item, depth - 1, seen)))
  );
};

/** A caller's own data on a command. It is stored and returned, and no rule reads it. */
export const Meta = new Codec(
  { title: "Meta", type: "object", "x-secret": "private", "x-limits": { bytes: LIMITS.meta, depth: LIMITS.metaDepth } },
  (u): u is Readonly<Record<string, unknown>> =>
    anyObject.is(u) &&
    isJson(u, LIMITS.metaDepth, { values: 0 }) &&
    new TextEncoder().encode(JSON.stringify(u)).length <= LIMITS.meta,
);
