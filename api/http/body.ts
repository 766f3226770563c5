import type { Request } from "express";
import { http } from "../../wording/http.ts";
import { parseJson, REQUEST_KIB } from "../files/json.ts";
import { HttpError } from "./problem.ts";

/** Refuses at the first byte too many. Express's own parser would wait for the last one. */
const bytesOf = (request: Request): Promise<Buffer> =>
  new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const take = (chunk: Buffer): void => {
      if ((size += chunk.length) <= REQUEST_KIB * 1024) chunks.push(chunk);
      else {
        request.off("data", take);
        reject(new HttpError("invalid", http.tooLarge(REQUEST_KIB), 413));
      }
    };
    request
      .on("data", take)
      .on("error", reject)
      .on("end", () => resolve(Buffer.concat(chunks)));
  });

/** Any Content-Type will do: a bearer token, unlike a cookie, is never sent by another site's form. */
export const jsonBody = async (request: Request): Promise<unknown> => {
  if ((request.headers["content-encoding"] ?? "identity") !== "identity")
    throw new HttpError("invalid", http.compressed, 415);
  const bytes = await bytesOf(request);
  return bytes.length > 0 ? parseJson(bytes) : {};
};
