import { bot } from "../../wording/discord/bot.ts";
import { bold } from "../../wording/discord/lines.ts";
import { seats } from "../../wording/discord/seats.ts";
import { inert } from "../../wording/markdown.ts";
import { ROLE } from "../../wording/web/shell.ts";
import { type Call, type Post, privately } from "./call.ts";
import { remark } from "./recording.ts";

export const linked = async ({ ledger, chronicle, lang }: Call): Promise<Post[]> => [
  privately([remark(bot.linked((await ledger.chronicle(chronicle)).name)[lang])]),
];

export const unlink = async ({ ledger, chronicle, link, lang }: Call): Promise<Post[]> => {
  const { name } = await ledger.unlinkChannel(chronicle, link.channel);
  return [privately([remark(seats.unlinked(name)[lang])])];
};

export const seat = async ({ ledger, chronicle, options, nameOf, lang }: Call): Promise<Post[]> => {
  const user = String(options.person);
  const typed = String(options.plays ?? "").split(",");
  const characters = await Promise.all(
    typed.filter((name) => name.trim() !== "").map((name) => ledger.characterId(chronicle, name.trim())),
  );
  const { name = nameOf(user), role = "player" } = options;
  const given = await ledger.giveSeat(chronicle, { user, name, role, characters });
  const about = [ROLE[given.role][lang], ...given.characters].join(" · ");
  return [privately([`${bot.seated[lang]}: ${bold(given.name)} · ${inert(about)}`])];
};

export const unseat = async ({ ledger, chronicle, options, lang }: Call): Promise<Post[]> => {
  const { name } = await ledger.revokeSeat(chronicle, String(options.person));
  return [privately([remark(seats.revoked(name)[lang])])];
};
