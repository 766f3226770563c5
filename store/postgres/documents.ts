import type { Documents, Lock } from "../folder.ts";
import { background } from "../timers.ts";
import type { Link } from "./link.ts";

/**
 * A lock is a lease, since a session's lock means nothing behind a transaction pooler, and is not carried to a standby.
 * Its holder renews it five times in its span, and gives it up after two thirds of that without a renewal.
 */
const leaseOn = async (name: string, spanMs: number, claim: () => Promise<boolean>, free: () => Promise<unknown>) => {
  const losing = new AbortController();
  let [renewal, expiry]: (ReturnType<typeof setTimeout> | undefined)[] = [];
  const end = (): void => {
    clearTimeout(renewal);
    clearTimeout(expiry);
    losing.abort(new Error(`the lock ${name} is no longer held`));
  };
  const hold = async (): Promise<boolean> => {
    const asked = performance.now();
    if (!(await claim()) || losing.signal.aborted) return false;
    clearTimeout(expiry);
    expiry = background(setTimeout(end, asked + (2 * spanMs) / 3 - performance.now()));
    return true;
  };
  const renewLater = (): void => {
    if (!losing.signal.aborted) renewal = background(setTimeout(renew, spanMs / 5));
  };
  const renew = (): void => void hold().then((held) => (held ? renewLater() : end()), renewLater);

  if (!(await hold())) return null;
  renewLater();
  // One that cannot be freed runs out.
  return { lost: losing.signal, close: () => (end(), free().catch(() => undefined)) } satisfies Lock;
};

/** Documents that are kept with the log, and so are the same for every server. */
export const documentsOn = (link: Link, schema: string, waitMs: number, leaseMs: number): Documents => {
  const texts = async (sql: string, name: string): Promise<string[]> =>
    (await link.read((client) => client.query<{ text: string }>(sql, [name]))).rows.map(({ text }) => text);
  const changes = async (sql: string, ...values: (string | number)[]): Promise<boolean> =>
    (await link.write((client) => client.query(sql, values))).rowCount === 1;
  const begun = `${schema}.begin_write(${waitMs})`;

  const claim = `
    INSERT INTO ${schema}.leases AS held SELECT $1, $2, now() + $3::integer * interval '1 ms'
    WHERE ${begun} AND NOT EXISTS (SELECT FROM ${schema}.leases WHERE name = $1 AND holder <> $2 AND until > now())
    ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, until = excluded.until
    WHERE held.holder = excluded.holder OR held.until <= now()`;
  const free = `DELETE FROM ${schema}.leases WHERE name = $1 AND holder = $2 AND ${begun}`;

  return {
    list: (folder) =>
      texts(
        `SELECT substr(name, length($1) + 2) AS text FROM ${schema}.documents WHERE name > $1 || '/' AND name < $1 || '0'`,
        folder,
      ),
    read: async (name) =>
      (await texts(`SELECT body AS text FROM ${schema}.documents WHERE name = $1`, name))[0] ?? null,
    write: async (name, text) => {
      const upsert = "ON CONFLICT (name) DO UPDATE SET body = excluded.body";
      await changes(`INSERT INTO ${schema}.documents SELECT $1, $2 WHERE ${begun} ${upsert}`, name, text);
    },
    remove: async (name) => {
      await changes(`DELETE FROM ${schema}.documents WHERE name = $1 AND ${begun}`, name);
    },
    lock: (name) => {
      const holder = crypto.randomUUID();
      return leaseOn(
        name,
        leaseMs,
        () => changes(claim, name, holder, leaseMs),
        () => changes(free, name, holder),
      );
    },
  };
};
