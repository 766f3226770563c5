import { hash } from "node:crypto";
import { configure } from "safe-stable-stringify";
import type { StoredEvent } from "./log.ts";

const sorted = configure({ circularValue: Error, bigint: false });

/** RFC 8785: ECMAScript's JSON with the keys in UTF-16 order. */
export const canonical = (value: object): string => sorted(value);

export const sha256 = (text: string): string => hash("sha256", text, "hex");

/** The link of the chain. `data` and `envelope` are canonical already, so the keys are simply written in order. */
export const hashOf = (event: Omit<StoredEvent, "id" | "hash">, previous: string | null): string =>
  sha256(
    `{"data":${event.data},"envelope":${event.envelope},"previous":${JSON.stringify(previous)},` +
      `"revision":${event.revision},"stream":${JSON.stringify(event.stream)},"type":${JSON.stringify(event.type)}}`,
  );
