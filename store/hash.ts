import { runtime } from "#runtime";
import { configure } from "safe-stable-stringify";
import type { StoredEvent } from "./log.ts";

const sorted = configure({ circularValue: Error, bigint: false });

/** RFC 8785: ECMAScript's JSON with the keys in UTF-16 order. */
export const canonical = (value: object): string => sorted(value);

export const { sha256, startSha256 } = runtime;

/** Random bytes, fit for a secret. */
export const randomBase64 = (bytes: number): string =>
  btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(bytes))));

/** The same, in the letters that can stand in a URL. */
export const randomText = (bytes: number): string =>
  randomBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

/** The link of the chain. `data` and `envelope` are canonical already, so the keys are simply written in order. */
export const hashOf = (event: Omit<StoredEvent, "id" | "hash">, previous: string | null): string =>
  sha256(
    `{"data":${event.data},"envelope":${event.envelope},"previous":${JSON.stringify(previous)},` +
      `"revision":${event.revision},"stream":${JSON.stringify(event.stream)},"type":${JSON.stringify(event.type)}}`,
  );
