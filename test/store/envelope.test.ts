import fc from "fast-check";
import { expect, it } from "vitest";
import { envelopeText, SCHEMA } from "../../store/envelope.ts";
import { canonical } from "../../store/hash.ts";

const text = fc.string({ unit: "binary" });
const always = {
  ...{
    entry: fc.nat(),
    session: fc.option(fc.nat()),
    late: fc.boolean(),
    command: fc.dictionary(text, fc.jsonValue()),
  },
  ...{ commandId: text, commandDigest: text, actor: text, occurredAt: text, recordedAt: text },
};
const stamps = fc.record(
  { ...always, action: fc.nat(), step: fc.nat(), clock: text },
  { requiredKeys: Object.keys(always) },
);

it("writes an envelope as canonical JSON", () => {
  const property = fc.property(stamps, fc.nat(1), (stamp, index) => {
    const command = index === 0 ? stamp.command : undefined;
    expect(envelopeText(stamp, index, 2)).toBe(canonical({ ...stamp, command, schema: SCHEMA, index, count: 2 }));
  });
  fc.assert(property, { seed: 20 });
});
