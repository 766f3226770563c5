import pg from "pg";
import { StoreError } from "../log.ts";

const LAYOUT = 1;

/** PostgreSQL cuts a longer name short, so that two namespaces could meet. */
const NAME_BYTES = 63;

/** The schema's name, which is also that of the channel on which appends are announced. */
export const schemaFor = (namespace: string | undefined): string => {
  const name = namespace === undefined ? "vitae_log" : `vitae_log_${namespace}`;
  if (Buffer.byteLength(name) > NAME_BYTES || name.includes("$"))
    throw new StoreError("unavailable", "on PostgreSQL, a namespace has at most 53 bytes, and no $");
  return name;
};

/** JSON is kept as text, since jsonb would change the bytes that were hashed. */
const tables = (schema: string): string => `
  CREATE TABLE ${schema}.layout (version integer NOT NULL);
  INSERT INTO ${schema}.layout VALUES (${LAYOUT});
  CREATE TABLE ${schema}.events (
    position bigint  PRIMARY KEY,
    id       text    NOT NULL,
    stream   text    COLLATE "C" NOT NULL,
    revision integer NOT NULL,
    type     text    NOT NULL,
    data     text    NOT NULL,
    envelope text    NOT NULL,
    hash     text    NOT NULL,
    texts    text,
    UNIQUE (stream, revision)
  );
  -- The planner's statistics would keep samples of these, which no erasure reaches.
  ALTER TABLE ${schema}.events ALTER data SET STATISTICS 0, ALTER envelope SET STATISTICS 0, ALTER texts SET STATISTICS 0;
  CREATE INDEX ON ${schema}.events (split_part(stream, '/', 2), position);
  CREATE FUNCTION ${schema}.refuse() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN RAISE 'the log is append-only'; END $$;
  CREATE TRIGGER append_only BEFORE DELETE OR TRUNCATE ON ${schema}.events
    FOR EACH STATEMENT EXECUTE FUNCTION ${schema}.refuse();
  CREATE TRIGGER updated_only_to_erase BEFORE UPDATE ON ${schema}.events
    FOR EACH ROW WHEN (current_setting('vitae.erasing', true) IS DISTINCT FROM 'on') EXECUTE FUNCTION ${schema}.refuse();
  CREATE TABLE ${schema}.documents (name text COLLATE "C" PRIMARY KEY, body text NOT NULL);
  CREATE TABLE ${schema}.leases (name text COLLATE "C" PRIMARY KEY, holder text NOT NULL, until timestamptz NOT NULL);`;

/**
 * Every write calls `begin_write`: it is synced whatever the server's default, and its wait for a lock is bounded.
 *
 * `append` takes a list of jobs, and gives a letter for each: `a` if it was appended, `c` at a conflict. Positions are
 * given under a lock that lasts until the commit, so their order is that of the commits, and there is never a gap. A
 * sequence would let a reader pass a transaction that commits late. The procedure commits by itself, so a client that
 * stalls cannot hold the lock. It is a table's lock, since any user of the database could take an advisory one.
 */
const routines = (schema: string): string => `
  CREATE FUNCTION ${schema}.begin_write(wait_ms integer) RETURNS boolean LANGUAGE plpgsql AS $$
  DECLARE
    setting text := set_config('lock_timeout', wait_ms::text, true) || set_config('client_min_messages', 'warning', true);
  BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN setting := set_config('synchronous_commit', 'on', true); END IF;
    RETURN true;
  END $$;

  CREATE PROCEDURE ${schema}.append(jobs jsonb, again boolean, wait_ms integer, INOUT results text) LANGUAGE plpgsql AS $$
  DECLARE
    job jsonb;
    began boolean;
  BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
      COMMIT;
      SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    began := ${schema}.begin_write(wait_ms);
    LOCK TABLE ${schema}.layout IN EXCLUSIVE MODE;
    results := '';
    FOR nth IN 0 .. jsonb_array_length(jobs) - 1 LOOP
      job := jobs -> nth;
      INSERT INTO ${schema}.events
      SELECT (SELECT coalesce(max(position), 0) FROM ${schema}.events) + place,
        event ->> 0, event ->> 1, (event ->> 2)::integer, event ->> 3, event ->> 4, event ->> 5, event ->> 6, event ->> 7
      FROM jsonb_array_elements(job -> 'events') WITH ORDINALITY AS sent (event, place)
      WHERE NOT EXISTS (
        SELECT FROM jsonb_array_elements(job -> 'ends') AS expected (head)
        LEFT JOIN LATERAL (
          SELECT revision, hash FROM ${schema}.events WHERE stream = head ->> 0 ORDER BY revision DESC LIMIT 1
        ) AS actual ON true
        WHERE coalesce(actual.revision, -1) <> (head ->> 1)::integer
          OR (head ->> 2 IS NOT NULL AND actual.hash IS DISTINCT FROM head ->> 2)
      );
      IF FOUND THEN
        results := results || 'a';
      ELSIF again AND EXISTS (
        SELECT FROM ${schema}.events
        WHERE stream = job #>> '{events,0,1}' AND revision = (job #>> '{events,0,2}')::integer AND id = job #>> '{events,0,0}'
      ) THEN
        -- An earlier try landed. Writing something makes this commit wait until a synchronous standby has that one too.
        UPDATE ${schema}.layout SET version = version;
        results := results || 'a';
      ELSE
        results := results || 'c';
      END IF;
    END LOOP;
    IF strpos(results, 'a') > 0 THEN NOTIFY ${schema}; END IF;
    COMMIT;
  END $$;`;

/** Default privileges may have opened the schema to others, such as the mirror's readers. The log holds every secret. */
const closeToOthers = (name: string): string => `
  DO $$
  DECLARE other text;
  BEGIN
    FOR other IN
      SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
      FROM pg_catalog.pg_namespace, aclexplode(nspacl) WHERE nspname = ${pg.escapeLiteral(name)} AND grantee <> nspowner
      UNION
      SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
      FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace, aclexplode(relacl)
      WHERE nspname = ${pg.escapeLiteral(name)} AND grantee <> relowner
    LOOP
      CONTINUE WHEN other = quote_ident(current_user);
      EXECUTE format('REVOKE ALL ON ALL TABLES IN SCHEMA %I FROM %s', ${pg.escapeLiteral(name)}, other);
      EXECUTE format('REVOKE ALL ON SCHEMA %I FROM %s', ${pg.escapeLiteral(name)}, other);
    END LOOP;
  END $$;`;

const SURVEY = `
  SELECT pg_is_in_recovery() OR current_setting('transaction_read_only')::boolean AS "isStandby",
    current_setting('server_encoding') AS encoding,
    EXISTS (SELECT FROM pg_catalog.pg_namespace WHERE nspname = $1) AS "hasSchema",
    EXISTS (SELECT FROM pg_catalog.pg_tables WHERE schemaname = $1 AND tablename = 'layout') AS "hasTables"`;

interface Survey extends Record<"isStandby" | "hasSchema" | "hasTables", boolean> {
  encoding: string;
}

/**
 * Checks a new connection, and makes the tables in one transaction if there are none. Where two do so at once, one
 * fails, and finds them made at its next try.
 */
export const prepare = async (client: pg.Client, name: string): Promise<void> => {
  const schema = pg.escapeIdentifier(name);
  const [found] = (await client.query<Survey>(SURVEY, [name])).rows;
  // A standby may be behind, and what it lacks would pass for lost.
  if (!found || found.isStandby) throw new Error("it is a standby, or read-only");
  if (found.encoding !== "UTF8")
    throw new StoreError("unavailable", `the database's encoding is ${found.encoding}, and the log needs UTF8`);
  if (!found.hasTables) {
    // IF NOT EXISTS would ask for the right to make a schema even where it has been made already.
    const create = found.hasSchema ? "" : `CREATE SCHEMA ${schema};`;
    await client.query(create + tables(schema) + routines(schema) + closeToOthers(name));
  }
  const [layout] = (await client.query<{ version: number }>(`SELECT version FROM ${schema}.layout`)).rows;
  if (layout?.version !== LAYOUT)
    throw new StoreError("unreadable", "the log was written by a newer version; upgrade vitae-ledger");
};
