import { Sheet } from "../../domain/character/sheet.ts";
import { Damage } from "../../domain/character/track.ts";
import * as c from "../../domain/codec.ts";
import { CharacterEvent, ChronicleEvent } from "../../domain/events.ts";
import { ChronicleSummary } from "../../projections/chronicles.ts";
import { Code, particulars } from "../failure.ts";

const who = { character: c.string, name: c.string };

const CharacterEntry = c.shape({ ...who, entry: c.integer, events: c.list(CharacterEvent) });

export const Accepted = c.named(
  "Accepted",
  c.shape(
    { ok: c.oneOf(true), id: c.string, action: c.string, events: c.list(c.either(CharacterEvent, ChronicleEvent)) },
    {
      dryRun: c.oneOf(true),
      meta: c.anyObject,
      /** After a character command. */
      sheet: Sheet,
      /** After a chronicle command. */
      chronicle: ChronicleSummary,
      /** After an action that may span characters: everyone that it touched, and each entry that it made. */
      sheets: c.list(Sheet),
      entries: c.list(CharacterEntry),
      /** The action that an undo or a redo took back. */
      reverses: c.string,
      notices: c.list(c.shape({ code: c.string, detail: c.string })),
      /** When a session ends. */
      seal: c.string,
      openCases: c.list(c.shape({ ...who, case: c.integer, damage: Damage, levels: c.integer })),
      ignoringPain: c.list(c.shape(who)),
      statuses: c.list(c.shape({ ...who, status: c.string })),
      warning: c.string,
    },
  ),
);
export type Accepted = c.TypeOf<typeof Accepted>;

/** Nothing was written, unless the code is `outcome-unknown`: then `id` makes a retry safe. */
export const Refused = c.named(
  "Refused",
  c.shape({ ok: c.oneOf(false), code: Code, detail: c.string }, { id: c.string, ...particulars }),
);
export type Refused = c.TypeOf<typeof Refused>;

export type Answer = Accepted | Refused;

export type CharacterAnswer = (Accepted & { readonly sheet: Sheet }) | Refused;

/** What a handler makes of an accepted command. */
export type AnswerBody = Omit<Accepted, "ok" | "id" | "dryRun">;
