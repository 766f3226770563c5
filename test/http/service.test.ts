import { describe, expect, it } from "vitest";
import { withoutNotices } from "../ledger/reading.ts";
import { ROUTES } from "../../api/http/routes/index.ts";
import { heal, hit } from "../domain/vocabulary.ts";
import { startDouble } from "../esdb/double/cluster.ts";
import { AT, listen, OWNER_TOKEN, serving, servingMadrid } from "../support/http.ts";
import { MADRID, on, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";

it("describes every route in an OpenAPI document whose references all resolve", async () => {
  const { body, text } = await (await servingMadrid()).as(null).get("/openapi.json");
  expect(
    Object.values(body.paths)
      .flatMap((path) => Object.values(path).map(({ operationId }) => operationId))
      .sort(),
  ).toEqual(ROUTES.map(({ operation }) => operation).sort());
  const referred = new Set([...text.matchAll(/#\/components\/schemas\/(\w+)/g)].map(([, name]) => name));
  expect([...referred].sort()).toEqual(Object.keys(body.components.schemas).sort());
  const { oneOf } = body.paths["/v1/commands"].post.requestBody.content["application/json"].schema;
  expect(oneOf.find(({ title }) => title === "ApplyDamage")).toMatchObject({
    required: ["type", "chronicle", "character", "damage", "levels"],
    properties: { levels: { type: "integer", minimum: 1, maximum: 1000 } },
    additionalProperties: false,
  });
});

it("counts commands by outcome, and names nobody in a metric or a log line", async () => {
  const { owner, as, logged } = await servingMadrid();
  for (const command of [...on("irena", hit(1, "lethal"), heal(5)), { type: "Irena" }]) await owner.command(command);
  await owner.get(`${AT}/characters/irena`);
  await owner.get("/irena");
  const { token } = (await owner.post(`${AT}/tokens`, { name: "Overlay", role: "viewer" })).body;
  const { text } = await as(null).get("/metrics");
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      'vitae_commands_total{type="ApplyDamage",outcome="ok"} 1',
      'vitae_commands_total{type="SpendBloodToHeal",outcome="nothing-to-heal"} 1',
      'vitae_commands_total{type="unknown",outcome="invalid"} 1',
      "vitae_command_duration_seconds_count 3",
      "vitae_projected_entries 5",
      "vitae_projection_lag_entries 0",
      "vitae_store_up 1",
    ]),
  );
  expect(text).not.toMatch(/^# TYPE \w+_total gauge$/m);
  expect(logged).toContainEqual(expect.objectContaining({ operation: "sheet", method: "GET", status: 200 }));
  for (const secret of ["irena", "madrid", token.toLowerCase(), OWNER_TOKEN]) {
    expect((text + JSON.stringify(logged)).toLowerCase()).not.toContain(secret);
  }
});

it("serves the web app under a strict Content-Security-Policy", async () => {
  const { status, headers } = await (await servingMadrid()).as(null).get("/");
  expect(status).toBe(200);
  expect(headers.get("content-security-policy")).toContain("default-src 'self'");
  expect(headers.get("content-security-policy")).not.toContain("unsafe");
});

it("ends its feeds at shutdown, and answers the command that is under way", async () => {
  const double = await startDouble();
  const ledger = await open({ data: scratch(), esdb: double.url });
  await play(ledger, ...MADRID);
  const server = await serving(ledger);
  const reader = await listen(server.url);
  double.leader.faults.append.push("silent after commit");
  const answer = server.owner.command({ character: "irena", ...hit(1, "lethal") });
  await expect.poll(() => double.leader.faults.append, { timeout: 20_000 }).toEqual([]);
  await server.close();
  expect((await answer).body.sheet.entry).toBe(2);
  while (await reader.next());
  await expect(fetch(`${server.url}/healthz`)).rejects.toThrow();
});

it("says that it is alive and not ready while the store is down, and recovers by itself", async () => {
  const double = await startDouble();
  const ledger = await open({ data: scratch(), esdb: double.url.replace("//", "//admin:s3cret@") });
  await play(ledger, ...MADRID);
  const { owner, logged } = await serving(ledger);
  const probes = () =>
    Promise.all([
      owner.get("/healthz"),
      owner.get("/readyz"),
      owner.get(`${AT}/characters`),
      owner.command({ character: "irena", ...hit(1, "lethal") }),
    ]);

  await double.stop();
  const down = await probes();
  expect(down.map(({ status, body }) => [status, body.code])).toEqual([
    [200, undefined],
    ...Array(3).fill([503, "unavailable"]),
  ]);
  expect(JSON.stringify([logged, down])).not.toContain("s3cret");

  await double.start();
  await expect.poll(async () => (await owner.get("/readyz")).status, { timeout: 30_000 }).toBe(200);
  expect((await probes()).at(-1).body.sheet.entry).toBe(2);
});

describe.each(stores)("two servers on one log in $name", (store) => {
  const pair = async () => {
    const log = await store.create();
    const one = await serving(await open(log.options()));
    await play(one.ledger, ...MADRID, { type: "RegisterCharacter", name: "Tomás", blood: 3, track: { lethal: 7 } });
    return [one, await serving(await open(log.options()))];
  };

  it("never overspend in a race to heal", async () => {
    const servers = await pair();
    const answers = await Promise.all(
      Array.from({ length: 8 }, (_, nth) => servers[nth % 2].owner.command({ character: "tomas", ...heal(1) })),
    );
    expect(answers.map(({ body }) => body.code ?? "ok").sort()).toEqual([
      ...Array(5).fill("not-enough-blood"),
      "ok",
      "ok",
      "ok",
    ]);
    expect((await servers[1].owner.get(`${AT}/characters/tomas`)).body).toMatchObject({
      track: { lethal: 4 },
      blood: { current: 0 },
    });
  });

  it("make one entry of one id sent to both, and each reads the other's write at once", async () => {
    const [one, two] = await pair();
    const answers = await Promise.all(
      [one, two].map(({ owner }) => owner.command({ character: "irena", ...hit(1, "lethal", { id: "shot" }) })),
    );
    expect(withoutNotices(answers[0].body)).toEqual(withoutNotices(answers[1].body));
    await one.owner.command({ character: "irena", ...hit(1, "bashing") });
    expect((await two.owner.get(`${AT}/characters/irena`)).body).toMatchObject({
      entry: 3,
      track: { lethal: 1, bashing: 1 },
    });
  });

  it("share tokens, and a revocation", async () => {
    const [one, two] = await pair();
    const { token, id } = (await one.owner.post(`${AT}/tokens`, { name: "Overlay", role: "viewer" })).body;
    expect((await two.as(token).get("/v1/me")).body.name).toBe("Overlay");
    await one.owner.send("DELETE", `${AT}/tokens/${id}`);
    expect((await two.as(token).get("/v1/me")).status).toBe(401);
  });
});
