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
 * Answers at once if it can, and otherwise defers. A deferred answer's privacy is fixed before its words are known, so it
 * is always private, and what is public follows it.
 */
export const respond = async (
  { interactions }: API,
  { id, token, application_id: application }: APIInteraction,
  work: Promise<Post[]>,
  { lang, patienceMs }: { readonly lang: Lang; readonly patienceMs: number },
): Promise<void> => {
  const isLate = (await inTime(work, patienceMs)) === undefined;
  if (isLate) await interactions.defer(id, token, { flags: MessageFlags.Ephemeral });

  const said = (await work).filter(({ lines }) => lines.length > 0);
  const posts = said.length > 0 ? said : [privately([cli.nothingFound[lang]])];
  const opening = isLate && !posts[0]?.isPrivate ? [privately([bot.below[lang]])] : [];
  for (const [nth, body] of [...opening, ...posts].flatMap(bodiesOf).entries()) {
    if (nth > 0) await interactions.followUp(application, token, body);
    else if (isLate) await interactions.editReply(application, token, { ...body, flags: PLAIN.flags });
    else await interactions.reply(id, token, body);
  }
};
