import { askedIn } from "../../domain/corrections.ts";
import type { Command, Correction } from "../../domain/commands.ts";
import type { ReplayStep } from "../../projections/queries/replay.ts";
import { WILLPOWER } from "../../wording/terms.ts";
import type { Text } from "../../wording/text.ts";
import { debugging } from "../../wording/web/debug.ts";
import { forms } from "../../wording/web/forms.ts";
import { history } from "../../wording/web/history.ts";
import { CommandForm } from "../dialogs/command-form.tsx";
import { Choice, NumberField, SelectField, TextField } from "../kit/fields.tsx";
import { type Bind, Fields, figure, given, useForm } from "../kit/form.tsx";
import { CarryForward, useConsequences } from "../replay/carry-forward.tsx";
import { t } from "../state/language.ts";
import { characterOptions, damageOptions } from "../state/options.ts";
import { addressOf, useChronicle } from "../state/chronicle-context.ts";

type Remedy = "correct" | "move" | "takeBack";

export const typedOf = (was: Correction | null) => ({
  amount: was ? String("levels" in was ? was.levels : was.points) : "",
  damage: was && "damage" in was ? was.damage : "lethal",
  source: (was && "source" in was && was.source) || "",
  attacker: (was && "attacker" in was && was.attacker) || "",
  purpose: (was && "purpose" in was && was.purpose) || "",
  blood: "",
  harm: "",
});
type Typed = ReturnType<typeof typedOf>;

export const corrected = (was: Correction, typed: Typed): Correction => {
  const { damage, purpose } = typed;
  const amount = Number(typed.amount);
  // What is left out carries over, so a field that was emptied is sent empty.
  const shown = typedOf(was);
  const edited = (field: "source" | "attacker") => (typed[field] === shown[field] ? undefined : typed[field].trim());
  const source = edited("source");
  switch (was.type) {
    case "ApplyDamage":
      return { ...was, damage, levels: amount, source, attacker: edited("attacker") };
    case "GrantRecovery":
      return { ...was, damage, levels: amount, blood: figure(typed.blood) };
    case "SpendBlood":
      return { ...was, points: amount, purpose };
    case "SpendBloodToHeal":
    case "LoseBlood":
    case "SpendWillpower":
    case "RegainWillpower":
      return { ...was, points: amount };
    case "TransferBlood":
      return { ...was, points: amount, source, harm: figure(typed.harm) };
    case "GainBlood":
      return { ...was, points: amount, source };
  }
};

const amountLabel = (was: Correction): Text => {
  if (was.type === "SpendWillpower" || was.type === "RegainWillpower") return WILLPOWER;
  return "levels" in was ? forms.levels : forms.points;
};

export const CorrectionFields = ({ was, bind }: { was: Correction; bind: Bind<Typed> }) => (
  <>
    <NumberField label={t(amountLabel(was))} min={1} required {...bind("amount")} />
    {"damage" in was && <SelectField label={t(forms.damage)} options={damageOptions()} {...bind("damage")} />}
    {"source" in was && <TextField label={t(forms.source)} {...bind("source")} />}
    {"attacker" in was && <TextField label={t(forms.attacker)} {...bind("attacker")} />}
    {was.type === "SpendBlood" && <TextField label={t(forms.purpose)} required {...bind("purpose")} />}
    {was.type === "TransferBlood" && (
      <NumberField label={t(history.harm)} placeholder={t(history.asBefore)} {...bind("harm")} />
    )}
    {was.type === "GrantRecovery" && (
      <NumberField label={t(forms.bloodCost)} placeholder={t(history.asBefore)} {...bind("blood")} />
    )}
  </>
);

/** Corrects, moves or takes back one entry, where it stands in the list. */
export const Mend = ({ row, onMended }: { row: ReplayStep; onMended: () => void }) => {
  const { sheets, href } = useChronicle();
  const was = askedIn(row.events);
  const others = sheets.filter(({ character, retired }) => character !== row.character && !retired);
  const movable = was?.type === "ApplyDamage" && others.length > 0;
  const remedies = (["correct", "move", "takeBack"] as const).filter(
    (each) => each === "takeBack" || (each === "move" ? movable : was),
  );
  const [typed, bindTyped] = useForm(typedOf(was));
  const [{ remedy, to, reason }, bind] = useForm({ remedy: remedies[0] ?? "takeBack", to: "", reason: "" });

  const target = { ...addressOf(row), entry: row.entry, reason: given(reason) };
  const commands: Record<Remedy, Command | null> = {
    correct:
      was && typed.amount !== "" ? { type: "CorrectEntry", ...target, with: corrected(was, typed), keep: true } : null,
    move: to === "" ? null : { type: "MoveHit", ...target, to },
    takeBack: { type: "RevertEntry", ...target },
  };

  const { session, seq, character, entry } = row;
  const whatIf = {
    session: session ?? "latest",
    seq,
    character,
    entry,
    ...(remedy === "correct" ? typed : { change: "without" }),
  };
  const command = commands[remedy];
  const change = command?.type === "CorrectEntry" ? { with: command.with } : remedy === "takeBack" && { without: true };
  const request = change ? { character, entry, ...change } : null;
  const later = useConsequences(request);

  return (
    <>
      <CommandForm
        command={command}
        submit={t(later.bears ? history.only[remedy] : history[remedy])}
        previewed
        onAccepted={onMended}
      >
        {remedies.length > 1 && (
          <Choice
            label={t(history.mend)}
            options={remedies.map((each) => [each, t(history[each])])}
            {...bind("remedy")}
          />
        )}
        <Fields>
          {remedy === "correct" && was && <CorrectionFields was={was} bind={bindTyped} />}
          {remedy === "move" && (
            <SelectField
              label={t(history.moveTo)}
              required
              options={[["", t(forms.choose)], ...characterOptions(others)]}
              {...bind("to")}
            />
          )}
        </Fields>
        <TextField label={t(forms.reason)} placeholder={t(forms.optional)} {...bind("reason")} />
        <p class="hint">{t(history.staysInLog)}</p>
        {remedy !== "move" && <a href={href("replay", whatIf)}>{t(debugging.fromMend)}</a>}
      </CommandForm>
      {later.bears && request && (
        <CarryForward request={{ ...request, reason: target.reason }} found={later.query} onAccepted={onMended} />
      )}
    </>
  );
};

/** Puts back an entry that was taken back. */
export const PutBack = ({ row, onMended }: { row: ReplayStep; onMended: () => void }) => (
  <CommandForm
    command={{ type: "ReinstateEntry", ...addressOf(row), entry: row.entry }}
    submit={t(history.putBack)}
    previewed
    onAccepted={onMended}
  />
);
