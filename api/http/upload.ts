import type { Request } from "express";
import { createReadStream, createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { UNNAMED } from "../../ledger/door.ts";
import { importing } from "../../wording/import.ts";
import { sourceAt } from "../files/import-file.ts";
import type { Upload, UploadLimit } from "./host.ts";
import { HttpError } from "./problem.ts";

async function* bodyOf(request: Request, { mostBytes, tooLarge }: UploadLimit): AsyncGenerator<Buffer> {
  let size = 0;
  try {
    // Destroying the request would take the connection, and the refusal with it.
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      if (!(chunk instanceof Buffer)) continue;
      if ((size += chunk.length) > mostBytes) throw new HttpError("invalid", tooLarge, 413);
      yield chunk;
    }
  } finally {
    request.resume();
  }
}

/** A workbook is read from its end and an archive twice, so the body goes to a file first. */
export const spooled = async <A>(
  request: Request,
  limit: UploadLimit,
  read: (file: Upload) => Promise<A>,
): Promise<A> => {
  if (Number(request.get("content-length")) > limit.mostBytes) throw new HttpError("invalid", limit.tooLarge, 413);
  if (request.is("multipart")) throw new HttpError("invalid", importing.formData, 415);
  const folder = await mkdtemp(join(tmpdir(), "vitae-import-"));
  try {
    const path = join(folder, UNNAMED);
    await pipeline(bodyOf(request, limit), createWriteStream(path));
    return await read({ name: limit.name, read: () => createReadStream(path), source: sourceAt(path) });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
};
