import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { expect, onTestFinished, vi } from "vitest";
import { account, freePort, PASSWORD, startPostgres } from "../cluster.js";

export const patiently = (check) => vi.waitFor(check, { timeout: 90_000, interval: 100 });

/** The log's address on these ports, in this order. */
export const urlOn = (...ports) =>
  `postgres://vitae_log:${encodeURIComponent(PASSWORD)}@${ports.map((port) => `127.0.0.1:${port}`).join()}/log?sslmode=disable`;

export const query = async (url, sql) => {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
};

/** A server for the running test alone. */
export const ownServer = async () => {
  const server = await startPostgres();
  onTestFinished(server.remove);
  await server.ownDatabase();
  return server;
};

export const standbyOf = async (primary, state) => {
  const standby = await startPostgres({ standbyOf: primary });
  onTestFinished(standby.remove);
  if (state === "sync") await primary.sql("ALTER SYSTEM SET synchronous_standby_names = '*'");
  await primary.sql("SELECT pg_reload_conf()");
  await patiently(async () => expect(await primary.sql("SELECT sync_state FROM pg_stat_replication")).toBe(state));
  return standby;
};

/** pgbouncer in transaction mode, with fewer connections to the server than it has clients. Gives its port. */
export const poolerFor = async (server) => {
  const [port, settings] = [await freePort(), join(server.folder, "pgbouncer.ini")];
  writeFileSync(join(server.folder, "users.txt"), `"vitae_log" "${PASSWORD}"\n`);
  writeFileSync(
    settings,
    `[databases]\nlog = host=127.0.0.1 port=${server.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\n` +
      "unix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users.txt\npool_mode = transaction\n" +
      "default_pool_size = 3\nserver_round_robin = 1\nserver_login_retry = 1\n",
  );
  const program = existsSync("/usr/sbin/pgbouncer") ? "/usr/sbin/pgbouncer" : "pgbouncer";
  const pooler = spawn(program, [settings], { cwd: server.folder, stdio: "ignore", ...account() });
  const ended = once(pooler, "close");
  await once(pooler, "spawn");
  onTestFinished(() => (pooler.kill("SIGKILL"), ended));
  await patiently(() => query(urlOn(port), "SELECT 1"));
  return port;
};
