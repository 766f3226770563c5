/** Users' text stays text: no markup, no second line, no link that would swallow what follows, and no mention. */
export const inert = (words: string): string =>
  words
    .replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]+/gu, " ")
    .replace(/[\\`*_~|[\]<>&]/g, "\\$&")
    .replaceAll("@", "@\u200b")
    .replaceAll("://", ":\u200b//");
