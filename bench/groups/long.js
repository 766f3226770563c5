import { compare, copyOf, filled, folder, report, task } from "../kit.js";

export default async () => {
  const { long, short } = await compare({
    long: () => task("longStreams", copyOf(filled(50_000, 10)), 10),
    short: () => task("commands", folder(), "ledger", 1),
  });
  report("Streams of 5,000 events", [long, short], "/s", { atLeast: 0.9, against: "short streams" });
};
