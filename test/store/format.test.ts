import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { chain, gather, NO_HEAD } from "../../store/entry.ts";
import { canonical } from "../../store/hash.ts";
import { characterStream, ownerOf } from "../../store/streams.ts";
import { upcast } from "../../store/upcast.ts";
import { batch, stamp } from "../support/batches.ts";

describe("canonical JSON", () => {
  it("orders keys by UTF-16 code unit, at every depth", () => {
    expect(canonical({ "\ufb33": 1, "😀": 2, b: [{ z: null, 10: 1, 9: 2 }], B: true, gone: undefined })).toBe(
      '{"B":true,"b":[{"10":1,"9":2,"z":null}],"😀":2,"\ufb33":1}',
    );
  });

  it("writes numbers and escapes as RFC 8785 asks", () => {
    expect(canonical([1e21, -0, 0.5, "\u000f\n/€\u007f"])).toBe('[1e+21,0,0.5,"\\u000f\\n/€\u007f"]');
  });
});

describe("the chain", () => {
  it("hashes the canonical form of the stream, revision, type, data, envelope and previous hash", () => {
    const events = chain('vitae/"ñ', NO_HEAD, stamp(), [{ type: "A", z: 1, a: "é" }, { type: "B" }]);
    events.forEach(({ stream, revision, type, data, envelope, hash }, n) => {
      const previous = events[n - 1]?.hash ?? null;
      const covered = { stream, revision, type, data: JSON.parse(data), envelope: JSON.parse(envelope), previous };
      expect(hash).toBe(createHash("sha256").update(canonical(covered)).digest("hex"));
    });
  });

  it("covers a salted digest in place of each secret, and stores a repeated one once", () => {
    const secret = (message, conceal) => ({ ...message, text: conceal("text", message.text) });
    const said = { type: "Said", text: '555-0199 $& {"#":"x"}' };
    const write = () =>
      chain("vitae/a", NO_HEAD, { ...stamp(), command: said }, [said], { ofEvent: secret, ofCommand: secret })[0];
    const event = write();
    expect(event.data + event.envelope).not.toMatch(/555-0199|owner|command-1|"digest"/);
    const slots = JSON.parse(event.texts);
    expect(slots.map(([, value]) => value)).toEqual([said.text, "owner", "command-1", "digest"]);
    expect(JSON.parse(event.data).text).toEqual({
      "#": createHash("sha256").update(canonical(slots[0])).digest("hex"),
    });
    expect(write().data).not.toBe(event.data);
    expect(gather([event])).toMatchObject([{ stamp: { ...stamp(), command: said }, events: [said] }]);
  });

  it("gives each decision new event ids", () => {
    expect(batch("vitae/a", 0, "x")[0].id).not.toBe(batch("vitae/a", 0, "x")[0].id);
  });

  it("never hands out half an entry", () => {
    const [a, b] = batch("vitae/a", 0, "a", "b");
    expect(gather([a])).toEqual([]);
    expect(() => gather([b])).toThrow("lacks the start");
    expect(() => gather([a, ...batch("vitae/z", 0, "z")])).toThrow("lacks the end");
  });
});

it("names streams so that they cannot collide", () => {
  expect(characterStream("a-b", "c")).not.toBe(characterStream("a", "b-c"));
  expect(ownerOf(characterStream("a-b", "c"))).toEqual({ chronicle: "a-b", character: "c" });
});

describe("upcasting", () => {
  const [stored] = batch("vitae/a", 0, "old");

  it("takes an event through every later format, in order", () => {
    const steps = {
      1: (event) => ({ ...event, data: { words: event.data.text } }),
      2: (event) => ({ ...event, type: "Said", data: { words: [event.data.words] } }),
    };
    const oldest = { ...stored, envelope: stored.envelope.replace('"schema":3', '"schema":1') };
    expect(upcast(oldest, { schema: 3, steps })).toMatchObject({ type: "Said", data: { words: ["old"] } });
  });

  it.each([
    [{ envelope: stored.envelope.replace('"schema":3', '"schema":4') }, "is of format 4"],
    [{ envelope: stored.envelope.replace('"schema":3', '"schema":0') }, "is of the unknown format 0"],
    [{ envelope: '{"schema":1}', texts: undefined }, "has an envelope that does not decode"],
    [{ texts: stored.texts.replace("owner", "Marta") }, "has texts that do not match"],
    [{ texts: stored.texts.replace("[", '[["salt","more"],') }, "has texts that do not match"],
    [{ data: "{" }, "has data that is not JSON"],
  ])("names an event that it cannot read", (damage, words) => {
    expect(() => upcast({ ...stored, ...damage })).toThrow(`event 0 of vitae/a (Noted) ${words}`);
  });
});
