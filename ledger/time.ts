import { strictIso } from "../domain/codec.ts";

/** An ISO 8601 time in UTC. Without a zone it is local, and a bare date is the start or the end of that day. */
export const toUtc = (iso: string, edge: "start" | "end" = "start"): string =>
  new Date(
    iso.includes(":") ? strictIso(iso) : `${iso}T${edge === "start" ? "00:00:00.000" : "23:59:59.999"}`,
  ).toISOString();
