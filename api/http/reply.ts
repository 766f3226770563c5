import type { Rows } from "../../ledger/door.ts";
import { encode, type Format } from "../files/export.ts";
import type { Refusal } from "./problem.ts";

type Chunk = string | Uint8Array;

/** Resolves once the reader can take more. Rejects if the reader has gone, or if `signal` ends the wait. */
export type Write = (chunk: Chunk, signal?: AbortSignal) => Promise<void>;

export interface Content {
  readonly type: string;
  /** The name of the file, for an answer that is to be saved. */
  readonly saveAs?: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** A writer may still refuse before its first write. If it fails after that, the answer is cut off. */
  readonly body: Chunk | ((write: Write) => Promise<unknown>);
}

/** A route's answer, which its host sends. */
export type Reply = Content | { readonly refusal: Refusal; readonly status?: number };

export const inUtf8 = (type: string): string => `${type}; charset=utf-8`;

export const JSON_TYPE = inUtf8("application/json");

export const jsonReply = (answer: unknown): Content => ({ type: JSON_TYPE, body: JSON.stringify(answer) });

export const streamed =
  (chunks: AsyncIterable<Chunk> | Iterable<Chunk>) =>
  async (write: Write): Promise<void> => {
    for await (const chunk of chunks) await write(chunk);
  };

export const ROW_TYPES = { csv: "text/csv", jsonl: "application/x-ndjson" };

/** Rows as a file to save. */
export const rowsReply = (name: string, rows: Rows, { format = "csv", delimiter }: Format): Content => ({
  type: inUtf8(ROW_TYPES[format]),
  saveAs: `${name}.${format}`,
  body: streamed(encode(rows, { format, delimiter })),
});
