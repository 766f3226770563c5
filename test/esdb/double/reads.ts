import { caughtUp, checkpoint, confirmation, notFound, recorded, streamOf } from "./messages.ts";

const BACKWARDS = 1;
const SEARCH_WINDOW = 32;

const indexIn = (database, all) => {
  if (all.hasPosition()) return database.indexAt(BigInt(all.getPosition().getCommitPosition()));
  return all.hasEnd() ? database.records.length : 0;
};

/** Forwards, the record at the position is the first; backwards, it is left out. */
const ofAll = (database, options, count) => {
  const index = indexIn(database, options.getAll());
  return options.getReadDirection() === BACKWARDS
    ? database.records.slice(Math.max(0, index - count), index).reverse()
    : database.records.slice(index, index + count);
};

const ofStream = (records, options, count) => {
  const stream = options.getStream();
  const from = stream.hasRevision() ? BigInt(stream.getRevision()) : stream.hasEnd() ? Infinity : 0;
  const found =
    options.getReadDirection() === BACKWARDS
      ? records.filter(({ revision }) => revision <= from).reverse()
      : records.filter(({ revision }) => revision >= from);
  return found.slice(0, count);
};

/** The replies to a read, from a node that holds only the records that pass `isHeld`. */
export const read = (database, options, isHeld) => {
  const count = Number(options.getCount());
  if (options.hasAll()) return ofAll(database, options, count).filter(isHeld).map(recorded);
  const name = streamOf(options.getStream());
  const records = database.stream(name)?.filter(isHeld);
  return records?.length ? ofStream(records, options, count).map(recorded) : [notFound(name)];
};

const matcher = (filter) => {
  if (!filter) return () => true;
  const field = filter.hasStreamIdentifier() ? "stream" : "type";
  const expression = filter.getStreamIdentifier() ?? filter.getEventType();
  if (expression.getRegex()) return (record) => new RegExp(expression.getRegex()).test(record[field]);
  return (record) => expression.getPrefixList().some((prefix) => record[field].startsWith(prefix));
};

/** A subscription to `$all`: confirmation, the history after its position, caught up, and then live events. */
export const subscribe = (database, options, call) => {
  const all = options.getAll();
  const filter = options.getFilter();
  const matches = matcher(filter);
  const interval = filter && (filter.getMax() || SEARCH_WINDOW) * filter.getCheckpointintervalmultiplier();
  const history = database.records.slice(indexIn(database, all) + (all.hasPosition() ? 1 : 0));
  let examined = 0;
  const offer = (record) => {
    if (matches(record)) call.write(recorded(record));
    if (filter && ++examined % interval === 0) call.write(checkpoint(record));
  };
  call.write(confirmation());
  history.forEach(offer);
  if (filter && history.length > 0) call.write(checkpoint(history.at(-1)));
  call.write(caughtUp());
  database.on("record", offer);
  return () => database.off("record", offer);
};
