import { compare, filled, node, report, ROUNDS, VITAE } from "../kit.js";

export default async () => {
  const ms = (...args) => 1000 * node(...args).seconds;
  const hitAndUndo = (data) => () => {
    const taken = ms(VITAE, "hit", "c0", "1", "lethal", "--data", data);
    node(VITAE, "undo", "--data", data);
    return taken;
  };
  const contenders = {
    idle: () => ms("-e", "0"),
    short: hitAndUndo(filled(10, 1)),
    long: hitAndUndo(filled(20_000, 1)),
  };
  const { idle, short, long } = await compare(contenders, 7 * ROUNDS);
  report("A cold `vitae hit`", [short, idle], " ms", { atMost: 3.5, against: "`node -e 0`" });
  report("The same on a stream of 20,000", [long, idle], " ms", { atMost: 3.5, against: "`node -e 0`" });
};
