import { expect } from "vitest";
import { ROUTES } from "../../api/http/routes/index.ts";
import { contextOf } from "../../ledger/open.ts";
import { tablesOf } from "../../ledger/server/mirror/tables.ts";
import { chroniclesChanged, sessionsChanged } from "../../projections/queries/changes.ts";
import { roster } from "../../projections/queries/roster.ts";
import { play } from "../support/ledger.ts";

// Everything that a reader can get, as text by where it came from.

/** Each is tried on every route that takes all its parameters. */
const QUERIES = [
  {},
  { limit: 1000 },
  { limit: 1000, mended: true },
  { limit: 1000, chronicleEntries: true },
  { by: "session-character" },
  { from: "2000-01-01" },
  { at: "session:1" },
  { at: "session:1", mended: true },
  { session: 1 },
];

/** Every GET of the API but the feed, which never ends. A new route joins by itself. */
export const fromRoutes = async (client, characters) => {
  const got = {};
  for (const { operation, method, path, query } of ROUTES) {
    if (method !== "get" || operation === "feed" || !path.startsWith("/v1/chronicles")) continue;
    const takes = query?.schema.properties ?? {};
    const ofOne = path.includes("{character}");
    for (const character of ofOne ? characters : [""]) {
      for (const asked of ofOne ? [{}] : QUERIES.filter((each) => Object.keys(each).every((name) => name in takes))) {
        const search = new URLSearchParams(operation === "diff" ? { from: "seq:0" } : asked);
        const url = `${path.replace("{chronicle}", "madrid").replace("{character}", character)}?${search}`;
        const { status, text } = await client.get(url);
        expect([200, 403, 404], url).toContain(status);
        // A refusal may repeat the address that was asked for.
        got[url] = status === 404 ? "" : text;
      }
    }
  }
  return got;
};

/** The feed and a subscription from the start. The feed is read up to a turn marker that this sets. */
export const fromStreams = async (ledger, reader) => {
  const { seq } = await reader.feed("madrid");
  await play(ledger, { type: "SetTurn", turn: null });
  const [feed, batches] = [[], []];
  for await (const message of await reader.feed("madrid", { after: 0 })) {
    if (message.seq > seq) break;
    feed.push(message);
  }
  await reader.subscribe("sweep", (batch) => batches.push(batch), { once: true, checkpoint: null });
  return { feed: JSON.stringify(feed), subscription: JSON.stringify(batches) };
};

/** The rows that a mirror without NPCs is sent. */
export const fromMirror = (ledger) =>
  contextOf(ledger).core.views.read((db) => {
    const [scope] = chroniclesChanged(db, 0, false);
    const whole = { scope, after: 0, reverted: [], mended: [], members: roster(db, scope) };
    const change = { ...whole, sessions: sessionsChanged(db, scope, 0) };
    return Object.fromEntries(
      tablesOf(db).map(({ name, pages }) => [`mirror ${name}`, JSON.stringify([...pages(change)])]),
    );
  });

/** Where a pattern is found, with the words around its first match there. */
export const foundIn = (got, pattern) =>
  Object.entries(got).flatMap(([where, text]) => {
    const at = text.search(pattern);
    return at < 0 ? [] : `${where}: ${text.slice(Math.max(0, at - 60), at + 30)}`;
  });
