import express from "express";

const server = express()
  .use(express.json())
  .post("/v1/commands", (request, response) => response.json(request.body))
  .get("/readyz", (_request, response) => response.json({}))
  .listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
