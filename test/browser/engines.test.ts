import express from "express";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { globSync } from "tinyglobby";
import { xlsx } from "../import/files.ts";
import { open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { serve } from "./server.ts";

// Debian has no driver that both take, so each is started as a person would start it, and journeys.js plays in the page.

/** It talks to nobody but the test, and opens no page of its own. */
const FIREFOX_PREFERENCES = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "browser.sessionstore.resume_from_crash": false,
  "browser.aboutwelcome.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  "intl.accept_languages": "en-GB",
};

const miniBrowser = () => globSync("/usr/lib/*/webkit2gtk-*/MiniBrowser", { absolute: true })[0] ?? "MiniBrowser";

const ENGINES = {
  Firefox: (home) => {
    const lines = Object.entries(FIREFOX_PREFERENCES).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`);
    writeFileSync(join(home, "user.js"), lines.join("\n"));
    return ["firefox-esr", "--headless", "--no-remote", "--profile", home];
  },
  WebKit: () => ["xvfb-run", "--auto-servernum", miniBrowser()],
};

const proof = async () => {
  const ledger = await open({ memory: true });
  await play(ledger, { type: "CreateChronicle", name: "Madrid" }, { type: "RegisterCharacter", name: "Pilar" });
  await play(ledger, { type: "StartSession" }, { type: "EndSession" });
  let text = "";
  for await (const piece of await ledger.proof("madrid")) text += piece;
  return text;
};

const LOG = [
  ["character", "amount", "type"],
  ["Irena", 2, "lethal"],
];

/** Serves an app with journeys.js in its page. `rest` answers for all else. Gives the way to play a journey there. */
const stage = async (folder, rest) => {
  const page = readFileSync(`${folder}/index.html`, "utf8").replace(
    "</head>",
    '<script type="module" src="/journeys.js"></script>$&',
  );
  const files = { "log.xlsx": xlsx(LOG), "proof.jsonl": await proof() };
  const server = express()
    .get("/", (_request, response) => response.send(page))
    .get("/journeys.js", (_request, response) => response.type("js").send(readFileSync("test/browser/journeys.js")))
    .get("/files/:name", ({ params }, response) => response.send(files[params.name]))
    .post(
      "/outcome",
      express.text(),
      ({ body }, response) => (server.emit("outcome", JSON.parse(body)), response.end()),
    )
    .use(rest)
    .listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());

  /** The browser is killed once the journey has ended. */
  return async (home, [program, ...args], journey, hash = "") => {
    const url = `http://127.0.0.1:${server.address().port}/?journey=${journey}${hash}`;
    const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: "en_GB.UTF-8", NO_AT_BRIDGE: "1" };
    const browser = spawn(program, [...args, url], { env, detached: true, stdio: "ignore" });
    const exited = once(browser, "exit");
    // A killed X server would leave its lock behind.
    const signal = program === "xvfb-run" ? "SIGTERM" : "SIGKILL";
    const kill = () => browser.exitCode ?? browser.signalCode ?? (process.kill(-browser.pid, signal), exited);
    onTestFinished(kill);
    const [faults] = await Promise.race([once(server, "outcome"), exited.then(() => [[`${program} ended`]])]);
    await kill();
    return faults;
  };
};

const standaloneApp = () => {
  const files = express.static("dist/standalone");
  // The service worker would give the page as it was built, without the journeys.
  return stage("dist/standalone", (asked, response, next) =>
    asked.path === "/sw.js" ? next() : files(asked, response, next),
  );
};

it("plays, imports and verifies in Firefox with no server, and keeps it through a kill", async () => {
  const [run, home] = [await standaloneApp(), scratch()];
  expect(await run(home, ENGINES.Firefox(home), "play")).toEqual([]);
  expect(await run(home, ENGINES.Firefox(home), "comeBack")).toEqual([]);
});

// WebKitGTK lacks the synchronous file handles that Safari has.
it("says in WebKitGTK that nothing can be kept, and does the same in memory", async () => {
  const run = await standaloneApp();
  expect(await run(scratch(), ENGINES.WebKit(), "playInMemory")).toEqual([]);
});

it.each(Object.entries(ENGINES))("does the same on a server in %s", async (_name, commandIn) => {
  const [ledger, home] = [await serve(), scratch()];
  const run = await stage("dist/web", (asked, response) => {
    const { method, headers } = asked;
    const passed = request(ledger.url + asked.url, { method, headers }, (answer) =>
      answer.on("error", () => response.destroy()).pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    asked.pipe(passed.on("error", () => response.destroy()));
  });
  expect(await run(home, commandIn(home), "play", new URL(ledger.link).hash)).toEqual([]);
  expect((await ledger.sheet("irena")).track.lethal).toBe(1);
});
