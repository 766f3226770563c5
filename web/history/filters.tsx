import { forms } from "../../wording/web/forms.ts";
import { ENTRY_TYPE, history } from "../../wording/web/history.ts";
import { DateField, NumberField, SelectField, TextField } from "../kit/fields.tsx";
import { Fields, Fold } from "../kit/form.tsx";
import { t } from "../state/language.ts";
import { characterOptions, damageOptions, fightOptions, sessionOptions } from "../state/options.ts";
import { bindQuery, route } from "../state/route.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { useFights } from "../state/scene.ts";

const FURTHER = ["command", "damage", "actor", "from", "to", "turn"];

/** The filters that the history and the charts share. Like the rest, they live in the address. */
export const ScopeFilters = () => {
  const { sheets, sessions, summary } = useChronicle();
  const fights = useFights();
  return (
    <>
      <SelectField
        label={t(forms.character)}
        options={[["", t(history.everyone)], ...characterOptions(sheets)]}
        {...bindQuery("character")}
      />
      <SelectField
        label={t(history.session)}
        options={[["", t(history.allSessions)], ...sessionOptions(sessions)]}
        {...bindQuery("session")}
      />
      {fights.length > 0 && (
        <SelectField
          label={t(history.fight)}
          options={[["", t(history.any)], ...fightOptions(fights)]}
          {...bindQuery("fight")}
        />
      )}
      {summary.night > 0 && <NumberField label={t(history.night)} {...bindQuery("night")} />}
    </>
  );
};

export const Filters = () => {
  const { href } = useChronicle();
  const { query } = route.value;
  const any = ["", t(history.any)] as const;
  return (
    <div class="filters" role="search" aria-label={t(history.filters)}>
      <Fields>
        <ScopeFilters />
        <TextField label={t(history.search)} placeholder={t(history.searchExample)} {...bindQuery("text")} />
      </Fields>
      <Fold title={t(history.moreFilters)} open={FURTHER.some((key) => query.has(key))}>
        <Fields>
          <SelectField
            label={t(history.entryType)}
            options={[any, ...Object.entries(ENTRY_TYPE).map(([type, name]) => [type, t(name)] as const)]}
            {...bindQuery("command")}
          />
          <SelectField<string> label={t(forms.damage)} options={[any, ...damageOptions()]} {...bindQuery("damage")} />
          <NumberField label={t(history.turn)} {...bindQuery("turn")} />
          <DateField label={t(history.from)} {...bindQuery("from")} />
          <DateField label={t(history.to)} {...bindQuery("to")} />
          <TextField label={t(history.actor)} {...bindQuery("actor")} />
        </Fields>
      </Fold>
      {query.toString() !== "" && <a href={href("history")}>{t(history.clear)}</a>}
    </div>
  );
};
