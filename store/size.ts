import type { Batch } from "./log.ts";

/** The most that a new entry may take, in every store. It is EventStoreDB's default, so a campaign can always move there. */
export const LARGEST_ENTRY = 1024 * 1024;

/** What EventStoreDB's metadata adds to an envelope, besides the texts themselves. */
const [FOR_HASH, FOR_TEXTS] = [',"hash":""'.length + 64, ',"texts":'.length];

/** The bytes of an entry as EventStoreDB counts them. */
export const sizeOf = (batch: Batch): number =>
  batch.reduce((sum, { type, data, envelope, texts }) => {
    const text = data + envelope + (texts === undefined ? "" : JSON.stringify(texts));
    return (
      sum + new TextEncoder().encode(text).length + 2 * type.length + FOR_HASH + (texts === undefined ? 0 : FOR_TEXTS)
    );
  }, 0);

/** Nearly every entry is too short to be worth encoding: no unit of a string takes more than three bytes. */
export const fitsIn = (bytes: number, batch: Batch): boolean => {
  let units = 0;
  for (const { type, data, envelope, texts = "" } of batch)
    units += type.length + data.length + envelope.length + texts.length + FOR_HASH;
  return 3 * units <= bytes || sizeOf(batch) <= bytes;
};
