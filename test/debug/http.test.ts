import { expect, it, vi } from "vitest";
import { heal, hit } from "../domain/vocabulary.ts";
import { move } from "../ledger/acting.ts";
import { AT, servingMadrid } from "../support/http.ts";
import { play } from "../support/ledger.ts";
import { irena, rafael } from "./table.ts";

const afterAFight = async () => {
  const server = await servingMadrid();
  await play(
    server.ledger,
    irena(hit(2, "lethal", { attacker: "Rafael", meta: { by: "rafael" } })),
    rafael(hit(1, "lethal")),
    move("rafael", "irena"),
    irena({ type: "TransferBlood", to: "rafael", points: 1, harm: 1 }),
  );
  const holder = async (request) => server.as((await server.ledger.issueToken("madrid", request)).token);
  return { ...server, holder };
};

it("answers as the library does", async () => {
  const { owner, ledger } = await afterAFight();
  await owner.command(rafael(heal(1)));
  const question = { character: "irena", entry: 2, without: true };
  expect((await owner.post(`${AT}/what-if`, question)).body).toEqual(await ledger.whatIf("madrid", question));
  expect((await owner.get(`${AT}/diff?from=irena%231`)).body).toEqual(await ledger.diff("madrid", { from: "irena#1" }));
  expect((await owner.get(`${AT}/refusals`)).body).toMatchObject([{ character: "rafael", code: "nothing-to-heal" }]);
  expect((await owner.post(`${AT}/verify`, { redecide: true })).body).toMatchObject({
    ok: true,
    redecided: { commands: 8 },
  });
  const { opening, steps } = (await owner.get(`${AT}/script?session=1`)).body;
  const lines = (await owner.get(`${AT}/script?format=jsonl`)).text.trimEnd().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toEqual([...opening, ...steps.map(({ command }) => command)]);
  expect(lines.join()).not.toContain("chronicle");
  expect((await owner.get(`${AT}/script?format=vitest&lang=es`)).text).toContain("juega la sesión 1");
});

it.each([
  { name: "Ana", role: "player", characters: ["irena"] },
  { name: "Overlay", role: "viewer" },
])("tells a $role nothing of an NPC", async (request) => {
  const reader = await (await afterAFight()).holder(request);
  const diff = await reader.get(`${AT}/diff?from=seq:0`);
  expect(diff.body).toMatchObject([{ character: "irena", count: 4 }]);
  expect(diff.text).not.toMatch(/rafael/i);
  expect((await reader.get(`${AT}/audit?action=rafael%232`)).body.rows).toEqual([]);
  for (const query of ["from=NAME%231", "from=seq:0&to=NAME%231", "from=seq:0&character=NAME"]) {
    const [hidden, unknown] = await Promise.all(
      ["rafael", "xxxxxx"].map((name) => reader.get(`${AT}/diff?${query.replace("NAME", name)}`)),
    );
    expect([hidden.status, hidden.text]).toEqual([404, unknown.text.replaceAll("xxxxxx", "rafael")]);
  }
  const others = [
    reader.post(`${AT}/what-if`, { character: "irena", entry: 2, without: true }),
    reader.post(`${AT}/verify`, { redecide: true }),
    ...["refusals", "script", "script?format=vitest"].map((path) => reader.get(`${AT}/${path}`)),
  ];
  expect((await Promise.all(others)).map(({ status }) => status)).toEqual([403, 403, 403, 403, 403]);
});

it("logs who sent which command, and the code that it was refused with", async () => {
  const { holder, logged } = await afterAFight();
  const ana = await holder({ name: "Ana", role: "player", characters: ["irena"] });
  const { body } = await ana.command(irena(heal(2)), { "idempotency-key": "tap-7" });
  expect(body.figures).toEqual({ points: 2, spent: 0, limit: 1 });
  await vi.waitFor(() =>
    expect(logged.at(-1)).toMatchObject({ status: 422, code: "turn-limit", actor: "Ana", commandId: "tap-7" }),
  );
});
