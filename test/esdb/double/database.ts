import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { invalid, streamDeleted, tooLarge, wrongVersion } from "./errors.ts";

const TOMBSTONE_REVISION = 2n ** 63n - 1n;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Past what a JavaScript number holds exactly, so that arithmetic on a position shows. */
const FIRST_POSITION = 2n ** 53n + 1n;

const sizeOf = ({ data, metadata, type }) => data.length + metadata.length + 2 * type.length;
const isId = (id) => UUID.test(id) && /[^0-]/.test(id);

const made = (type, text, contentType = "application/json") => ({
  id: randomUUID(),
  type,
  contentType,
  data: Buffer.from(text),
  metadata: Buffer.alloc(0),
});

/** The log that a cluster's nodes share, under the rules of EventStoreDB 24.10. Emits `record` for each one written. */
export class Database extends EventEmitter {
  records = [];
  maxAppendSize = 1024 * 1024;
  #streams = new Map();
  /** Ids of recent writes. Only `any` and `stream_exists` consult it, and a restart or an election empties it. */
  #recent = new Map();
  #end = FIRST_POSITION;
  #appends = 0;

  constructor() {
    super();
    this.setMaxListeners(0);
    this.#write("$$$settings", [made("$metadata", "{}")]);
    this.#write("$user-admin", [made("$UserCreated", '{"loginName":"admin"}')]);
  }

  #stream(name) {
    if (!this.#streams.has(name)) this.#streams.set(name, { records: [], first: 0, soft: false, hard: false });
    return this.#streams.get(name);
  }

  #write(name, events) {
    const stream = this.#stream(name);
    const written = events.map((event) => {
      const record = {
        stream: name,
        revision: BigInt(stream.records.length),
        position: this.#end,
        created: BigInt(Date.now()) * 10_000n,
        ...event,
      };
      this.#end += BigInt(sizeOf(event) + name.length + 97);
      stream.records.push(record);
      this.records.push(record);
      this.#recent.set(record.id, record);
      return record;
    });
    for (const record of written) this.emit("record", record);
    return written.at(-1);
  }

  /** What a busy server adds of its own accord: links from the standard projections, and statistics. */
  #chatter({ stream, revision }) {
    this.#appends++;
    if (this.#appends % 2 === 0) {
      this.#write("$ce-everything", [made("$>", `${revision}@${stream}`, "application/octet-stream")]);
    }
    if (this.#appends % 3 === 0) this.#write("$stats-127.0.0.1:2113", [made("$statsCollected", "{}")]);
  }

  /** The last event of an earlier append that this one repeats, `null` for a conflict, or `undefined` if it is new. */
  #repeated(name, expected, events) {
    const { records, soft } = this.#stream(name);
    const inOrder = (found) => (found.every((record, n) => record?.id === events[n].id) ? found.at(-1) : null);
    if (expected === "any" || expected === "stream_exists") {
      const exists = records.length > 0 || this.#stream(`$$${name}`).records.length > 0;
      if (expected === "stream_exists" && !exists) return null;
      const known = events.map(({ id }) => this.#recent.get(id)).map((r) => (r?.stream === name ? r : undefined));
      return known[0] && inOrder(known);
    }
    if (expected === "no_stream" && soft) return undefined;
    const next = expected === "no_stream" ? 0 : Number(expected) + 1;
    return next === records.length ? undefined : inOrder(events.map((_, n) => records[next + n]));
  }

  /** Gives `last`, the append's last record, or `current`, the stream's revision, for a conflict. */
  append(name, expected, events) {
    if (name === "" || name === "$$") throw invalid("stream name");
    if (!events.every(({ id, type }) => isId(id) && type)) throw invalid("event");
    if (events.reduce((sum, event) => sum + sizeOf(event), 0) > this.maxAppendSize) throw tooLarge(this.maxAppendSize);
    const stream = this.#stream(name);
    if (stream.hard || (stream.soft && expected === "stream_exists")) throw streamDeleted(name);
    const repeated = this.#repeated(name, expected, events);
    if (repeated === null) return { current: stream.records.at(-1)?.revision };
    if (repeated) return { last: repeated };
    stream.soft = false;
    const last = this.#write(name, events);
    this.#chatter(last);
    return { last };
  }

  #toDelete(name, expected) {
    const stream = this.#stream(name);
    if (stream.hard || (stream.soft && expected === "stream_exists")) throw streamDeleted(name);
    const last = stream.records.at(-1)?.revision;
    const met = { any: true, no_stream: last === undefined || stream.soft, stream_exists: last !== undefined }[
      expected
    ];
    if (!(met ?? expected === last)) throw wrongVersion(name, expected, last ?? -1);
    return stream;
  }

  softDelete(name, expected = "any") {
    const stream = this.#toDelete(name, expected);
    if (stream.records.length === 0) throw wrongVersion(name, expected, -1);
    Object.assign(stream, { soft: true, first: stream.records.length });
    return this.#write(`$$${name}`, [made("$metadata", `{"$tb":${TOMBSTONE_REVISION}}`)]);
  }

  hardDelete(name, expected = "any") {
    const stream = this.#toDelete(name, expected);
    stream.hard = true;
    return this.#write(name, [{ ...made("$streamDeleted", ""), revision: TOMBSTONE_REVISION }]);
  }

  /** A stream's readable records, or null if it is not found. Of retention, `$tb` and `$maxCount` are kept to. */
  stream(name) {
    const { records, first, soft, hard } = this.#stream(name);
    if (hard) throw streamDeleted(name);
    if (soft || records.length === 0) return null;
    const metadata = JSON.parse(this.#stream(`$$${name}`).records.at(-1)?.data.toString() ?? "{}");
    const truncated = metadata.$tb < Number(TOMBSTONE_REVISION) ? metadata.$tb : 0;
    return records.slice(Math.max(first, truncated, records.length - (metadata.$maxCount ?? Infinity)));
  }

  /** The index in `records` of a position. An offset inside a record is refused. */
  indexAt(position) {
    if (position === 0n) return 0;
    if (position >= this.#end) return this.records.length;
    const index = this.records.findLastIndex((record) => record.position === position);
    if (index < 0) throw invalid("position");
    return index;
  }

  forgetRecentWrites() {
    this.#recent.clear();
  }

  /** As when the server's files are put back from a backup that held this many records. */
  rollBackTo(count) {
    const lost = this.records.splice(count);
    for (const { stream } of lost) this.#stream(stream).records.pop();
    this.#end = lost[0]?.position ?? this.#end;
    this.forgetRecentWrites();
  }
}
