import { folder, report, task } from "../kit.js";

export default () => {
  const { one, group } = task("group", folder());
  report("A group of 20 hits", [group, one], " ms", { atMost: 5, against: "one hit" });
};
