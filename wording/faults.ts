import type { Fault, Schema } from "../domain/codec.ts";
import { joined, type Text, text } from "./text.ts";

const MOST_FAULTS = 5;

const clipped = (words: string): string => (words.length > 60 ? `${words.slice(0, 60)}…` : words);

/** A value that someone gave, short and inert enough to repeat to them. */
export const quoted = (value: unknown): string => {
  if (typeof value === "string") return JSON.stringify(clipped(value));
  if (Array.isArray(value)) return "[…]";
  return value === null || ["number", "boolean", "undefined"].includes(typeof value)
    ? JSON.stringify([value]).slice(1, -1)
    : "{…}";
};

const expectation = (schema: Schema): Text => {
  const { minimum, maximum, maxLength, maxItems } = schema;
  if (schema.enum) return text(`one of ${schema.enum.join(", ")}`, `uno de estos valores: ${schema.enum.join(", ")}`);
  if (schema.format === "iso-8601") {
    return text("an ISO 8601 time such as 2026-03-01T21:30:00Z", "una fecha ISO 8601 como 2026-03-01T21:30:00Z");
  }
  if (schema["x-limits"]) {
    const { bytes, depth } = schema["x-limits"];
    return text(
      `a JSON object of at most ${bytes} bytes and ${depth} levels`,
      `un objeto JSON de ${bytes} bytes y ${depth} niveles como mucho`,
    );
  }
  switch (schema.type) {
    case "integer":
      if (minimum === undefined) return text("a whole number", "un número entero");
      return maximum === undefined || maximum === Number.MAX_SAFE_INTEGER
        ? text(`a whole number, ${minimum} or more`, `un número entero, ${minimum} o más`)
        : text(`a whole number from ${minimum} to ${maximum}`, `un número entero de ${minimum} a ${maximum}`);
    case "string":
      if (maxLength === undefined) return text("text", "un texto");
      return schema.format === "single-line"
        ? text(`one line of text, 1 to ${maxLength} characters`, `una línea de texto, de 1 a ${maxLength} caracteres`)
        : text(
            `valid text of at most ${maxLength} characters`,
            `un texto válido de ${maxLength} caracteres como mucho`,
          );
    case "boolean":
      return text("true or false", "true o false");
    case "array":
      return maxItems === undefined
        ? text("a list", "una lista")
        : text(`a list of at most ${maxItems}`, `una lista de ${maxItems} como mucho`);
    default:
      return text("a JSON object", "un objeto JSON");
  }
};

const faultText = ({ path, problem, expected, value }: Fault): Text => {
  const field = quoted(path.join("."));
  if (problem === "unknown") {
    const known = Object.keys(expected.properties ?? {}).join(", ");
    return text(
      `${field} is not a field here; the fields are ${known}.`,
      `${field} no es un campo; los campos son ${known}.`,
    );
  }
  const { en, es } = expectation(expected);
  if (problem === "missing") return text(`${field} is missing: give ${en}.`, `Falta ${field}: indica ${es}.`);
  const given =
    Array.isArray(value) && expected.maxItems !== undefined
      ? text(`of ${value.length}`, `de ${value.length}`)
      : text(quoted(value), quoted(value));
  return path.length === 0
    ? text(`Send ${en}, not ${given.en}.`, `Envía ${es}, no ${given.es}.`)
    : text(`${field} must be ${en}, not ${given.en}.`, `${field} debe ser ${es}, no ${given.es}.`);
};

export const faultsText = (faults: readonly Fault[]): Text => joined(faults.slice(0, MOST_FAULTS).map(faultText), " ");
