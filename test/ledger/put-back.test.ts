import { describe, expect, it } from "vitest";
import { hit } from "../domain/vocabulary.ts";
import { MADRID, play } from "../support/ledger.ts";
import { rewindable } from "./rewindable.ts";
import { irena } from "./setting.ts";

const ANA = { user: "1", name: "Ana" };

describe.each(rewindable)("a log on $name that is put back", ({ create }) => {
  it("gives back no right that was withdrawn, and keeps the rest", async () => {
    const log = await create();
    let ledger = await log.open();
    await play(ledger, ...MADRID);
    const issue = (name, role, more = {}) => ledger.issueToken("madrid", { name, role, ...more });
    const [owner, marta, bo, kept] = [
      await ledger.issueOwnerToken(false),
      await issue("Marta", "storyteller"),
      await issue("Bo", "player", { characters: ["irena", "rafael"] }),
      await issue("Kept", "viewer"),
    ];
    const link = (code, channel) => ledger.linkChannel({ code, channel, channelName: channel, ...ANA });
    for (const channel of ["10", "11"]) await link((await ledger.issueLinkCode("madrid")).code, channel);
    await ledger.giveSeat("madrid", { user: "2", name: "Cy", role: "storyteller" });
    await ledger.giveSeat("madrid", { user: "3", name: "Di", role: "storyteller" });
    const { code } = await ledger.issueLinkCode("madrid");

    ledger = await log.mark();
    await ledger.issueOwnerToken(false);
    await ledger.revokeToken("madrid", "Marta");
    await ledger.changeToken("madrid", "Bo", { characters: ["irena"] });
    await ledger.revokeSeat("madrid", "Cy");
    await ledger.giveSeat("madrid", { user: "3", name: "Di", role: "viewer" });
    await ledger.unlinkChannel("madrid", "11");
    await ledger.issueLinkCode("madrid");

    ledger = await log.putBack();
    const callers = await Promise.all([owner, marta, bo, kept].map(({ token }) => ledger.callerOf(token)));
    expect(callers.map((caller) => caller?.name)).toEqual([undefined, undefined, undefined, "Kept"]);
    expect(await ledger.discordTable("madrid")).toMatchObject({
      channels: [{ channel: "10" }],
      seats: [{ user: "1" }],
    });
    await expect(link(code, "12")).rejects.toMatchObject({ code: "not-found" });
    expect((await ledger.callerOf((await issue("Marta", "viewer")).token)).role).toBe("viewer");
  });

  it("tells a feed and an export that resume from a lost place, and not those from before or after", async () => {
    const log = await create();
    let ledger = await log.open();
    const hits = (count) => play(ledger, ...Array(count).fill(irena(hit(1, "bashing"))));
    const cursorNow = async (cursor?) => (await ledger.export("madrid", "entries", { cursor })).cursor;
    await play(ledger, ...MADRID.slice(0, 2));
    ledger = await log.mark();
    await hits(3);
    expect(await cursorNow()).toBe(5);

    ledger = await log.putBack();
    await hits(2);
    const since = await cursorNow();
    await hits(3);
    await expect(cursorNow(5)).rejects.toMatchObject({ code: "conflict" });
    expect([await cursorNow(2), await cursorNow(since)]).toEqual([since + 3, since + 3]);
    const first = async (after) => {
      for await (const { type, seq } of await ledger.feed("madrid", { after })) return [type, seq];
    };
    expect([await first(5), await first(2), await first(6)]).toEqual([
      ["refresh", 5],
      ["entry", 3],
      ["entry", 7],
    ]);
  });
});
