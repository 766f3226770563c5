import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { scratch } from "./scratch.ts";

/** The built command line, which `npm test` builds first. */
export const VITAE = fileURLToPath(new URL("../../dist/cli/vitae.js", import.meta.url));

/** Splits a command line at spaces, except inside quotes. */
export const wordsOf = (line) =>
  [...line.matchAll(/(['"])(.*?)\1|(\S+)/gs)].map(([, , quoted, bare]) => quoted ?? bare);

/** The command line under plain Node, on one data folder, with none of the caller's own settings. `under` goes before `node`. */
export const commandLine = (settings = {}, under = []) => {
  const folder = scratch();
  const env = { PATH: process.env.PATH, TZ: "UTC", VITAE_DATA: `${folder}/data`, ...settings };

  const start = (line, more = {}) => {
    const args = Array.isArray(line) ? line : wordsOf(line);
    const [program, ...rest] = [...under, process.execPath, VITAE, ...args];
    const child = spawn(program, rest, { cwd: folder, env: { ...env, ...more } });
    const heard = { out: "", err: "" };
    child.stdout.setEncoding("utf8").on("data", (chunk) => (heard.out += chunk));
    child.stderr.setEncoding("utf8").on("data", (chunk) => (heard.err += chunk));
    const ended = once(child, "close").then(([status]) => ({ status, ...heard }));
    onTestFinished(() => (child.kill("SIGKILL"), ended));
    return { child, heard, ended };
  };

  const run = (line, { input = "", env: more = {} } = {}) => {
    const { child, ended } = start(line, more);
    child.stdin.on("error", () => undefined).end(input);
    return ended;
  };

  /** Runs lines that must succeed, and gives what the last one printed. */
  const does = async (...lines) => {
    let result;
    for (const line of lines) {
      result = await run(line);
      if (result.status !== 0) throw new Error(`vitae ${line} ended with ${result.status}: ${result.err}${result.out}`);
    }
    return result.out;
  };

  /** Starts `serve` or `demo` on a free port, and waits for its greeting. */
  const serves = async (line = "serve", more = {}) => {
    const started = start(`${line} --port 0`, more);
    while (!started.heard.out.includes("Ctrl+C")) {
      const ended = await Promise.race([once(started.child.stdout, "data").then(() => null), started.ended]);
      if (ended) throw new Error(`vitae ${line} ended: ${ended.err}`);
    }
    return { ...started, url: /http:\/\/[\d.:]+/.exec(started.heard.out)[0] };
  };

  const json = async (line) => JSON.parse(await does(`${line} --json`));
  return { folder, data: env.VITAE_DATA, start, run, does, json, serves };
};
