import { describe, expect, it } from "vitest";
import { ROUTES } from "../../api/http/routes/index.ts";
import { COMMAND_TYPES } from "../../domain/commands.ts";
import { sha256 } from "../../store/hash.ts";
import * as say from "../domain/vocabulary.ts";
import { AT, OWNER_TOKEN, servingMadrid } from "../support/http.ts";
import { on, play } from "../support/ledger.ts";
import { receiver } from "../support/receiver.ts";

const { hit } = say;

const table = async () => {
  const server = await servingMadrid();
  const { ledger } = server;
  await play(
    ledger,
    { type: "RegisterCharacter", name: "Tomás" },
    { type: "CreateChronicle", chronicle: "lisbon", name: "Lisbon" },
  );
  const issue = async (name, role, more = {}, chronicle = "madrid") =>
    (await ledger.issueToken(chronicle, { name, role, ...more })).token;
  const tokens = {
    owner: OWNER_TOKEN,
    storyteller: await issue("Sara", "storyteller"),
    player: await issue("Ana", "player", { characters: ["irena"] }),
    viewer: await issue("Overlay", "viewer"),
    stranger: await issue("Luís", "storyteller", {}, "lisbon"),
    revoked: await issue("Gone", "storyteller"),
    nobody: null,
  };
  await ledger.revokeToken("madrid", "Gone");
  return { ...server, tokens, issue };
};

const ANYONE = ["owner", "storyteller", "player", "viewer", "stranger", "revoked", "nobody"];
const SIGNED_IN = ANYONE.slice(0, 5);
const READERS = ANYONE.slice(0, 4);
const RUNNERS = ANYONE.slice(0, 2);

/** Who gets an answer from each operation. A route that is missing here fails the test. */
const ALLOWED = [
  [/^(healthz|readyz|metrics|openApi|importTemplate|wayIn|forgetInvitations)$/, ANYONE],
  [/^(me|keepInvitation|chronicles)$/, SIGNED_IN],
  [
    /^(chronicle|sessions|fights|scene|table|sheet|boxes|audit|levels|replay|recap|feed|dicePool|exchange|stats-\w+|export-\w+)$/,
    READERS,
  ],
  [/^(diff|proof|opponents)$/, READERS],
  [/^(whatIf|refusals|script)$/, RUNNERS],
  [/^(erase|losses|lostEntries|restoreLost|acceptLosses|restore|failedBackups)$/, ["owner"]],
  [/^(archive|safety)$/, RUNNERS],
  [/^(phones|letPhonesIn)$/, ["owner"]],
  [/^discord\w*$/, RUNNERS],
  [/^(webhooks|addWebhook|resumeWebhook|removeWebhook)$/, ["owner"]],
  [/^execute$/, ["owner", "storyteller", "player"]],
  [/^(verify|tokens|issueToken|changeToken|revokeToken|import\w*)$/, RUNNERS],
];

const EMPTY_ARCHIVE = '{"archive":"vitae-ledger","format":1}\n';
const whom = { chronicle: "madrid", character: "irena" };
const BODIES = {
  execute: () => ({ ...whom, ...hit(1, "bashing") }),
  dicePool: () => ({ ...whom, base: 5 }),
  exchange: () => ({ ...whom, damage: "lethal", attack: 1 }),
  resumeWebhook: () => ({}),
  addWebhook: (_role, url) => ({ url }),
  whatIf: () => ({ character: "irena", entry: 1, without: true }),
  letPhonesIn: () => ({ on: false }),
  verify: () => ({}),
  erase: () => ({ entry: "irena#1" }),
  restore: () => `${EMPTY_ARCHIVE}{"count":0,"digest":"${sha256(EMPTY_ARCHIVE)}"}\n`,
  changeToken: () => ({ characters: ["tomas"] }),
  issueToken: (role) => ({ name: `Guest of ${role}`, role: "viewer" }),
};

it("answers every route for those who may use it, and refuses the rest", async () => {
  const { as, tokens, issue, ledger } = await table();
  const { url } = await receiver();
  const spare = await ledger.addWebhook("madrid", { url: `${url}/spare` });
  for (const role of ANYONE) await issue(`spare-${role}`, "player", { characters: ["irena"] });
  for (const role of ANYONE) {
    const { code } = await ledger.issueLinkCode("madrid");
    await ledger.linkChannel({ code, channel: role, channelName: role, user: role, name: role });
  }
  const [found, expected] = [{}, {}];
  for (const route of ROUTES) {
    const [, allowed] = ALLOWED.find(([operations]) => operations.test(route.operation));
    for (const role of ANYONE) {
      const path = route.path
        .replace("{chronicle}", "madrid")
        .replace("{character}", "irena")
        .replace("webhooks/{id}", `webhooks/${spare.id}`)
        .replace(/(channels|seats)\/\{id\}/, `$1/${role}`)
        .replace("{token}", `spare-${role}`);
      const method = route.operation === "feed" ? "HEAD" : route.method.toUpperCase();
      const body =
        BODIES[route.operation]?.(role, url) ??
        (route.takes === "file" ? "character,amount,type\nTomás,1,bashing\n" : undefined);
      const { status } = await as(tokens[role]).send(
        method,
        route.operation === "diff" ? `${path}?from=seq:0` : path,
        body,
      );
      found[`${route.operation} ${role}`] = status;
      expected[`${route.operation} ${role}`] = allowed.includes(role) ? 200 : SIGNED_IN.includes(role) ? 403 : 401;
      // The revoked token soon meets the cap on failed sign-ins, which refuses it no less.
      if (role === "revoked" && status === 429) found[`${route.operation} ${role}`] = 401;
    }
  }
  expect(found).toEqual(expected);
});

const PLAYERS = [
  hit(1, "lethal"),
  say.heal(1),
  say.spend(1),
  say.feed(1),
  say.ignorePain(true),
  say.revert(),
  { type: "TransferBlood", to: "tomas", points: 1 },
  { type: "LoseBlood", points: 1, reason: "a cut" },
  { type: "SetStatus", status: "frenzy", on: true },
  ...["SpendWillpower", "RegainWillpower"].map((type) => ({ type, points: 1 })),
];
const OWNERS = [{ type: "CreateChronicle", name: "Madrid" }, { type: "CloseChronicle" }, { type: "ReopenChronicle" }];
const STORYTELLERS = [
  ...on("irena", say.change({ npc: true }), say.rest(1, "lethal"), say.rule(2, "dismiss"), say.become("torpor")),
  ...on("irena", say.correct(2, hit(1, "bashing")), { type: "MoveHit", to: "tomas" }, { type: "ReinstateEntry" }),
  { type: "RecordTogether", commands: on("irena", hit(1, "lethal"), say.become("dead")) },
  { type: "RegisterCharacter", name: "Another" },
  { type: "SetHouseRules", wakingBloodCost: 0 },
  { type: "SetTurn", turn: 1 },
  { type: "Retcon", character: "irena", entry: 2, without: true },
  ...["StartSession", "EndSession", "StartNight", "UndoLatest", "RedoLatest"].map((type) => ({ type })),
];

it("lets each role send its own commands and no others", async () => {
  const { as, tokens } = await table();
  const all = [...on("irena", ...PLAYERS), ...STORYTELLERS, ...OWNERS];
  expect(all.map(({ type }) => type).sort()).toEqual(COMMAND_TYPES.toSorted());
  const permitted = async (role) => {
    const types = [];
    for (const command of all) if ((await as(tokens[role]).command(command)).status !== 403) types.push(command.type);
    return types;
  };
  expect(await permitted("viewer")).toEqual([]);
  expect(await permitted("stranger")).toEqual([]);
  expect(await permitted("player")).toEqual(PLAYERS.map(({ type }) => type));
  expect(await permitted("storyteller")).toEqual(all.slice(0, -OWNERS.length).map(({ type }) => type));
});

it("holds a player to their own character, their own latest entry and the limit", async () => {
  const { as, tokens, owner } = await table();
  const ana = async (character, command) => (await as(tokens.player).command({ character, ...command })).body;
  expect((await ana("tomas", hit(1, "lethal"))).code).toBe("forbidden");
  expect((await ana("irena", say.spend(3, { override: "please" }))).code).toBe("forbidden");
  expect((await ana("irena", hit(1, "lethal", { id: "import:row:1" }))).detail).toContain("marks an imported row");
  expect((await ana("irena", hit(1, "lethal"))).ok).toBe(true);
  await owner.command({ character: "irena", ...hit(1, "bashing") });
  expect((await ana("irena", say.revert())).code).toBe("forbidden");
  expect((await ana("irena", say.revert(2))).code).toBe("forbidden");
  expect((await owner.get(`${AT}/audit?character=irena`)).body.rows.map(({ actor }) => actor)).toEqual([
    "owner",
    "Ana",
    "owner",
  ]);
});

describe("an NPC", () => {
  const story = async () => {
    const server = await table();
    await play(
      server.ledger,
      ...on("rafael", hit(9, "lethal", { attacker: "Irena" }), say.rule(2, "dismiss"), say.heal(1), hit(1, "bashing")),
      ...on("rafael", { type: "MoveHit", to: "irena" }),
      ...on(
        "irena",
        hit(1, "lethal", { attacker: "RAFAEL" }),
        say.correct(3, hit(2, "lethal", { attacker: "Rafael" })),
      ),
      ...on("tomas", hit(1, "lethal"), say.change({ npc: true })),
      { type: "StartNight", except: ["rafael"] },
      { type: "EndSession" },
    );
    return server;
  };
  const readings = ROUTES.filter(
    ({ method, path, operation }) =>
      method === "get" &&
      path.includes("{chronicle}") &&
      !/feed|tokens|webhooks|discord|diff|refusals|script|archive|safety/i.test(operation),
  )
    .map(({ path }) => path.replace("{chronicle}", "madrid").replace("{character}", "irena"))
    .concat(
      [
        "characters?at=seq:3&retired",
        "recap?npcs",
        "diff?from=seq:0",
        "audit?text=rafa",
        "stats/summary?by=character",
        "stats/attackers?format=csv",
      ].map((rest) => `${AT}/${rest}`),
    );

  it.each(["player", "viewer"])("is in nothing that a %s reads, even from before they became one", async (role) => {
    const { as, tokens } = await story();
    for (const path of readings) {
      const { status, text } = await as(tokens[role]).get(path);
      expect([path, status, text.match(/rafael|tom[aá]s/i)?.[0]]).toEqual([path, 200, undefined]);
    }
    expect((await as(tokens[role]).get(`${AT}/audit?text=rafa`)).body.rows).toEqual([]);
  });

  it("is not-found to them, exactly as a name that nobody has", async () => {
    const { as, tokens } = await story();
    const player = as(tokens.player);
    const asks = [
      (name) => player.get(`${AT}/characters/${name}`),
      (name) => player.get(`${AT}/characters/${name}?at=seq:3`),
      (name) => player.get(`${AT}/characters?at=${name}%231`),
      (name) => player.get(`${AT}/stats/summary?character=${name}`),
      (name) => player.post("/v1/aids/dice-pool", { chronicle: "madrid", character: name, base: 1 }),
      (name) => player.command({ character: name, ...hit(1, "lethal") }),
    ];
    for (const ask of asks) {
      const [hidden, absent] = [await ask("rafael"), await ask("rafaek")];
      expect(hidden.status).toBe(404);
      expect(hidden.text).toBe(absent.text.replace("rafaek", "rafael"));
    }
  });

  it("is shown to a viewer whom the Storyteller trusts with NPCs", async () => {
    const { as, issue } = await story();
    const dashboard = as(await issue("Dashboard", "viewer", { npcs: true }));
    expect((await dashboard.get(`${AT}/stats/attackers`)).text).toContain('"attackerCharacter":"rafael"');
    expect((await dashboard.get(`${AT}/characters/rafael`)).status).toBe(200);
  });
});

it("caps failed sign-ins from an address, and then admits only the ledger's own tokens from it", async () => {
  const { as, tokens, owner } = await table();
  await owner.get("/v1/me");
  const guesses = await Promise.all(Array.from({ length: 30 }, (_, nth) => as(`guess-${nth}`).get("/v1/me")));
  expect(guesses.filter(({ status }) => status === 401)).toHaveLength(20);
  expect(guesses.filter(({ status, headers }) => status === 429 && headers.has("retry-after"))).toHaveLength(10);
  expect((await as(tokens.viewer).get("/v1/me")).status).toBe(200);
  expect((await owner.get("/v1/me")).status).toBe(429);
});
