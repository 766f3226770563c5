import { type About, VERB } from "../wording/verbs.ts";
import { CHRONICLE } from "./chronicle.ts";
import { MENDING } from "./mending.ts";
import { PLAY } from "./play.ts";
import type { Verb } from "./verb.ts";

/** Every verb, by its English name. The command line has them all. */
export const VERBS: ReadonlyMap<string, Verb> = new Map(Object.entries({ ...PLAY, ...MENDING, ...CHRONICLE }));

/** Those with a Spanish name, which the app's typed line and Discord have too. */
export const TABLE_VERBS = [...VERBS].filter(([, { help }]) => help.spanish);

/** The first words of the verbs that have two. */
export const GROUPS: Readonly<Record<string, About>> = { session: VERB.session };
