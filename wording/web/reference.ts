import { text } from "../text.ts";

/** The frame of the API reference. The document that it shows is in English. */
export const reference = {
  intro: text(
    "Send a token as a bearer. A refusal is a problem document (RFC 9457) with a code and a detail.",
    "Envía una clave como bearer. Un rechazo es un documento de problema (RFC 9457) con code y detail.",
  ),
  document: text("The OpenAPI document", "El documento OpenAPI"),
  filter: text("Find a route or a schema", "Buscar una ruta o un esquema"),
  routes: text("Routes", "Rutas"),
  schemas: text("Schemas", "Esquemas"),
  noToken: text("Needs no token.", "No necesita clave."),
  parameters: text("Parameters", "Parámetros"),
  body: text("Body", "Cuerpo"),
  answers: text("Answers", "Respuestas"),
  example: text("Example", "Ejemplo"),
  required: text("required", "obligatorio"),
  nothing: text("Nothing matches.", "No hay coincidencias."),
};
