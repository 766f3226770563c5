import { describe, expect, it } from "vitest";
import { repeatOf } from "../ledger/reading.ts";
import { heal, hit } from "../domain/vocabulary.ts";
import { AT, serving, servingMadrid } from "../support/http.ts";
import { open } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";

const onIrena = (command) => ({ character: "irena", ...command });

describe.each(stores)("over HTTP on $name", (store) => {
  it("works Rafael's pistol shot at Irena, records it, and has it after a restart", async () => {
    const log = await store.create();
    const first = await serving(await open(log.options()));
    await first.owner.command({ type: "CreateChronicle", name: "Madrid" });
    await first.owner.command({ type: "RegisterCharacter", name: "Irena" });
    const rolled = { damage: "lethal", weaponDice: 4, attack: 2, defence: 1, damageRolled: 3, soak: 2 };
    const worksheet = await first.owner.post("/v1/aids/exchange", {
      ...rolled,
      chronicle: "madrid",
      character: "irena",
      attacker: "Rafael",
    });
    expect(worksheet.body.levels).toBe(1);

    const answer = await first.owner.command(worksheet.body.command);
    expect(answer.status).toBe(200);
    expect(answer.body.sheet).toMatchObject({ level: "bruised", penalty: 0, track: { lethal: 1 } });
    await first.close();
    await first.ledger.close();

    const { owner } = await serving(await open(log.options()));
    expect((await owner.get(`${AT}/characters/irena`)).body).toEqual(answer.body.sheet);
    expect((await owner.get(`${AT}/levels`)).body.rows).toMatchObject([{ kind: "applied", damage: "lethal", hit: 2 }]);
    expect((await owner.get(`${AT}/audit?entry=2`)).body.rows[0].note).toContain("Damage 3 on 4 dice - soak 2 = 1");
  });
});

it("previews a command without recording it", async () => {
  const { owner } = await servingMadrid();
  const preview = await owner.post("/v1/commands?dryRun=true", { chronicle: "madrid", ...onIrena(hit(4, "lethal")) });
  expect(preview.body).toMatchObject({ ok: true, dryRun: true, sheet: { penalty: -2 } });
  expect((await owner.get(`${AT}/characters/irena`)).body.entry).toBe(1);
});

it("takes Idempotency-Key for the id, quoted or not", async () => {
  const { owner } = await servingMadrid();
  const first = await owner.command(onIrena(hit(1, "lethal")), { "idempotency-key": "shot-1" });
  const again = await owner.command(onIrena(hit(1, "lethal")), { "idempotency-key": '"shot-1"' });
  expect(again.body).toEqual(repeatOf(first.body));
  expect((await owner.command(onIrena(hit(2, "lethal", { id: "shot-1" })))).body.code).toBe("id-reused");
  expect((await owner.command(onIrena(hit(1, "lethal", { id: "a" })), { "idempotency-key": "b" })).status).toBe(400);
  expect((await owner.get(`${AT}/characters/irena`)).body.entry).toBe(2);
});

it("refuses with an RFC 9457 problem, in the reader's language", async () => {
  const { owner } = await servingMadrid();
  const refusal = await owner.command(onIrena(heal(1)), { "accept-language": "fr, es-MX;q=0.8, en;q=0.5" });
  expect(refusal.headers.get("content-type")).toContain("application/problem+json");
  expect(refusal.body).toEqual({
    figures: { points: 1, healable: 0, aggravated: 0 },
    type: "about:blank",
    title: "Unprocessable Entity",
    status: 422,
    ok: false,
    code: "nothing-to-heal",
    detail: "No hay daño contundente ni letal que curar.",
  });
  expect((await owner.get(`${AT}/characters/irna?lang=es`)).body.detail).toContain("¿Querías decir irena?");
});

it("refuses every bad request with its cause, and writes nothing", async () => {
  const { owner, ledger, logged } = await servingMadrid();
  const before = await ledger.verify();
  const sent = (fields) => JSON.stringify({ chronicle: "madrid", ...onIrena(hit(1, "lethal", fields)) });
  const bodies = [
    ['{"type":', 400, "not JSON"],
    ["", 400, '"type" is missing'],
    ["[]", 400, "a JSON object"],
    ["null", 400, "a JSON object"],
    ["[".repeat(60_000), 400, "not JSON"],
    [Buffer.from(sent({ source: "cañón" }), "latin1"), 400, "UTF-8"],
    [sent({ levles: 1 }), 400, '"levles" is not a field'],
    [sent({ actor: "someone else" }), 400, '"actor" is not a field'],
    [sent({ levels: -1 }), 400, "from 1 to 1000"],
    [sent({ levels: 1.5 }), 400, "from 1 to 1000"],
    [sent({ levels: 1e21 }), 400, "from 1 to 1000"],
    [sent({ levels: "1" }), 400, "from 1 to 1000"],
    [sent({ note: "x".repeat(4001) }), 400, "at most 4000"],
    [sent({ note: "x".repeat(70_000) }), 413, "64 KiB"],
  ];
  for (const [body, status, cause] of bodies) {
    const answer = await owner.post("/v1/commands", body);
    expect(answer.body).toMatchObject({ status, code: "invalid", detail: expect.stringContaining(cause) });
    expect(answer.text).not.toMatch(/\bat .*\.[jt]s/);
  }
  expect(await ledger.verify()).toEqual(before);
  expect(logged.filter(({ level }) => level > 30)).toEqual([]);
});

it.each([
  ["GET", `${AT}/audit?limit=1001`, 400, "from 1 to 1000"],
  ["GET", `${AT}/audit?limit=1&limit=2`, 400, '"limit"'],
  ["GET", `${AT}/audit?charcter=irena`, 400, '"charcter" is not a field'],
  ["GET", `${AT}/characters?at=yesterday`, 400, "not a point in history"],
  ["GET", `${AT}/characters/%E0%A4%A`, 400, "cannot be read"],
  ["POST", "/v1/commands?dryRun=yes", 400, "true or false"],
  ["POST", "/v1/commands?dry_run=true", 400, '"dry_run" is not a field'],
  ["GET", "/v1/chronicles/madird/characters", 404, "Did you mean madrid?"],
  ["GET", "/v2/commands", 404, "/openapi.json"],
  ["PUT", "/v1/commands", 405, "takes POST"],
])("answers %s %s with %i", async (method, path, status, cause) => {
  const { owner } = await servingMadrid();
  expect((await owner.send(method, path)).body).toMatchObject({ status, detail: expect.stringContaining(cause) });
});

it("reads history: a past sheet, its boxes, pages, replay, recap and a seal", async () => {
  const { owner } = await servingMadrid();
  await owner.command(onIrena(hit(3, "bashing", { source: "fall" })));
  await owner.command(onIrena({ type: "CorrectEntry", entry: 2, with: hit(1, "bashing") }));
  const { seal } = (await owner.command({ type: "EndSession" })).body;

  expect((await owner.get(`${AT}/characters/IRENA?at=irena%232`)).body.track.bashing).toBe(3);
  expect((await owner.get(`${AT}/characters?at=session:1`)).body.map(({ track }) => track.bashing)).toEqual([1, 0]);
  expect((await owner.get(`${AT}/characters/irena/boxes`)).body).toMatchObject([{ entry: 3, actor: "owner" }]);
  const page = (await owner.get(`${AT}/audit?character=irena&limit=2`)).body;
  expect(page.rows.map(({ revertedBy }) => revertedBy)).toEqual([null, 3]);
  expect((await owner.get(`${AT}/audit?character=irena&cursor=${page.next}`)).body).toMatchObject({
    rows: [{ entry: 3 }],
    next: null,
  });
  expect((await owner.get(`${AT}/replay?session=1`)).body.rows.map(({ before }) => before.track.bashing)).toEqual([
    0, 3,
  ]);
  expect((await owner.get(`${AT}/recap`)).text).toContain(seal);
  expect((await owner.post(`${AT}/verify`, { seal })).body).toMatchObject({ ok: true, sealed: { session: 1 } });
  expect((await owner.post(`${AT}/verify`, { seal: "0".repeat(64) })).body.ok).toBe(false);
});
