import { text } from "./text.ts";

export const DEBUG_FLAG = {
  meta: text("your own data, as name=value; may be repeated", "datos propios, como nombre=valor; se puede repetir"),
  ofCommand: text("only the entries of the command with this id", "solo las entradas de la orden con este id"),
  ofAction: text("only the entries of this action", "solo las entradas de esta acción"),
};
