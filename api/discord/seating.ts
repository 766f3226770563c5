import { param } from "../../verbs/params.ts";
import { characters, choice, text } from "../../verbs/words.ts";
import { bot } from "../../wording/discord/bot.ts";
import { COMMAND, OPTION } from "../../wording/discord/commands.ts";
import { bold } from "../../wording/discord/lines.ts";
import { seats } from "../../wording/discord/seats.ts";
import { inert } from "../../wording/markdown.ts";
import { ROLE } from "../../wording/web/shell.ts";
import { privately, remark, slash } from "./call.ts";

const { player, viewer, storyteller } = ROLE;
const name = param("[name]", text, OPTION.name);
const user = param("<person>", { ...text, kind: "person" }, OPTION.person);

export const LINK = { code: param("<code>", text, OPTION.code), name };

export const SEATING = {
  // The channel is linked by now, since only then does whoever typed this have a seat.
  link: slash(COMMAND.link, LINK, async ({ ledger, chronicle, lang, mayPost }) => {
    const said = [bot.linked((await ledger.chronicle(chronicle)).name), ...(mayPost ? [] : [bot.cannotPost])];
    return [privately(said.map((words) => remark(words[lang])))];
  }),

  unlink: slash(COMMAND.unlink, {}, async ({ ledger, chronicle, link, lang }) => {
    const gone = await ledger.unlinkChannel(chronicle, link.channel);
    return [privately([remark(seats.unlinked(gone.name)[lang])])];
  }),

  seat: slash(
    COMMAND.seat,
    {
      user,
      characters: param("[plays]", characters, OPTION.plays),
      role: param("[role]", choice({ player, viewer, storyteller }), OPTION.role),
      name,
    },
    async ({ ledger, chronicle, nameOf, lang }, { user, characters = [], role = "player", name = nameOf(user) }) => {
      const given = await ledger.giveSeat(chronicle, { user, name, role, characters });
      const about = [ROLE[given.role][lang], ...given.characters].join(" · ");
      return [privately([`${bot.seated[lang]}: ${bold(given.name)} · ${inert(about)}`])];
    },
  ),

  unseat: slash(COMMAND.unseat, { user }, async ({ ledger, chronicle, lang }, { user }) => {
    const gone = await ledger.revokeSeat(chronicle, user);
    return [privately([remark(seats.revoked(gone.name)[lang])])];
  }),
};
