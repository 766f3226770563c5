import { text } from "./text.ts";

export const debug = {
  memoryAlone: text(
    "A ledger in memory has no data, esdb or namespace. Leave them out, or leave out memory.",
    "Un libro en memoria no lleva data, esdb ni namespace. Omítelos, u omite memory.",
  ),
};
