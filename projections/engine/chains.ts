import { follows, type Link } from "../../store/chain.ts";
import type { StoredEvent } from "../../store/log.ts";
import { chronicleStream, ownerOf } from "../../store/streams.ts";
import { brokenFrom } from "../broken.ts";
import { headOf } from "../streams.ts";
import type { Db } from "./sql.ts";

/**
 * Follows the chains through one page, from where the views have them. It says of each event in turn whether it may be
 * folded: not if it fails its hash, or comes after one that does in its stream or in its chronicle's.
 */
export const chainChecker = (db: Db): ((event: StoredEvent) => boolean) => {
  const tips = new Map<string, Link | "broken" | "housekeeping">();
  const tipOf = (stream: string) => {
    const owner = ownerOf(stream);
    if (!owner) return "housekeeping";
    const own = chronicleStream(owner.chronicle);
    const isBroken = tips.get(own) === "broken" || (brokenFrom(db, stream) ?? brokenFrom(db, own)) !== undefined;
    return isBroken ? "broken" : headOf(db, stream);
  };
  return (event) => {
    const tip = tips.get(event.stream) ?? tipOf(event.stream);
    if (tip === "housekeeping") return true;
    const isSound = tip !== "broken" && follows(event, tip);
    if (!isSound && tip !== "broken" && ownerOf(event.stream)?.character === null) {
      for (const stream of tips.keys()) if (stream.startsWith(`${event.stream}/`)) tips.set(stream, "broken");
    }
    tips.set(event.stream, isSound ? event : "broken");
    return isSound;
  };
};
