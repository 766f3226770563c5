import { Metadata, status } from "@grpc/grpc-js";

/** A failed call, as EventStoreDB puts it on the wire. */
export class Refusal extends Error {
  code;
  details;
  metadata = new Metadata();

  constructor(code, details, trailers = {}) {
    super(details);
    this.code = code;
    this.details = details;
    for (const [key, value] of Object.entries(trailers)) this.metadata.set(key, String(value));
  }
}

export const notLeader = (port) =>
  new Refusal(status.NOT_FOUND, "Leader info available", {
    exception: "not-leader",
    "leader-endpoint-host": "127.0.0.1",
    "leader-endpoint-port": port,
  });

/**
 * The server sends a stream's name raw, and a trailer holds only printable ASCII. What it does with any other name is
 * not known, so the double fails the call and claims nothing.
 */
const about = (stream, details, trailers) =>
  /^[ -~]*$/.test(stream)
    ? new Refusal(status.FAILED_PRECONDITION, details, { ...trailers, "stream-name": stream })
    : internal();

export const streamDeleted = (stream) => about(stream, "The stream is deleted.", { exception: "stream-deleted" });

const EXPECTATIONS = { no_stream: -1, any: -2, stream_exists: -4 };

export const wrongVersion = (stream, expected, actual) =>
  about(stream, "Wrong expected version.", {
    exception: "wrong-expected-version",
    "expected-version": EXPECTATIONS[expected] ?? expected,
    "actual-version": actual,
  });

export const tooLarge = (limit) =>
  new Refusal(status.INVALID_ARGUMENT, "The append is too large.", {
    exception: "maximum-append-size-exceeded",
    "maximum-append-size": limit,
  });

export const accessDenied = () =>
  new Refusal(status.PERMISSION_DENIED, "Access Denied", { exception: "access-denied" });
export const unauthenticated = () => new Refusal(status.UNAUTHENTICATED, "Unauthenticated");
export const timedOut = () => new Refusal(status.ABORTED, "Operation timed out");
export const notReady = () => new Refusal(status.UNAVAILABLE, "Server Is Not Ready");
export const invalid = (what) => new Refusal(status.INVALID_ARGUMENT, `Invalid ${what}.`);
export const internal = () => new Refusal(status.INTERNAL, "Internal error");
