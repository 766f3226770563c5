import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Supposed } from "../../domain/commands.ts";
import { askedIn } from "../../domain/corrections.ts";
import type { AuditRow } from "../../projections/queries/entries.ts";
import { CONDITION } from "../../wording/terms.ts";
import type { Text } from "../../wording/text.ts";
import { debugging } from "../../wording/web/debug.ts";
import { forms } from "../../wording/web/forms.ts";
import { history } from "../../wording/web/history.ts";
import { shell } from "../../wording/web/shell.ts";
import { RULING } from "../../wording/web/table.ts";
import { corrected, CorrectionFields, typedOf } from "../history/mend.tsx";
import { Button } from "../kit/button.tsx";
import { Check, Choice, NumberField, SelectField } from "../kit/fields.tsx";
import { type Bound, Fields, Form } from "../kit/form.tsx";
import { Loaded } from "../kit/notice.tsx";
import { Panel } from "../kit/panel.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { useMended } from "../state/history-view.ts";
import { capitalised, t } from "../state/language.ts";
import { damageOptions } from "../state/options.ts";
import { useLiveQuery } from "../state/query.ts";
import { bindQuery } from "../state/route.ts";
import { RetconForm, useWhatIf } from "./carry-forward.tsx";
import { Outcome } from "./outcome.tsx";

// The question lives in the address, so that a link asks the same.

/** An address drops a field that is empty, and a field that is not there has its usual value. */
const EMPTIED = "\u200b";

const textIn = (key: string, usual: string): Bound<string> => {
  const { value, onChange } = bindQuery(key);
  return { value: (value || usual).replace(EMPTIED, ""), onChange: (typed) => onChange(typed || EMPTIED) };
};

const choiceIn = <T extends string>(key: string, usual: T, among: readonly T[]): Bound<T> => {
  const { value, onChange } = bindQuery(key);
  return { value: among.find((each) => each === value) ?? usual, onChange };
};

/** The fields that say what an entry would have been, and what they say. Undefined while they lack something. */
interface Supposition {
  readonly fields: ComponentChildren;
  readonly supposed: Supposed | undefined;
}

const figuresOf = (was: NonNullable<ReturnType<typeof askedIn>>): Supposition => {
  const usual = typedOf(was);
  const text = (key: Exclude<keyof typeof usual, "damage">) => textIn(key, usual[key]);
  const damages = damageOptions().map(([damage]) => damage);
  const bound = {
    ...{ amount: text("amount"), source: text("source"), attacker: text("attacker"), purpose: text("purpose") },
    ...{ blood: text("blood"), harm: text("harm"), damage: choiceIn("damage", usual.damage, damages) },
  };
  const typed = { ...usual, ...Object.fromEntries(Object.entries(bound).map(([key, { value }]) => [key, value])) };
  const binds: { [K in keyof typeof usual]: Bound<(typeof usual)[K]> } = bound;
  return {
    fields: <CorrectionFields was={was} bind={(key) => binds[key]} />,
    supposed: typed.amount === "" ? undefined : corrected(was, typed),
  };
};

const choiceOf = <T extends string>(
  label: Text,
  usual: T,
  words: Readonly<Record<T, Text>>,
  among: readonly T[],
  supposed: (chosen: T) => Supposed,
): Supposition => {
  const bound = choiceIn("as", usual, among);
  const options = among.map((each) => [each, capitalised(t(words[each]))] as const);
  return { fields: <SelectField label={t(label)} options={options} {...bound} />, supposed: supposed(bound.value) };
};

const generationOf = (type: "RegisterCharacter" | "ChangeCharacter", usual: number): Supposition => {
  const bound = textIn("generation", String(usual));
  return {
    fields: <NumberField label={t(forms.generation)} min={4} max={16} required {...bound} />,
    supposed: bound.value === "" ? undefined : { type, generation: Number(bound.value) },
  };
};

const OUTCOMES = ["dismiss", "torpor", "death", "apply", "upgrade"] as const;
const CONDITIONS = ["active", "torpor", "dead"] as const;

/** Undefined for an entry that the app can only leave out. */
const otherwiseOf = ({ events }: AuditRow): Supposition | undefined => {
  const was = askedIn(events);
  if (was) return figuresOf(was);
  for (const event of events) {
    if (event.type === "OverflowRuled") {
      return choiceOf(debugging.ruling, event.outcome, RULING, OUTCOMES, (outcome) => ({
        type: "RuleOnOverflow",
        outcome,
      }));
    }
    if (event.type === "ConditionSet") {
      return choiceOf(forms.condition, event.to, CONDITION, CONDITIONS, (condition) => ({
        type: "SetCondition",
        condition,
      }));
    }
    if (event.type === "CharacterRegistered" && event.generation)
      return generationOf("RegisterCharacter", event.generation);
    if (event.type === "CharacterChanged" && event.to.generation)
      return generationOf("ChangeCharacter", event.to.generation);
  }
  return undefined;
};

const FORGOTTEN = { type: "ApplyDamage", damage: "lethal", levels: 1, source: undefined, attacker: undefined } as const;

const Question = ({ row, onRecorded }: { row: AuditRow; onRecorded: () => void }) => {
  const mended = useMended();
  const otherwise = otherwiseOf(row);
  const changes = (["with", "without", "after"] as const).filter((each) => each !== "with" || otherwise);
  const change = choiceIn("change", otherwise ? "with" : "without", changes);
  const sessionOnly = bindQuery("sessionOnly");
  const { fields, supposed } = { with: otherwise, without: undefined, after: figuresOf(FORGOTTEN) }[change.value] ?? {};

  const { character, entry, session, late } = row;
  const request = {
    character,
    entry,
    ...(change.value === "without"
      ? { without: true }
      : { with: supposed, after: change.value === "after" || undefined }),
    until: sessionOnly.value === "" ? undefined : `session:${session}`,
  };
  const answer = useWhatIf(change.value === "without" || supposed ? { ...request, mended } : null);
  return (
    <>
      <Form>
        <Choice
          label={t(debugging.suppose)}
          options={changes.map((each) => [each, t(debugging.change[each])])}
          {...change}
        />
        <Fields>{fields}</Fields>
        {session !== null && (mended || !late) && (
          <Check
            label={t(debugging.sessionOnly)}
            value={sessionOnly.value !== ""}
            onChange={(on) => sessionOnly.onChange(on ? "true" : "")}
          />
        )}
      </Form>
      <Loaded query={answer}>
        {(found) =>
          mended && found?.differing ? (
            <RetconForm request={request} found={answer} onAccepted={onRecorded} />
          ) : (
            found && <Outcome found={found} mended={mended} />
          )
        }
      </Loaded>
    </>
  );
};

export const WhatIfPanel = ({
  character,
  entry,
  onClose,
}: {
  character: string;
  entry: number;
  onClose: () => void;
}) => {
  const { reader, nameOf } = useChronicle();
  const query = useLiveQuery(["entry", character, entry], () => reader.audit({ character, entry }));
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => panel.current?.scrollIntoView({ block: "nearest" }), [query.data === undefined]);
  return (
    <div ref={panel}>
      <Panel
        title={t(debugging.whatIfOf(nameOf(character), entry))}
        hint={t(debugging.whatIfHint)}
        action={<Button look="quiet" icon="close" label={t(shell.close)} onClick={onClose} />}
      >
        <Loaded query={query}>
          {({ rows: [row] }) => (row ? <Question row={row} onRecorded={onClose} /> : <p>{t(history.none)}</p>)}
        </Loaded>
      </Panel>
    </div>
  );
};
