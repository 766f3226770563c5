import type { Request } from "express";
import rawBody from "raw-body";
import { http } from "../../wording/http.ts";
import { parseJson, REQUEST_KIB } from "../files/json.ts";
import { HttpError } from "./problem.ts";

/** Any Content-Type will do: a bearer token, unlike a cookie, is never sent by another site's form. */
export const jsonBody = async (request: Request): Promise<unknown> => {
  if ((request.headers["content-encoding"] ?? "identity") !== "identity")
    throw new HttpError("invalid", http.compressed, 415);
  // This refuses at the first byte too many. Express's own parser would wait for the last one.
  const bytes = await rawBody(request, { limit: REQUEST_KIB * 1024 }).catch((error: unknown) => {
    request.resume();
    const tooLarge = error instanceof Error && "status" in error && error.status === 413;
    throw tooLarge ? new HttpError("invalid", http.tooLarge(REQUEST_KIB), 413) : error;
  });
  return bytes.length > 0 ? parseJson(bytes) : {};
};
