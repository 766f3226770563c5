import { chownSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { clientsFor, connectFirst } from "../../store/postgres/connect.ts";
import { hit } from "../domain/vocabulary.ts";
import { selfSigned } from "../esdb/certificates.ts";
import { UNDO } from "../ledger/acting.ts";
import { irena, madrid } from "../ledger/setting.ts";
import { play } from "../support/ledger.ts";
import { eventually } from "../support/receiver.ts";
import { scratch } from "../support/scratch.ts";
import { account } from "./cluster.js";
import { connect, expectMirrorOf, mirrorOnce, postgres } from "./mirrored.ts";

// What a hosted service sets up, which a server of one's own does not.

it("follows a database in which every table is published", async () => {
  await postgres.sql("CREATE PUBLICATION everything FOR ALL TABLES");
  onTestFinished(() => postgres.sql("DROP PUBLICATION everything"));
  const { ledger } = await madrid(irena(hit(2, "lethal")));
  await mirrorOnce(ledger);
  await play(ledger, UNDO);
  await mirrorOnce(ledger);
  await expectMirrorOf(ledger);
});

it.each(["statement_timeout", "lock_timeout"])("makes a first pass that outlasts the role's %s", async (setting) => {
  await postgres.sql(`ALTER ROLE vitae_mirror SET ${setting} = 300`);
  onTestFinished(() => postgres.sql(`ALTER ROLE vitae_mirror RESET ${setting}`));
  const [{ ledger }, other] = [await madrid(), await connect("vitae_mirror")];
  await other.query(`SELECT pg_advisory_lock(${0x7669746165})`);
  const waiting = () => postgres.sql("SELECT count(*) FROM pg_locks WHERE NOT granted");
  const release = eventually(async () => expect(await waiting()).toBe("1"))
    .then(() => sleep(500))
    .finally(() => other.end());
  await Promise.all([mirrorOnce(ledger), release]);
  await expectMirrorOf(ledger);
});

it("connects, or does not, just as psql does with the same address", async () => {
  vi.stubEnv("HOME", scratch());
  onTestFinished(() => void vi.unstubAllEnvs());
  const [own, misnamed, stranger] = [selfSigned(), selfSigned("127.0.0.2"), selfSigned()];
  const hba = join(postgres.folder, "data", "pg_hba.conf");
  const usualHba = readFileSync(hba, "utf8");
  const serve = async (certificate, rule = "") => {
    for (const [name, text] of Object.entries({ "server.crt": certificate.cert, "server.key": certificate.key })) {
      const file = join(postgres.folder, "data", name);
      writeFileSync(file, text, { mode: 0o600 });
      if (account().uid) chownSync(file, account().uid, account().gid);
    }
    writeFileSync(hba, `${rule}\n${usualHba}`);
    await postgres.sql("ALTER SYSTEM SET ssl = on");
    await postgres.crash();
    await postgres.start();
  };

  const IS_TLS =
    "SELECT CASE WHEN ssl THEN 'tls' ELSE 'plain' END AS how FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
  const ours = async (url) => {
    const client = await connectFirst(clientsFor(url));
    return (await client.query(IS_TLS).finally(() => client.end())).rows[0].how;
  };
  const expectBoth = async (cases) => {
    for (const [query, how] of Object.entries(cases)) {
      const url = `${postgres.url("vitae_mirror")}?${query}`;
      const both = [ours(url), postgres.psql(url, IS_TLS)].map((each) => each.catch(() => "refused"));
      expect(await Promise.all(both), query).toEqual([how, how]);
    }
  };
  const trusting = ({ certFile }, mode) => `sslmode=${mode}&sslrootcert=${certFile}`;

  await expectBoth({ "": "plain", "sslmode=prefer": "plain", "sslmode=require": "refused" });
  await serve(own);
  await expectBoth({
    "": "tls",
    "ssl=true": "tls",
    "sslmode=disable": "plain",
    "sslmode=allow": "plain",
    "sslmode=require": "tls",
    "sslmode=require&channel_binding=require": "tls",
    "sslmode=required": "refused",
    "sslmode=verify-ca": "refused",
    "sslmode=verify-full": "refused",
    [trusting(stranger, "require")]: "refused",
    [trusting(stranger, "verify-ca")]: "refused",
    [trusting(own, "verify-full")]: "tls",
  });
  await serve(misnamed, "hostnossl all vitae_mirror all reject");
  await expectBoth({
    "sslmode=disable": "refused",
    "sslmode=allow": "tls",
    [trusting(misnamed, "verify-ca")]: "tls",
    [trusting(misnamed, "verify-full")]: "refused",
  });
  const { ledger } = await madrid();
  await mirrorOnce(ledger, { url: `${postgres.url("vitae_mirror")}?sslmode=require` });
  await expectMirrorOf(ledger);
});
