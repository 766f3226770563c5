import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { scratch } from "../support/scratch.ts";

const VITAE = "dist/cli/vitae.js";
const OWNER = "the-owners-token-for-the-browser-tests";

/** The built server, for as long as the running test. */
const start = async (...args) => {
  const env = { PATH: process.env.PATH, VITAE_TOKEN: OWNER, VITAE_LANG: "en", VITAE_LOG_LEVEL: "error", NO_COLOR: "1" };
  const child = spawn(process.execPath, [VITAE, ...args], { env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const stop = () => (child.kill(), exited);
  onTestFinished(stop);
  for await (const line of createInterface(child.stdout)) {
    const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(line) ?? [];
    if (url) return (child.stdout.resume(), { url, stop });
  }
  throw new Error(`${VITAE} did not start. Run npm run build first.`);
};

const clientOf = (url, chronicle) => {
  const call = async (path, body) => {
    const response = await fetch(url + path, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${OWNER}` },
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  };
  const root = `/v1/chronicles/${chronicle}`;
  return {
    url,
    link: `${url}/#token=${OWNER}`,
    play: async (...commands) => {
      for (const command of commands) await call("/v1/commands", { chronicle, ...command });
    },
    sheet: (character) => call(`${root}/characters/${character}`),
    entries: async (query) => (await call(`${root}/audit?${new URLSearchParams(query)}`)).rows,
    invite: async (request, to = chronicle) =>
      `${url}/#token=${(await call(`/v1/chronicles/${to}/tokens`, request)).token}`,
  };
};

/** A ledger in which these commands have been played, in the chronicle Madrid. */
export const serve = async (...commands) => {
  const data = scratch();
  const { url, stop } = await start("serve", "--data", data, "--port", "0");
  const client = clientOf(url, "madrid");
  await client.play(...commands);
  return {
    ...client,
    data,
    stop,
    restart: (...more) => start("serve", "--data", data, "--port", new URL(url).port, ...more),
  };
};

export const serveDemo = async () => clientOf((await start("demo", "--port", "0")).url, "cadiz");

export const hit = (character, levels, damage, more = {}) => ({
  type: "ApplyDamage",
  character,
  levels,
  damage,
  ...more,
});
