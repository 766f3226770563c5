import { anyObject, boolean, shape } from "../../../domain/codec.ts";
import { Command } from "../../../domain/commands.ts";
import { Accepted } from "../../../ledger/door.ts";
import { http } from "../../../wording/http.ts";
import { HttpError } from "../problem.ts";
import { jsonReply } from "../reply.ts";
import { route } from "../route.ts";

/** The header's draft standard puts the key in quotes, and most clients do not. */
const withKey = (body: unknown, header: string | undefined): unknown => {
  if (header === undefined || !anyObject.is(body)) return body;
  const id = /^"(.*)"$/.exec(header)?.[1] ?? header;
  if (body.id !== undefined && body.id !== id) throw new HttpError("invalid", http.twoIds);
  return { ...body, id };
};

export const commandRoute = route(
  {
    operation: "execute",
    path: "/v1/commands",
    summary: "Record one command, or preview it with dryRun",
    query: shape({}, { dryRun: boolean }),
    headers: { "Idempotency-Key": "Stands for the command's id: a retry with it records once." },
    takes: Command,
    gives: { "application/json": Accepted.schema },
  },
  async ({ ledger, host, query: { dryRun = false }, body }) => {
    const started = performance.now();
    const command = withKey(body, host.header("idempotency-key"));
    const answer = await ledger.execute(command, { dryRun });
    host.noteCommand(command, answer, dryRun ? null : (performance.now() - started) / 1000);
    return answer.ok ? jsonReply(answer) : { refusal: answer };
  },
);
