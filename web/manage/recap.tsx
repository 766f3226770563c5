import { history } from "../../wording/web/history.ts";
import { manage, SECTION } from "../../wording/web/manage.ts";
import { CopyButton } from "../kit/copy.tsx";
import { Check, SelectField } from "../kit/fields.tsx";
import { useForm } from "../kit/form.tsx";
import { Markdown } from "../kit/markdown.tsx";
import { Loaded } from "../kit/notice.tsx";
import { Panel } from "../kit/panel.tsx";
import { t } from "../state/language.ts";
import { sessionOptions } from "../state/options.ts";
import { useLiveQuery } from "../state/query.ts";
import { useChronicle } from "../state/chronicle-context.ts";

const SessionRecap = ({ latest }: { latest: number }) => {
  const { reader, sessions, me } = useChronicle();
  const [options, bind] = useForm({ session: String(latest), npcs: false });
  const query = useLiveQuery(["recap", options], () => reader.recap(options));
  return (
    <Panel
      title={t(SECTION.recap)}
      hint={t(manage.recapHint)}
      action={query.data !== undefined && <CopyButton words={query.data}>{t(manage.copyRecap)}</CopyButton>}
    >
      <SelectField label={t(history.session)} options={sessionOptions(sessions)} {...bind("session")} />
      {me.npcs && <Check label={t(manage.withNpcs)} {...bind("npcs")} />}
      <Loaded query={query}>{(markdown) => <Markdown>{markdown}</Markdown>}</Loaded>
    </Panel>
  );
};

export const Recap = () => {
  const latest = useChronicle().sessions.at(-1);
  return latest ? <SessionRecap latest={latest.number} /> : <p class="empty-note">{t(manage.noSessions)}</p>;
};
