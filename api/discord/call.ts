import * as E from "fp-ts/lib/Either.js";
import type { Door, Link } from "../../ledger/door.ts";
import type { Given, Params, Typed } from "../../verbs/params.ts";
import { decodeAt, type Table } from "../../verbs/table.ts";
import { inert } from "../../wording/markdown.ts";
import type { Lang, Text } from "../../wording/text.ts";
import type { About } from "../../wording/verbs.ts";
import type { WaysOut } from "./ways-out.ts";

/** One interaction, by someone who has a seat. */
export interface Call {
  /** The interaction's, which is also the command's. */
  readonly id: string;
  readonly link: Link;
  readonly chronicle: string;
  readonly lang: Lang;
  /** With that person's role. */
  readonly ledger: Door;
  readonly table: Table;
  /** With a viewer's role. What it can read, and nothing else, may be said in the channel. */
  readonly onlooker: Door;
  /** What a mentioned person is called in this server. */
  readonly nameOf: (user: string) => string | undefined;
  /** Whether the bot may post in this channel without being asked. */
  readonly mayPost: boolean;
  readonly waysOut: WaysOut;
}

export interface Button {
  readonly label: string;
  readonly id: string;
}

/** Lines of Markdown, with rows of buttons below them. */
export interface Post {
  /** Only the person who asked sees it. */
  readonly isPrivate: boolean;
  readonly lines: readonly string[];
  readonly buttons: readonly (readonly Button[])[];
}

export const privately = (lines: Post["lines"], buttons: Post["buttons"] = []): Post => ({
  isPrivate: true,
  lines,
  buttons,
});

export const publicly = (lines: Post["lines"], buttons: Post["buttons"] = []): Post => ({
  isPrivate: false,
  lines,
  buttons,
});

/** The ledger's own sentences may start with a name, so they never start a line. */
export const remark = (sentence: string): string => `※ ${inert(sentence)}`;

/** A refusal is told to the asker alone. */
export const refused = ({ lang }: Pick<Call, "lang">, detail: Text): Post[] => [privately([remark(detail[lang])])];

export interface SlashCommand {
  readonly about: About;
  /** Those with a Spanish name are its options. */
  readonly params: Params;
  readonly run: (call: Call, typed: Typed) => Promise<Post[]>;
}

export const slash = <P extends Params>(
  about: About,
  params: P,
  act: (call: Call, values: Given<P>) => Promise<Post[]>,
): SlashCommand => ({
  about,
  params,
  run: async (call, typed) => {
    const values = await decodeAt(call.table, params, typed);
    return E.isLeft(values) ? refused(call, values.left.detail) : act(call, values.right);
  },
});
