import { Halt } from "../../ledger/door.ts";
import { json } from "../../wording/json.ts";
import { joined, type Text } from "../../wording/text.ts";

/** Of an HTTP request's body, and of a line given to `vitae exec`. */
export const REQUEST_KIB = 64;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Bytes that are not UTF-8 are refused, since a name with its accents replaced would be recorded for good. */
export const parseJson = (bytes: Uint8Array, advice?: Text): unknown => {
  try {
    return JSON.parse(utf8.decode(bytes));
  } catch (error) {
    throw new Halt(
      "invalid",
      error instanceof SyntaxError ? joined([json.malformed(error.message), advice], " ") : json.notUtf8,
    );
  }
};
