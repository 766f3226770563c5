import {
  type API,
  type APIActionRowComponent,
  type APIButtonComponent,
  type APIInteraction,
  ButtonStyle,
  ComponentType,
  MessageFlags,
} from "@discordjs/core";
import { cli } from "../../wording/cli.ts";
import { bot } from "../../wording/discord/bot.ts";
import { messagesOf, QUIET } from "../../wording/discord/messages.ts";
import type { Lang } from "../../wording/text.ts";
import { type Post, privately } from "./call.ts";

/** `QUIET`, with its flag as the client library names it. */
export const PLAIN = { ...QUIET, flags: MessageFlags.SuppressEmbeds };

const PRIVATE: MessageFlags = MessageFlags.SuppressEmbeds | MessageFlags.Ephemeral;

const rowsOf = ({ buttons }: Post): APIActionRowComponent<APIButtonComponent>[] =>
  buttons.map((row) => ({
    type: ComponentType.ActionRow,
    components: row.map(({ label, id }) => ({
      type: ComponentType.Button,
      style: ButtonStyle.Secondary,
      label,
      custom_id: id,
    })),
  }));

/** A long post is split, and its buttons go below its last part. */
const bodiesOf = (post: Post) =>
  messagesOf(post.lines).map((content, nth, all) => ({
    ...PLAIN,
    content,
    components: nth === all.length - 1 ? rowsOf(post) : [],
    flags: post.isPrivate ? PRIVATE : PLAIN.flags,
  }));

/** The result, or undefined if it is not there in time. */
export const inTime = async <A>(work: Promise<A>, ms: number): Promise<A | undefined> => {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), ms)));
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
};

/**
 * Discord shows an error for what is not answered within three seconds, and people then send it again. So work that
 * `writes` begins only once Discord has taken a deferral, and other work is deferred if it is slow. A deferred answer's
 * privacy is fixed before its words are known, so it is always private, and what is public follows it.
 */
export const respond = async (
  { interactions }: API,
  { id, token, application_id: application }: APIInteraction,
  work: () => Promise<Post[]>,
  { lang, patienceMs, writes }: { readonly lang: Lang; readonly patienceMs: number; readonly writes: boolean },
): Promise<void> => {
  const begun = writes ? undefined : work();
  const isDeferred = !begun || (await inTime(begun, patienceMs)) === undefined;
  if (isDeferred) await interactions.defer(id, token, { flags: MessageFlags.Ephemeral });

  const said = (await (begun ?? work())).filter(({ lines }) => lines.length > 0);
  const posts = said.length > 0 ? said : [privately([cli.nothingFound[lang]])];
  // A follow-up to an answer that is still empty would fill it, in private.
  const filler = isDeferred && !posts[0]?.isPrivate ? [privately([bot.below[lang]])] : [];
  for (const [nth, body] of [...filler, ...posts].flatMap(bodiesOf).entries()) {
    if (nth > 0) await interactions.followUp(application, token, body);
    else if (isDeferred) await interactions.editReply(application, token, { ...body, flags: PLAIN.flags });
    else await interactions.reply(id, token, body);
  }
  if (filler.length > 0) await interactions.deleteReply(application, token);
};
