import { cli } from "../../../wording/cli.ts";
import { chronicleEntryText } from "../../../wording/entries.ts";
import { FLAG, HEADING, HELP } from "../../../wording/help.ts";
import { NIGHT_FLAG } from "../../../wording/night-help.ts";
import { sessionText } from "../../../wording/terms.ts";
import { columns, localTime } from "../draw/columns.ts";
import type { Flags, Shell } from "../shell.ts";
import { plain } from "../terminal.ts";
import { numeric, ON_CHRONICLE, readBy, Verbs } from "../verbs.ts";
import { listed, number, phrase } from "../words.ts";

const listChronicles = async (shell: Shell): Promise<void> => {
  const all = await shell.ledger.chronicles();
  await shell.show(all, () =>
    all.length === 0
      ? cli.noChronicleYet
      : columns(
          all.map(({ chronicle, name, session }) => [
            chronicle,
            plain(name),
            session === null ? "" : sessionText(session)[shell.lang],
          ]),
        ),
  );
};

const houseRules = async (shell: Shell, { aggravated, waking, ...flags }: Flags): Promise<void> => {
  if ((aggravated ?? waking) !== undefined) {
    return shell.record({ type: "SetHouseRules", aggravatedBloodCost: aggravated, wakingBloodCost: waking }, flags);
  }
  const { houseRules } = await shell.ledger.chronicle(await shell.chronicle());
  return shell.show(houseRules, () => chronicleEntryText([{ type: "HouseRulesSet", houseRules }]));
};

const listSessions = async (shell: Shell): Promise<void> => {
  const all = await shell.ledger.sessions(await shell.chronicle());
  await shell.show(all, () =>
    columns(
      all.map(({ number, title, startedAt, seal }) => [
        String(number),
        localTime(startedAt),
        plain(title ?? ""),
        seal ?? cli.stillOpen[shell.lang],
      ]),
    ),
  );
};

const night = async (shell: Shell, nights: string | undefined, { except, ...flags }: Flags & { except?: string[] }) =>
  shell.record(
    {
      type: "StartNight",
      nights: nights === undefined ? undefined : number(nights),
      except: except && (await Promise.all(except.map((name) => shell.character(name)))),
    },
    flags,
  );

export const chronicleCommands = (verbs: Verbs): void => {
  verbs.under(HEADING.chronicle);

  verbs.add("create <name...>", HELP.create, ON_CHRONICLE, (shell, name: string[], flags: Flags) =>
    shell.record({ type: "CreateChronicle", name: phrase(name) }, flags),
  );
  verbs.add("chronicles", HELP.chronicles, [], listChronicles);
  verbs.add(
    "rules",
    HELP.rules,
    [
      ["--aggravated <points>", FLAG.aggravatedCost, numeric],
      ["--waking <points>", FLAG.wakingCost, numeric],
      ...ON_CHRONICLE,
    ],
    houseRules,
  );

  const session = new Verbs(verbs.declare("session", HELP.session), verbs.lang);
  session.declare("list", HELP.sessionList, [], true).action(session.acting(listSessions));
  session.add(
    "start [title...]",
    HELP.sessionStart,
    [["--number <number>", FLAG.sessionNumber, numeric], ...ON_CHRONICLE],
    (shell, title: string[], flags: Flags) => shell.record({ type: "StartSession", title: phrase(title) }, flags),
  );
  session.add("end", HELP.sessionEnd, ON_CHRONICLE, (shell, flags: Flags) =>
    shell.record({ type: "EndSession" }, flags),
  );

  verbs.add(
    "night [nights]",
    HELP.night,
    [["--except <characters>", FLAG.except, readBy(listed)], ["--hunting", NIGHT_FLAG.hunting], ...ON_CHRONICLE],
    night,
  );
};
