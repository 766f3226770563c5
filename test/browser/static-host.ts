import express from "express";
import { once } from "node:events";
import { onTestFinished } from "vitest";

/** Plain files under a path, with no special header, as any static host gives them. `changed` stands in for some. */
export const hostFiles = async (folder = "dist/standalone", changed = {}) => {
  const app = express()
    .get("/some/path/:file", ({ params: { file } }, response, next) =>
      changed[file] ? response.type(file).send(changed[file]) : next(),
    )
    .use("/some/path", express.static(folder));
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => void server.close().closeAllConnections();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}/some/path/`, stop };
};
