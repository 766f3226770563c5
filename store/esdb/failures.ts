import {
  AccessDeniedError,
  DeadlineExceededError,
  MaxAppendSizeExceededError,
  NotLeaderError,
  UnavailableError,
} from "@eventstore/db-client";

/** A request that never left, because no connection was made. */
export class NotSent extends Error {}

export const SILENT = "it did not answer in time";

/** The server's last word: asking again, or asking another node, would change nothing. */
export const isFinal = (error: unknown): boolean =>
  error instanceof AccessDeniedError || error instanceof MaxAppendSizeExceededError;

/** Only a failure that is known to come before any writing counts. Everything else may hide a commit. */
export const wroteNothing = (error: unknown): boolean =>
  isFinal(error) ||
  error instanceof NotSent ||
  error instanceof NotLeaderError ||
  (error instanceof UnavailableError && /Server Is (Not Ready|Too Busy)/i.test(error.message));

/** One line that says what went wrong, and what to change where that is known. */
export const reasonOf = (error: unknown): string => {
  if (error instanceof AccessDeniedError) return "access was denied; check the URL's login, and that it may read $all";
  if (error instanceof MaxAppendSizeExceededError) return "the entry is larger than the server's MaxAppendSize";
  if (error instanceof NotLeaderError) return "it is not the leader";
  if (error instanceof DeadlineExceededError) return SILENT;
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  const code = "code" in error ? String(error.code) : "";
  if (/^ERR_SSL_(WRONG_VERSION|PACKET_LENGTH)/.test(code) || error.message.includes("before secure TLS")) {
    return "it does not speak TLS; for an insecure server, add ?tls=false to the URL";
  }
  if (/SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/.test(code)) {
    return "its certificate is not trusted; give the authority in the URL's tlsCAFile";
  }
  if (code.includes("CERTIFICATE_REQUIRED")) return "it wants a user certificate; give userCertFile and userKeyFile";
  return error.message.replace(/[\s\p{Cc}]+/gu, " ").trim();
};
