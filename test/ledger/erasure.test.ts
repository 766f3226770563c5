import { copyFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { verifyProof } from "../../api/index.ts";
import { feed, heal, hit, revert } from "../domain/vocabulary.ts";
import { commandLine } from "../support/cli.ts";
import { on, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { forgedCopy } from "./forgery.ts";
import { filesOf } from "./formats.ts";
import { logOf } from "./reading.ts";
import { irena, madrid, madridOn, register, send } from "./setting.ts";

const PHONE = "555-0199";
const SLIP = irena({ ...hit(2, "lethal"), source: "knife", note: `call ${PHONE}`, meta: { phone: PHONE }, id: "slip" });
const confirm = true;

const filesHolding = (folder, text) =>
  readdirSync(folder, { recursive: true }).filter(
    (name) => statSync(join(folder, name)).isFile() && readFileSync(join(folder, name)).includes(text),
  );

const everythingIn = async (ledger) => {
  let proof = "";
  for await (const piece of await ledger.proof("madrid")) proof += piece;
  const read = [ledger.replay("madrid", { chronicleEntries: true }), ledger.refusals("madrid"), ledger.table("madrid")];
  return proof + JSON.stringify(await Promise.all(read));
};

const numbersOf = async (ledger) =>
  (await ledger.audit("madrid")).rows.map(({ seq, hash, after }) => [seq, hash, after]);

/** The slip is irena#2. It is corrected, moved to Pilar, undone and redone. Rafael has a knife wound of his own. */
const COPIES = [
  register("Pilar"),
  SLIP,
  irena({ type: "CorrectEntry", entry: 2, with: hit(1, "lethal"), keep: true }),
  irena({ type: "MoveHit", to: "pilar" }),
  { type: "UndoLatest" },
  { type: "RedoLatest" },
  { character: "rafael", ...hit(1, "lethal"), source: "knife" },
];

describe.each(stores)("on $name", (store) => {
  it("erases an entry's text and its copies from every answer, and keeps each number and seal", async () => {
    const { ledger, another, restart } = await madridOn(store, ...COPIES);
    const { seal } = await play(ledger, { type: "EndSession" });
    await send(ledger, irena({ ...heal(9), note: PHONE }));
    const other = await another();
    expect(await everythingIn(other)).toContain(PHONE);
    const numbers = await numbersOf(ledger);

    const preview = await ledger.erase("madrid", { entry: "Irena#2" });
    expect(preview).toMatchObject({ erased: false, texts: ["knife", `{"phone":"${PHONE}"}`, `call ${PHONE}`] });
    expect(preview.entries).toEqual(expect.arrayContaining(["irena#2", "irena#3", "pilar#2", "pilar#4"]));
    expect(await everythingIn(ledger)).toContain(PHONE);
    const done = await ledger.erase("madrid", { entry: "irena#2", confirm });
    expect(done).toMatchObject({ erased: true, texts: [], count: preview.count, attested: 0 });
    expect(done.outOfReach.join().includes("scavenge")).toBe(store.name.includes("EventStoreDB"));

    expect(await everythingIn(other)).not.toContain(PHONE);
    expect(await everythingIn(ledger)).not.toContain(PHONE);
    const again = await restart();
    expect(await numbersOf(again)).toEqual(numbers);
    const { rows, chronicleEntries } = await again.audit("madrid", { chronicleEntries: true });
    expect(rows.find(({ id }) => id === "slip")).toMatchObject({ note: done.standIn });
    expect(rows.at(-1).events).toMatchObject([{ source: "knife" }]);
    expect(chronicleEntries.at(-1)).toMatchObject({
      actor: "owner",
      events: [{ type: "TextErased", character: "irena", entry: 2, standIn: done.standIn }],
    });
    expect(await again.verify({ seal, redecide: true })).toMatchObject({ ok: true, unfinished: [], attested: 0 });
    expect(await verifyProof(await again.proof("madrid"), { seal })).toMatchObject({ ok: true });
    expect((await play(again, SLIP)).notices).toMatchObject([{ code: "repeated" }]);
    expect(await again.erase("madrid", { entry: "irena#2", confirm })).toMatchObject({ erased: false, count: 0 });

    await play(again, { type: "UndoLatest" }, { type: "UndoLatest" });
    const folder = scratch();
    await again.backup(join(folder, "archive"));
    expect(filesHolding(folder, PHONE)).toEqual([]);
  });

  it.each([1, 2])("erases from format %i, whose events then rest on the erasure's entry", async (format) => {
    const ledger = await open((await store.create()).options());
    await ledger.restore(filesOf(format).fixture("archive.jsonl"));
    const numbers = await numbersOf(ledger);
    const { character, entry, note, actor } = (await ledger.audit("madrid")).rows.find(({ note }) => note);
    const first = await ledger.erase("madrid", { entry: `${character}#${entry}`, confirm });
    const { attested } = await ledger.erase("madrid", { actor, confirm });
    expect(first.attested).toBeGreaterThan(0);
    expect(await everythingIn(ledger)).not.toContain(note);
    expect((await ledger.audit("madrid", { actor })).rows).toEqual([]);
    expect(await numbersOf(ledger)).toEqual(numbers);

    const file = join(scratch(), "archive");
    await ledger.backup(file);
    const copy = await open();
    await copy.restore(file);
    const { seal } = (await ledger.sessions("madrid")).findLast(({ seal }) => seal);
    for (const each of [ledger, copy])
      expect(await each.verify({ seal })).toMatchObject({ ok: true, attested, unfinished: [] });
  });
});

it("leaves none of the bytes in the data folder, while it is open and with entries lost", async () => {
  const { ledger, options, restart } = await madrid(...COPIES, { type: "EndSession" });
  const events = join(options.data, "events.db");
  const earlier = join(scratch(), "events.db");
  await ledger.close();
  copyFileSync(events, earlier);
  const second = await restart();
  await play(second, { character: "pilar", type: "MoveHit", to: "irena" });
  await second.close();
  copyFileSync(earlier, events);
  const third = await restart();
  await send(third, irena({ ...heal(9), note: PHONE }));
  const [loss] = await third.losses();
  await third.refusals("madrid");
  expect(filesHolding(options.data, PHONE).sort().join()).toMatch(
    /backups.*events\.db.*lost-.*refusals\.db.*views\.db/,
  );

  await third.erase("madrid", { entry: "pilar#4", confirm });
  await third.erase("madrid", { entry: "irena#2", confirm });
  expect(filesHolding(options.data, PHONE)).toEqual([]);
  expect(await third.losses()).toEqual([loss]);
  expect(await third.restoreLost()).toMatchObject({ refused: [] });
  expect(await third.sheet("madrid", "irena")).toMatchObject({ track: { lethal: 1 } });
  expect(filesHolding(options.data, PHONE)).toEqual([]);
  const backups = readdirSync(join(options.data, "backups"));
  expect(backups).toHaveLength(1);
  const restored = await open();
  await restored.restore(join(options.data, "backups", backups[0]));
  expect(await restored.verify()).toMatchObject({ ok: true, seals: 1 });
});

it("takes the text out of a mend that only a backup still has, and keeps that mend", async () => {
  const { ledger, options, restart } = await madrid(register("Pilar"), SLIP);
  const [events, earlier] = [join(options.data, "events.db"), join(scratch(), "events.db")];
  await ledger.close();
  copyFileSync(events, earlier);
  const second = await restart();
  await play(second, irena({ type: "MoveHit", to: "pilar" }), { type: "EndSession" });
  await second.close();
  copyFileSync(earlier, events);

  await (await restart()).erase("madrid", { entry: "irena#2", confirm });
  expect(filesHolding(options.data, PHONE)).toEqual([]);
  const restored = await open();
  await restored.restore(join(options.data, "backups", readdirSync(join(options.data, "backups")).at(-1)));
  expect(await restored.sheet("madrid", "pilar")).toMatchObject({ track: { lethal: 2 } });
});

it("removes a backup that was left half-written, and leaves another chronicle's alone", async () => {
  const { ledger, options } = await madrid(SLIP, { type: "EndSession" });
  await play(ledger, { type: "CreateChronicle", chronicle: "madrid-2", name: "Other" });
  for (const type of ["StartSession", "EndSession"]) await play(ledger, { type, chronicle: "madrid-2", note: "knife" });
  await ledger.failedBackups(true);
  const folder = join(options.data, "backups");
  const [other, own] = readdirSync(folder).sort();
  copyFileSync(join(folder, own), join(folder, `${own}.0a1b2c3d.partial`));
  await ledger.erase("madrid", { entry: "irena#2", confirm });
  expect([filesHolding(folder, PHONE), filesHolding(folder, "knife")]).toEqual([[], [other]]);
});

it("erases a person's name from the channels that they linked and unlinked", async () => {
  const { ledger, options } = await madrid();
  const { code } = await ledger.issueLinkCode("madrid");
  await ledger.linkChannel({ code, channel: "10", channelName: "table", user: "100000000000000042", name: "Zoraida" });
  await ledger
    .as({ name: "Zoraida (Discord)", role: "storyteller", chronicle: "madrid" })
    .unlinkChannel("madrid", "10");
  await ledger.erase("madrid", { actor: "Zoraida", confirm });
  expect(filesHolding(options.data, "Zoraida")).toEqual([]);
  expect(await ledger.verify()).toMatchObject({ ok: true });
});

it("never brings the text back with a copy, and a later copy brings its erasure", async () => {
  const { ledger, options } = await madrid(SLIP);
  const [before, after, data] = [join(scratch(), "before"), join(scratch(), "after"), scratch()];
  await ledger.backup(before);
  const elsewhere = await open({ data });
  await elsewhere.restore(before);
  await ledger.erase("madrid", { entry: "irena#2", confirm });
  await ledger.backup(after);
  await ledger.restore(before);
  await elsewhere.restore(after);
  for (const folder of [options.data, data]) expect(filesHolding(folder, PHONE)).toEqual([]);
  expect(await elsewhere.verify()).toMatchObject({ ok: true, unfinished: [] });
});

it("erases again when an older log is put back and its lost entries are restored", async () => {
  const { ledger, options, restart } = await madrid(SLIP);
  const [events, earlier] = [join(options.data, "events.db"), join(scratch(), "events.db")];
  await ledger.close();
  copyFileSync(events, earlier);
  const second = await restart();
  await second.erase("madrid", { entry: "irena#2", confirm });
  await second.close();
  copyFileSync(earlier, events);
  expect(await (await restart()).restoreLost()).toMatchObject({ asTheyWere: 1 });
  expect(filesHolding(options.data, PHONE)).toEqual([]);
});

it("erases a status wherever the sheet repeats it, and no word that a rule reads", async () => {
  const status = (status, on) => ({ type: "SetStatus", status, on });
  const { ledger } = await madrid(
    ...on("irena", status(`Owes ${PHONE}`, true), status(`owes ${PHONE}`, false), revert(), status("staked", true)),
  );
  const { standIn } = await ledger.erase("madrid", { entry: "irena#2", confirm });
  expect(await ledger.erase("madrid", { entry: "irena#5", confirm })).toMatchObject({ erased: false });
  expect((await play(ledger, irena(feed(1)))).sheet).toMatchObject({ statuses: [standIn, "staked"], canAct: false });
  expect(await everythingIn(ledger)).not.toContain(PHONE);
});

it("erases a session's title", async () => {
  const { ledger } = await madrid({ type: "StartSession", title: PHONE });
  const { standIn } = await ledger.erase("madrid", { entry: "action:3", confirm });
  expect(await ledger.sessions("madrid")).toMatchObject([{ title: null }, { title: standIn }]);
});

it("gives a person a pseudonym, and erases their Discord id", async () => {
  const { ledger, options } = await madrid();
  const user = "100000000000000042";
  const { token } = await ledger.issueToken("madrid", { name: "Zoraida", role: "player", characters: ["irena"] });
  for (const name of ["Zoraida", "Zori"]) await ledger.giveSeat("madrid", { user, name, role: "viewer" });
  await play(ledger.as({ name: "Zori (Discord)", role: "storyteller", chronicle: "madrid" }), irena(hit(1, "bashing")));
  await play(ledger.as(await ledger.callerOf(token)), irena(hit(1, "lethal")));
  const { standIn, count } = await ledger.erase("madrid", { actor: "zoraida", confirm });
  expect(count).toBe(2);
  for (const text of ["Zoraida", "zoraida", "Zori", user]) expect(filesHolding(options.data, text)).toEqual([]);
  await play(ledger.as(await ledger.callerOf(token)), irena(revert()));
  expect((await ledger.audit("madrid", { character: "irena" })).rows.map(({ actor }) => actor)).toEqual([
    "owner",
    standIn,
    standIn,
    standIn,
  ]);
  expect(await ledger.verify()).toMatchObject({ ok: true });
});

it("is finished by the next call when it stops half-way, and verify says so meanwhile", async () => {
  const { ledger, options } = await madrid(SLIP);
  const log = logOf(ledger);
  const { erase } = log;
  log.erase = () => Promise.reject(new Error("stopped"));
  await expect(ledger.erase("madrid", { entry: "irena#2", confirm })).rejects.toThrow("stopped");
  expect((await ledger.verify()).unfinished).toMatchObject([{ detail: expect.stringContaining("vitae erase") }]);
  log.erase = erase;
  await ledger.erase("madrid", { entry: "irena#2", confirm });
  expect(filesHolding(options.data, PHONE)).toEqual([]);
  expect(
    (await ledger.audit("madrid", { chronicleEntries: true })).chronicleEntries.filter(({ type }) => type === "Erase"),
  ).toHaveLength(1);
});

it("fails verify where a text is gone and no erasure says so", async () => {
  const { ledger, options } = await madrid(SLIP);
  await ledger.close();
  const data = forgedCopy(join(options.data, "events.db"), (db) =>
    db.exec(`UPDATE events SET texts = json_set(texts, '$[0]', json_object('digest', data ->> '$.source."#"', 'erased', 'erased-1'))
      WHERE type = 'DamageApplied'`),
  );
  expect((await (await open({ data })).verify()).fault).toMatchObject({
    entry: 2,
    detail: expect.stringContaining("no erasure"),
  });
});

it("is the owner's alone, and refuses what names nothing", async () => {
  const { ledger } = await madrid(SLIP);
  const storyteller = ledger.as({ name: "Sara", role: "storyteller", chronicle: "madrid" });
  await expect(storyteller.erase("madrid", { entry: "irena#2" })).rejects.toMatchObject({ code: "forbidden" });
  for (const [request, code] of [
    [{}, "invalid"],
    [{ entry: "irena#2", actor: "Ana" }, "invalid"],
    [{ entry: "irena" }, "invalid"],
    [{ entry: "irena#3" }, "not-found"],
    [{ entry: "nobody#1" }, "not-found"],
  ])
    await expect(ledger.erase("madrid", { ...request, confirm })).rejects.toMatchObject({ code });
});

it("previews on the command line, and erases with --yes beside a ledger that is open", async () => {
  const { ledger, options } = await madrid(SLIP);
  const vitae = commandLine({ VITAE_DATA: options.data });
  expect(await vitae.does("erase irena#2")).toMatch(/1 entry: irena#2.*555-0199.*Add --yes/s);
  expect(await vitae.does("erase irena#2 --yes")).toMatch(/^Erased.*Out of reach/s);
  expect(filesHolding(options.data, PHONE)).toEqual([]);
  expect((await ledger.audit("madrid", { id: "slip" })).rows).toMatchObject([{ note: "erased-3" }]);
});
