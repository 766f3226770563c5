import { once } from "node:events";
import { createServer } from "node:http";
import { inspect } from "node:util";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { parseConnectionString } from "../../store/esdb/connection-string.ts";
import { openEsdbLog } from "../../store/esdb/esdb-log.ts";
import { batch, put } from "../support/batches.ts";
import { selfSigned } from "./certificates.ts";
import { held, openLog, texts } from "./connect.ts";
import { startDouble } from "./double/cluster.ts";

/** A one-line `unavailable` that holds the words, and no part of the password in any property or cause. */
const expectRefusal = async (promise, words) => {
  const error = await promise.then(
    () => null,
    (error) => error,
  );
  expect(error).toMatchObject({ name: "StoreError", failure: "unavailable", message: expect.stringContaining(words) });
  expect(error.message).not.toContain("\n");
  expect(inspect(error, { depth: null, showHidden: true })).not.toMatch(/s3c|r3t/);
};

describe("a connection string", () => {
  it.each([
    ["esdb://db", { nodes: [{ address: "db", port: 2113 }], tls: {}, credentials: undefined }],
    [" esdb+discover://db.example:1/?TLS=false\n", { nodes: [{ address: "db.example", port: 1 }], tls: null }],
    ["esdb://a:1,[::1]:2", { nodes: [{ port: 1 }, { address: "[::1]", port: 2 }] }],
    [
      "esdb://me%40x:p%25:@?/w@db",
      { nodes: [{ address: "db" }], credentials: { username: "me@x", password: "p%:@?/w" } },
    ],
    [
      "esdb://db?keep-alive-interval=-1&connectionName=a%20b",
      { keepAliveInterval: 2 ** 31 - 1, connectionName: "a b" },
    ],
    ["esdb://db?keepAliveTimeout=-1", { keepAliveInterval: 2 ** 31 - 1, keepAliveTimeout: 2 ** 31 - 1 }],
    ...["kurrentdb", "kurrent", "kdb"]
      .flatMap((scheme) => [scheme, `${scheme}+discover`])
      .map((scheme) => [`${scheme}://db:1?tls=false`, { nodes: [{ address: "db", port: 1 }], tls: null }]),
    ["esdb://db?tls=false&tlsVerifyCert=false&gossipTimeout=5&throwOnAppendFailure=false", { tls: null }],
  ])("%j is understood", (url, settings) => {
    expect(parseConnectionString(url)).toMatchObject(settings);
  });

  it.each([
    ["", "must look like esdb://"],
    ["admin:s3cr3t@127.0.0.1", "must look like esdb://"],
    ["https://admin:s3cr3t@127.0.0.1", "must look like esdb://"],
    ["esdb://admin:s3cr3t@127.0.0.1/path", "must look like esdb://"],
    ["esdb://admin:s3cr3t@", "host:port"],
    ["esdb://admin:s3cr3t", "host:port"],
    ["esdb://admin:s3c?r3t=1", "host:port"],
    ["esdb://admin:s3c@r3t@127.0.0.1:70000", "1 to 65535"],
    ["esdb://admin:s3cr3t@127.0.0.1,", "host:port"],
    ["esdb://s3cr3t@127.0.0.1", "user:password@"],
    ["esdb://admin:s3c%r3t@127.0.0.1", "stray %"],
    ["esdb://admin:s3cr3t@127.0.0.1?tls", "name=value"],
    ["esdb://admin:s3cr3t@127.0.0.1?tsl=false", "unknown option tsl"],
    ["esdb://127.0.0.1?password=s3cr3t", "unknown option password"],
    ["esdb://admin:s3cr3t@127.0.0.1?tls=no", "tls to true or false"],
    ["esdb://admin:s3cr3t@127.0.0.1?tlsVerifyCert=false", "tlsCAFile"],
    ["esdb://admin:s3cr3t@127.0.0.1?tlsCAFile=no%0Asuch.pem", "tlsCAFile that cannot be read"],
    ["esdb://admin:s3cr3t@127.0.0.1?userKeyFile=key.pem", "together"],
    ["esdb://admin:s3cr3t@127.0.0.1?keepAliveInterval=-2", "number of milliseconds"],
    ["esdb://admin:s3cr3t@127.0.0.1?connectionName=año", "printable ASCII"],
  ])("%j is refused at once, without a word on the console", async (url, words) => {
    const warn = vi.spyOn(console, "warn");
    onTestFinished(() => warn.mockRestore());
    await expectRefusal(openEsdbLog(url), words);
    expect(warn).not.toHaveBeenCalled();
  });
});

describe("a secure server", () => {
  const firstAppend = async (url) =>
    put(await openLog(url, { attemptMs: 10_000, patienceMs: 0 }), batch("vitae/a", 0, "x"));

  const secured = async (more = {}) => {
    const certificate = { ...selfSigned(), ...more };
    const double = await startDouble({ size: 2, certificate, login: "admin:s3c:@r3t" });
    return { double, trust: `tlsCAFile=${certificate.certFile}` };
  };

  it("takes the URL's login for appends, reads and subscriptions, also at a leader that it names", async () => {
    const { double, trust } = await secured();
    const log = await openLog(`esdb://admin:s3c%3A%40r3t@${double.hosts([double.nodes[1]])}?${trust}`);
    const wake = vi.fn();
    log.watch(wake);
    expect(await put(log, batch("vitae/a", 0, "x"))).toBe("appended");
    expect(texts(await log.readAll(null, 10))).toEqual(["x"]);
    await vi.waitFor(() => expect(wake).toHaveBeenCalled(), 10_000);
  });

  it("takes a user certificate, and is then sent no login", async () => {
    const [user, node] = [selfSigned(), selfSigned()];
    const double = await startDouble({ certificate: { ...node, clientAuthority: user.cert } });
    const url = `${double.url}?tlsCAFile=${node.certFile}`;
    await expectRefusal(firstAppend(url), "wants a user certificate");
    expect(await firstAppend(`${url}&userCertFile=${user.certFile}&userKeyFile=${user.keyFile}`)).toBe("appended");
  });

  it.each(["admin:s3cr3t@", ""])("refuses the login %j, and is not asked twice", async (login) => {
    const { double, trust } = await secured();
    const log = await openLog(`esdb://${login}${double.hosts()}?${trust}`, {});
    await expectRefusal(put(log, batch("vitae/a", 0, "x")), "access was denied");
    await expectRefusal(log.readAll(null, 1), "access was denied");
    expect([double.leader.seen.appends, held(double)]).toEqual([1, []]);
  });

  it("is not trusted without its authority, nor under another name", async () => {
    const certificate = selfSigned("127.0.0.2");
    const double = await startDouble({ certificate });
    const url = `esdb://admin:s3cr3t@${double.hosts()}`;
    await expectRefusal(firstAppend(url), "not trusted; give the authority in the URL's tlsCAFile");
    await expectRefusal(firstAppend(`${url}?tlsCAFile=${certificate.certFile}`), "does not match");
    expect(double.leader.seen.appends).toBe(0);
  });

  it("is told apart from an insecure one, either way, and from a web server", async () => {
    const [{ double }, insecure] = [await secured(), await startDouble()];
    const web = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
    onTestFinished(() => void web.close());
    await once(web, "listening");
    await expectRefusal(firstAppend(`esdb://admin:s3cr3t@${insecure.hosts()}`), "add ?tls=false");
    await expectRefusal(firstAppend(`esdb://admin:s3cr3t@${double.hosts()}?tls=false`), "without TLS");
    await expectRefusal(firstAppend(`esdb://127.0.0.1:${web.address().port}?tls=false`), "does not speak gRPC");
  });
});
