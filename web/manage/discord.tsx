import type { DiscordTable, LinkCode } from "../../ledger/access/seats.ts";
import { seats } from "../../wording/discord/seats.ts";
import { discord } from "../../wording/web/discord.ts";
import { manage, SECTION } from "../../wording/web/manage.ts";
import { ROLE } from "../../wording/web/shell.ts";
import { json, request } from "../client/request.ts";
import { Button } from "../kit/button.tsx";
import { CopyButton } from "../kit/copy.tsx";
import { Loaded, ProblemNotice } from "../kit/notice.tsx";
import { Panel } from "../kit/panel.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { dayText, t, timeText } from "../state/language.ts";
import { useQuery } from "../state/query.ts";
import { useTask } from "../state/task.ts";

const Code = ({ root }: { root: string }) => {
  const { run, busy, result, problem } = useTask<LinkCode>();
  const line = result && t(seats.linkLine(result.code));
  return (
    <Panel title={t(SECTION.discord)} hint={t(discord.hint)}>
      <div>
        <Button look="primary" disabled={busy} onClick={() => run(() => json(`${root}/code`, { method: "POST" }))}>
          {t(discord.makeCode)}
        </Button>
      </div>
      <ProblemNotice problem={problem} />
      {result && line && (
        <div class="stack" role="status">
          <p>{t(seats.typeThis(timeText(result.expiresAt)))}</p>
          <code class="seal">{line}</code>
          <div>
            <CopyButton words={line}>{t(discord.copy)}</CopyButton>
          </div>
        </div>
      )}
    </Panel>
  );
};

const Linked = ({ root }: { root: string }) => {
  const { sheets } = useChronicle();
  const table = useQuery(["discord", root], () => json<DiscordTable>(root));
  const task = useTask();
  const rowsOf = ({ channels, seats }: DiscordTable) => [
    ...channels.map(({ channel, name, linkedAt }) => ({
      path: `channels/${encodeURIComponent(channel)}`,
      name: `#${name}`,
      about: [dayText(linkedAt)],
      verb: discord.unlink,
    })),
    ...seats.map(({ user, name, role, characters }) => ({
      path: `seats/${encodeURIComponent(user)}`,
      name,
      about: [
        t(ROLE[role]),
        ...sheets.filter((sheet) => characters.includes(sheet.character)).map((sheet) => sheet.name),
      ],
      verb: manage.revoke,
    })),
  ];
  const end = (path: string): void =>
    task.run(() => request(`${root}/${path}`, { method: "DELETE" }).finally(table.again));
  const isEmpty = table.data !== undefined && rowsOf(table.data).length === 0;
  return (
    <Panel title={t(discord.linked)} hint={t(isEmpty ? discord.nothingLinked : discord.seatHint)}>
      <ProblemNotice problem={task.problem} />
      <Loaded query={table}>
        {(held) => (
          <ul class="rows">
            {rowsOf(held).map(({ path, name, about, verb }) => (
              <li key={path}>
                <div>
                  <b>{name}</b>
                  <p class="hint">{about.join(" · ")}</p>
                </div>
                <Button label={`${t(verb)} ${name}`} disabled={task.busy} onClick={() => end(path)}>
                  {t(verb)}
                </Button>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <div>
        <Button onClick={table.again}>{t(discord.lookAgain)}</Button>
      </div>
    </Panel>
  );
};

export const Discord = () => {
  const root = `${useChronicle().reader.root}/discord`;
  return (
    <>
      <Code key={root} root={root} />
      <Linked root={root} />
    </>
  );
};
