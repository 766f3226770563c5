import { expect, it } from "vitest";
import { feedingBySource } from "../../web/dashboard/feeding.ts";
import { feed, spend, spread } from "../domain/vocabulary.ts";
import { MADRID, on, open, play } from "../support/ledger.ts";

it("counts each night once for a source that was both typed and drunk from", async () => {
  const ledger = await open({ memory: true });
  const typed = (source) => ({ character: "irena", ...feed(1), source });
  const drunk = { type: "TransferBlood", character: "elena", to: "irena", points: 1 };
  const night = { type: "StartNight" };
  const chart = () => feedingBySource((grouping) => ledger.stats("madrid", "feeding", grouping));
  await play(ledger, ...MADRID, { type: "RegisterCharacter", name: "Elena", kind: "mortal" });
  await play(ledger, ...on("irena", spend(7, spread)), typed("elena"), typed("rats"), night, typed("Elena"));
  expect(await chart()).toMatchObject([{ source: "elena", nights: 2 }, { nights: 1 }]);
  await play(ledger, drunk, night, drunk);
  expect(await chart()).toMatchObject([
    { feedings: 4, nights: 3, points: 4 },
    { source: "rats", feedings: 1, nights: 1, points: 1 },
  ]);
});
