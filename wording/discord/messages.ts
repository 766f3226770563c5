// Lines of Markdown as Discord's messages, for the bot and for a channel's webhook alike.

const LONGEST = 2000;
const MOST_MESSAGES = 10;

const NO_LINK_PREVIEWS = 1 << 2;

/** What every message carries, so that it rings nobody and unfolds no link. */
export const QUIET = { allowed_mentions: { parse: [] }, flags: NO_LINK_PREVIEWS };

/** Neither an escape nor a surrogate pair is cut in two, so each of these is at most three units long. */
const PIECE = /(?:\\?.){1,660}/gu;

/** The mark also keeps what follows it from being read as a heading or a list. */
const piecesOf = (line: string): string[] =>
  line.length <= LONGEST ? [line] : (line.match(PIECE) ?? []).map((piece, nth) => (nth === 0 ? piece : `… ${piece}`));

/** Splits between lines where it can. An answer that would flood the channel loses its middle, since a seal stands last. */
export const messagesOf = (lines: readonly string[]): string[] => {
  const messages: string[] = [];
  for (const piece of lines.flatMap(piecesOf)) {
    const last = messages.at(-1);
    if (last !== undefined && last.length + 1 + piece.length <= LONGEST) messages.splice(-1, 1, `${last}\n${piece}`);
    else if (piece !== "") messages.push(piece);
  }
  return messages.length <= MOST_MESSAGES
    ? messages
    : [...messages.slice(0, MOST_MESSAGES - 2), "[…]", ...messages.slice(-1)];
};
