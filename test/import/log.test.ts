import { describe, expect, it } from "vitest";
import { importFile } from "../../api/index.ts";
import { ImportReport } from "../../ledger/import/report.ts";
import { play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { bring, csv, entered, madrid, problemsOf, saved } from "./files.ts";

const HEADER = "character,action,amount,type";

describe("a log's rows", () => {
  it("records no new row that is marked as an NPC's on a character whom players see", async () => {
    const ledger = await madrid();
    const log = ["character,amount,type,npc", "Quimby,1,lethal,yes"];
    await bring(ledger, csv(...log), { create: true });
    await play(ledger, { type: "ChangeCharacter", character: "quimby", npc: false });
    const refused = await bring(ledger, csv(...log, "Quimby,2,lethal,", "Irena,2,lethal,yes"));
    expect(problemsOf(refused)).toEqual([expect.stringMatching(/^4: "Irena" is no NPC/)]);
    const mended = await bring(ledger, csv(...log, "Quimby,2,lethal,", "Irena,2,lethal,no"));
    expect(mended).toMatchObject({ ok: true, imported: 2, already: 1 });
  });

  it("records each action exactly as its command would be", async () => {
    const [imported, played] = [await madrid(), await madrid()];
    const report = await bring(
      imported,
      csv(
        "personaje;acción;cantidad;tipo;fuente;atacante;motivo;coste;nota",
        "Irena;golpe;3;letal;pistola;Rafael;;;en el muelle",
        "Irena;;2;agravado",
        "Irena;curar;2",
        "Irena;gastar;2;;;;Celeridad",
        "Irena;recuperar;1;agravado;;;descanso",
        "Irena;alimentar;3;;rebaño",
        "Irena;recuperar;1;agravado;;;;0",
      ),
    );
    const commands = [
      { type: "ApplyDamage", levels: 3, damage: "lethal", source: "pistola", attacker: "Rafael", note: "en el muelle" },
      { type: "ApplyDamage", levels: 2, damage: "aggravated" },
      { type: "SpendBloodToHeal", points: 2, spread: true },
      { type: "SpendBlood", points: 2, purpose: "Celeridad", spread: true },
      { type: "GrantRecovery", levels: 1, damage: "aggravated", reason: "descanso" },
      { type: "GainBlood", points: 3, source: "rebaño" },
      { type: "GrantRecovery", levels: 1, damage: "aggravated", reason: "unspecified", blood: 0 },
    ];
    const { sheet } = await play(played, ...commands.map((command) => ({ character: "irena", ...command })));
    const lasting = ({ id, hash, occurredAt, recordedAt, ...row }) => [
      row,
      id.length > 0,
      hash.length,
      occurredAt === recordedAt,
    ];

    expect((await entered(imported)).map(lasting)).toEqual((await entered(played)).map(lasting));
    expect(sheet).toMatchObject({ track: { lethal: 1, aggravated: 0 }, blood: { current: 4 } });
    expect(report.sheets).toEqual([sheet]);
    expect(ImportReport.is(report)).toBe(true);
    expect(await imported.verify()).toMatchObject({ ok: true });
  });

  it("keeps the file's order across characters and commits, shows progress, and lets play go on", async () => {
    const ledger = await madrid();
    const rows = Array.from({ length: 1200 }, (_, n) => `${n % 7 < 5 ? "Irena" : "Íñigo"},feed,1,,${n}`);
    const progress = [];
    await bring(ledger, csv(`${HEADER},note`, ...rows), {}, (step) => progress.push(step));
    expect((await entered(ledger)).map(({ note }) => Number(note))).toEqual([...Array(998).keys()]);
    expect(progress).toContainEqual({ step: "check", done: 1000 });
    expect(progress.at(-1)).toEqual({ step: "write", done: 1200 });
    const { sheet } = await play(ledger, { type: "GainBlood", character: "irena", points: 1 });
    expect(sheet.entry).toBe(860);
  });

  it("skips a row of 0 levels, and says so", async () => {
    expect(await bring(await madrid(), csv(HEADER, "Irena,,0,", "Irena,,1,L", "Nobody,,0,L"))).toMatchObject({
      ok: true,
      rows: 3,
      imported: 1,
      skipped: [{ line: 2, detail: expect.stringContaining("amount is 0") }, { line: 4 }],
    });
  });

  it("leaves what passes the last box as an open case", async () => {
    const { sheets } = await bring(await madrid(), csv(HEADER, "Irena,,6,L", "Irena,,3,L"));
    expect(sheets).toMatchObject([{ condition: "active", openCases: [{ case: 3, levels: 2 }] }]);
  });

  it("reports every bad row with its line and cause, and writes nothing", async () => {
    const ledger = await madrid();
    const bad = {
      "Irena,,-1,L": "goes against the action",
      "Irena,,1.5,L": 'not "1.5"',
      "Irena,,1.000,L": "thousands separator",
      "Irena,,1001,L": "from 0 to 1000",
      "Irena,,,L": "amount is empty",
      "Irena,,1,": "type is empty",
      ",,1,L": "character is empty",
      "???,,1,L": "cannot be a name",
      "#N/A,,1,L": "formula that failed",
      "Irena,,1,fire": '"fire" is not a type of damage',
      "Irena,dance,1,": '"dance" is not an action',
      "Irena,heal,1,A": "Write the action recover",
      "Irena,heal,2,": "Blood can heal 1 level here, not 2",
      "Irena,spend,11,": "the pool holds 10",
      "Irena,recover,1,B": "The track holds 0 bashing",
      [`Irena,feed,1,,${"x".repeat(4001)}`]: "note is longer than 4000",
    };
    const report = await bring(ledger, csv(`${HEADER},note`, "Irena,,1,L", ...Object.keys(bad)), { create: true });
    expect(report).toMatchObject({ ok: false, imported: 0, created: [], sheets: [] });
    expect(report.problems).toEqual(
      Object.values(bad).map((cause, n) => ({ line: n + 3, detail: expect.stringContaining(cause) })),
    );
    expect(await entered(ledger)).toEqual([]);
  });

  it("lists 100,000 problems, and says that there are more", async () => {
    const { problems } = await bring(await madrid(), csv(HEADER) + "Irena,,x,L\n".repeat(100_005));
    expect([problems.length, problems[0].detail]).toEqual([100_001, "There are more problems than the 100000 listed."]);
  });

  it("is checked against the sheets and house rules as they stand", async () => {
    const ledger = await madrid();
    await play(
      ledger,
      { type: "SetHouseRules", aggravatedBloodCost: 11 },
      { type: "SetCondition", character: "inigo", condition: "dead" },
    );
    expect(problemsOf(await bring(ledger, csv(HEADER, "Irena,,1,A", "Irena,recover,1,A", "Íñigo,,1,L")))).toEqual([
      expect.stringMatching(/^3: That takes 11 blood/),
      expect.stringMatching(/^4: Íñigo is dead/),
    ]);
  });

  it("shows the result of a dry run, and writes nothing", async () => {
    const ledger = await madrid();
    const log = csv(`${HEADER},session`, "Irena,,2,L,1", "Lucita,,1,B,2");
    const preview = await bring(ledger, log, { create: true, dryRun: true });
    expect([await entered(ledger), await ledger.sessions("madrid")]).toEqual([[], []]);
    expect(preview).toEqual({ ...(await bring(ledger, log, { create: true })), dryRun: true });
    expect(preview).toMatchObject({ ok: true, imported: 2, created: ["lucita"], sessions: [1, 2] });
  });

  it("answers in the caller's language", async () => {
    const report = await bring(
      await madrid({ data: scratch(), lang: "es" }),
      csv(HEADER, "Irena,,1,x1", "Irena,heal,1"),
    );
    expect(problemsOf(report)).toEqual([
      expect.stringContaining("no es un tipo de daño"),
      expect.stringContaining("No hay daño"),
    ]);
  });
});

describe("unknown characters", () => {
  const LOG = csv(HEADER, "Irna,,1,L", "Lucía de Aragón,,1,L", "LUCIA DE ARAGON,heal,1");

  it("are listed, with the name that may have been meant", async () => {
    const report = await bring(await madrid(), LOG);
    expect(report).toMatchObject({ ok: false, unknownCharacters: ["Irna", "Lucía de Aragón"], needs: ["create"] });
    expect(report.problems).toMatchObject([
      { line: 2, detail: expect.stringMatching(/Did you mean irena\?/) },
      { line: 3 },
      { line: 4 },
    ]);
  });

  it("are registered on request", async () => {
    const ledger = await madrid();
    expect(await bring(ledger, LOG, { create: true, npc: true })).toMatchObject({
      created: ["irna", "lucia-de-aragon"],
    });
    expect(await ledger.sheet("madrid", "lucia de aragon")).toMatchObject({
      name: "Lucía de Aragón",
      npc: true,
      entry: 3,
    });
  });

  it("must fit the chronicle", async () => {
    const rows = Array.from({ length: 4999 }, (_, n) => `Thug ${n},,1,B`);
    expect(problemsOf(await bring(await madrid(), csv(HEADER, ...rows), { create: true }))).toEqual([
      expect.stringMatching(/^5000: A chronicle holds 5000 characters/),
    ]);
  });
});

describe("who may import", () => {
  const as = async (role, chronicle, options = {}) => {
    const caller = { name: "ana", role, chronicle, characters: role === "player" ? ["irena"] : [] };
    return importFile((await madrid()).as(caller), "Madrid", saved(csv(HEADER, "Irena,,1,L")), options);
  };

  it("is the chronicle's Storyteller", async () => {
    expect(await as("storyteller", "madrid")).toMatchObject({ ok: true, imported: 1 });
    for (const [role, chronicle] of [
      ["player", "madrid"],
      ["viewer", "madrid"],
      ["storyteller", "paris"],
    ]) {
      await expect(as(role, chronicle)).rejects.toMatchObject({ code: "forbidden" });
    }
  });

  it("is told of a mistyped option", async () => {
    await expect(as("storyteller", "madrid", { dryrun: true })).rejects.toThrow('"dryrun" is not a field');
  });
});
