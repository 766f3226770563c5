import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

// A PostgreSQL server of its own for the tests and the benchmark: in a temporary folder, on a free port of 127.0.0.1.

const DEBIAN = "/usr/lib/postgresql";
const ROLES = fileURLToPath(new URL("../../dashboards/roles.sql", import.meta.url));

export const PASSWORD = "n0t/for l@gs";

/** Debian keeps the server's programs off PATH. VITAE_POSTGRES_BIN names the folder of another version's. */
const program = (name) => {
  if (process.env.VITAE_POSTGRES_BIN) return join(process.env.VITAE_POSTGRES_BIN, name);
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  return versions.map((version) => join(DEBIAN, version, "bin", name)).find(existsSync) ?? name;
};

/** PostgreSQL refuses to run as root. */
export const account = () => {
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : {};
};

export const freePort = async () => {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
};

/** It has the database `vitae`, with the roles of dashboards/roles.sql, or else it is a standby of another. */
export const startPostgres = async ({ standbyOf } = {}) => {
  const [folder, port, user] = [mkdtempSync(join(tmpdir(), "vitae-postgres-")), await freePort(), account()];
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    PGDATA: join(folder, "data"),
    MIRROR_PASSWORD: PASSWORD,
    READER_PASSWORD: PASSWORD,
  };
  const run = (name, args, as = user) => promisify(execFile)(program(name), args, { cwd: folder, env, ...as });
  const url = (role, database = "vitae") =>
    `postgres://${role}:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}/${database}`;

  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=`;
  const start = () => run("pg_ctl", ["start", "--wait", "--log", "log", "--options", options]);
  /** As a power cut would. */
  const crash = () => run("pg_ctl", ["stop", "--mode", "immediate"]);
  /** Sends SIGKILL to the server and to each of its processes. It is stopped first, so that it starts no more. */
  const kill = () => {
    const pid = Number.parseInt(readFileSync(join(env.PGDATA, "postmaster.pid"), "utf8"));
    process.kill(pid, "SIGSTOP");
    const children = execFileSync("ps", ["-o", "pid=", "--ppid", String(pid)], { encoding: "utf8" }).match(/\d+/g);
    for (const each of [...children, pid]) process.kill(Number(each), "SIGKILL");
  };
  const promote = () => run("pg_ctl", ["promote", "--wait"]);
  const psql = async (address, command) =>
    (await run("psql", ["-XAt", "--command", command, address], {})).stdout.trim();
  const sql = (command, database) => psql(url("postgres", database), command);
  /** Gives the address of a new database that the ordinary role `vitae_log` owns. */
  const ownDatabase = async () => {
    await sql(`CREATE ROLE vitae_log LOGIN PASSWORD '${PASSWORD}'`);
    await sql("CREATE DATABASE log OWNER vitae_log");
    return url("vitae_log", "log");
  };
  const remove = async () => {
    await crash().catch(() => undefined);
    rmSync(folder, { recursive: true, force: true });
  };

  const server = { url, port, folder, start, crash, kill, promote, psql, sql, ownDatabase, remove };
  try {
    if (standbyOf) {
      const copy = ["--pgdata=data", "--write-recovery-conf", "--checkpoint=fast", "--no-sync"];
      await run("pg_basebackup", [...copy, "--dbname", standbyOf.url("postgres")]);
      await start();
      return server;
    }
    writeFileSync(join(folder, "password"), PASSWORD, { mode: 0o644 });
    const settings = ["--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8", "--locale=C", "--no-sync"];
    await run("initdb", ["--username=postgres", ...settings]);
    await start();
    // As on a hosted service, whoever makes the roles is no superuser.
    await sql(`CREATE ROLE customer LOGIN CREATEROLE PASSWORD '${PASSWORD}'`, "postgres");
    await sql("CREATE DATABASE vitae OWNER customer", "postgres");
    await run("psql", ["--no-psqlrc", "--file", ROLES, url("customer")], {});
  } catch (error) {
    await remove();
    throw error;
  }
  return server;
};
