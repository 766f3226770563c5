// Connects as libpq does, since that is what hosted services print their addresses for. By itself, pg reads `require`
// and `prefer` as `verify-full`, and uses no TLS unless it is told to.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { ConnectionOptions } from "node:tls";
import pg from "pg";

/** An `@` after the host means that a password was cut short, and the rest of it would show in an error. */
const URL_FORM = /^postgres(ql)?:\/\/([^/?#]*@)?[^@]*$/;

/** Each TLS setting, with the file in `~/.postgresql` that stands in for it. */
const FILES = { sslrootcert: "root.crt", sslcert: "postgresql.crt", sslkey: "postgresql.key" };

const fileFor = (query: URLSearchParams, name: keyof typeof FILES): string | undefined => {
  const usual = join(homedir(), ".postgresql", FILES[name]);
  return query.get(name) ?? process.env[`PG${name.toUpperCase()}`] ?? (existsSync(usual) ? usual : undefined);
};

const read = (file: string | undefined): string | undefined => (file ? readFileSync(file, "utf8") : undefined);

/** The ways to connect that an address allows, in the order to try them. */
const tlsChoices = (query: URLSearchParams): (ConnectionOptions | false)[] => {
  const root = fileFor(query, "sslrootcert");
  const isSystem = root === "system";
  const given = query.get("sslmode") ?? (query.get("ssl") === "true" ? "require" : process.env.PGSSLMODE);
  const mode = given ?? (isSystem ? "verify-full" : "prefer");
  // Anyone can get a certificate that the system trusts, so only the host's name makes it worth checking.
  if (isSystem && mode !== "verify-full") throw new URIError();
  if (mode === "disable") return [false];
  const ca = isSystem ? undefined : read(root);
  const full = { ca, cert: read(fileFor(query, "sslcert")), key: read(fileFor(query, "sslkey")) };
  const anyName = { ...full, rejectUnauthorized: ca !== undefined, checkServerIdentity: () => undefined };
  switch (mode) {
    case "allow":
      return [false, anyName];
    case "prefer":
      return [anyName, false];
    case "require":
      return [anyName];
    case "verify-ca":
      return [ca === undefined ? full : anyName];
    case "verify-full":
      return [full];
    default:
      throw new URIError();
  }
};

/**
 * The clients that an address allows, not yet connected. Throws an error of the file system for a certificate that
 * cannot be read, and any other for an address that could never work.
 */
export const clientsFor = (url: string, config: pg.ClientConfig = {}): pg.Client[] => {
  if (!URL_FORM.test(url)) throw new URIError();
  const [place, ...rest] = url.split("?");
  const query = new URLSearchParams(rest.join("?"));
  const choices = tlsChoices(query);
  for (const name of ["ssl", "sslmode", ...Object.keys(FILES)]) query.delete(name);
  const connectionString = `${place ?? ""}?${query.toString()}`;
  const enableChannelBinding = query.get("channel_binding") !== "disable";
  const client = (ssl: ConnectionOptions | false) =>
    // The query under way reports a broken connection.
    new pg.Client({ ...config, connectionString, enableChannelBinding, ssl }).on("error", () => undefined);
  const plain = client(false);
  return plain.host.startsWith("/") ? [plain] : choices.map(client);
};

/** The server has no TLS, or its pg_hba.conf wants the other kind of connection. */
const wantsOtherChoice = (error: unknown): boolean =>
  error instanceof pg.DatabaseError
    ? error.code === "28000"
    : error instanceof Error && error.message === "The server does not support SSL connections";

/** Gives the first of those clients that the server lets in. */
export const connectFirst = async ([client, ...others]: readonly pg.Client[]): Promise<pg.Client> => {
  if (!client) throw new RangeError("No client to connect");
  try {
    await client.connect();
    return client;
  } catch (error) {
    client.connection.stream.destroy();
    if (others.length > 0 && wantsOtherChoice(error)) return connectFirst(others);
    throw error;
  }
};
