import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Command } from "../../domain/commands.ts";
import type { Sheet } from "../../domain/character/sheet.ts";
import { normalise } from "../../domain/ids.ts";
import { forms } from "../../wording/web/forms.ts";
import { table } from "../../wording/web/table.ts";
import { Button } from "../kit/button.tsx";
import { Check, Choice, NumberField, SelectField, TextField } from "../kit/fields.tsx";
import { Fields, figure, given, useForm } from "../kit/form.tsx";
import { t } from "../state/language.ts";
import { characterOptions } from "../state/options.ts";
import { addressOf, useLiveSheet, useChronicle } from "../state/chronicle-context.ts";
import { inScene, useScene } from "../state/scene.ts";
import { CommandDialog } from "./command-form.tsx";

const ACTIONS = { spend: forms.spend, feed: forms.feed, heal: table.heal, give: forms.give, lose: forms.lose };
type Action = keyof typeof ACTIONS;

const WITH_POOL: readonly Action[] = ["spend", "feed", "heal", "give", "lose"];
const WITHOUT_POOL: readonly Action[] = ["give", "lose"];

const MOST_USUAL = 6;

export const BloodDialog = (props: { sheet: Sheet; action?: Action }) => {
  const sheet = useLiveSheet(props.sheet);
  const { turn, sheets, plays, runsTheGame } = useChronicle();
  const [values, bind] = useForm({
    action: props.action ?? (sheet.blood ? "spend" : "give"),
    points: "1",
    purpose: "",
    source: "",
    reason: "",
    from: "",
    to: "",
    harm: "",
    spread: false,
  });
  const { action, from, to } = values;
  const [points, purpose] = [Number(values.points), given(values.purpose)];
  const maySpread = runsTheGame || turn.number === null;
  const timing = values.spread && maySpread && { spread: true };
  const [source, reason] = [given(values.source), given(values.reason)];
  const own = { ...addressOf(sheet), points };
  const transfer = { type: "TransferBlood", ...own, source, harm: figure(values.harm) } as const;
  const commands: Record<Action, Command | null> = {
    spend: purpose === undefined ? null : { type: "SpendBlood", ...own, purpose, ...timing },
    feed: from === "" ? { type: "GainBlood", ...own, source } : { ...transfer, character: from, to: sheet.character },
    heal: { type: "SpendBloodToHeal", ...own, ...timing },
    give: to === "" ? null : { ...transfer, to, source: undefined },
    lose: reason === undefined ? null : { type: "LoseBlood", ...own, reason },
  };
  // A usual spend fills in the purpose and sends the form, with whatever else has been typed on it.
  const chips = useRef<HTMLDivElement>(null);
  const [taps, setTaps] = useState(0);
  useLayoutEffect(() => {
    if (taps > 0) chips.current?.closest("form")?.requestSubmit();
  }, [taps]);
  const spendOn = (usual: string): void => {
    bind("purpose").onChange(usual);
    setTaps(taps + 1);
  };
  // The buttons stay as they were when the dialog opened, so that none changes under a finger.
  const scene = useScene();
  const [usuals] = useState(() => {
    const all = [...(inScene(scene, sheet.character)?.usualPurposes ?? []), ...forms.purposes.map(t)];
    return all
      .filter((usual, nth) => all.findIndex((other) => normalise(other) === normalise(usual)) === nth)
      .slice(0, MOST_USUAL);
  });
  const others = sheets.filter(({ character, retired }) => character !== sheet.character && !retired);
  // A transfer is the giver's to record, so a player takes only from their own characters.
  const givers = others.filter(plays);
  const takers = others.filter(({ blood, condition }) => blood !== null && condition !== "dead");
  const inRoughSight = useChronicle().opponents.flatMap(({ name, npc }) => (npc ? [] : [[name, name] as const]));

  return (
    <CommandDialog title={t(table.bloodOn(sheet.name))} sheet={sheet} command={points > 0 ? commands[action] : null}>
      <Choice
        label={t(forms.action)}
        options={(sheet.blood ? WITH_POOL : WITHOUT_POOL).map((each) => [each, t(ACTIONS[each])])}
        {...bind("action")}
      />
      <Fields>
        <NumberField label={t(forms.points)} min={1} required {...bind("points")} />
        {action === "spend" && <TextField label={t(forms.purpose)} required {...bind("purpose")} />}
        {action === "feed" && (
          <TextField label={t(forms.source)} placeholder={t(forms.feedExample)} {...bind("source")} />
        )}
        {action === "feed" && givers.length > 0 && (
          <SelectField
            label={t(forms.from)}
            options={[["", t(forms.offTheTable)], ...characterOptions(givers)]}
            {...bind("from")}
          />
        )}
        {action === "give" && (
          <SelectField
            label={t(forms.to)}
            required
            options={[["", t(forms.choose)], ...characterOptions(takers), ...inRoughSight]}
            {...bind("to")}
          />
        )}
        {(action === "give" || (action === "feed" && from !== "")) && (
          <NumberField label={t(forms.harm)} placeholder="0" {...bind("harm")} />
        )}
        {action === "lose" && (
          <TextField label={t(forms.reason)} placeholder={t(forms.loseExample)} required {...bind("reason")} />
        )}
      </Fields>
      {action === "spend" && (
        <div ref={chips} class="chips">
          <span class="caption">{t(forms.usualSpends)}</span>
          {usuals.map((usual) => (
            <Button
              once
              key={usual}
              label={t(forms.spendOn(points || 1, usual))}
              disabled={!(points > 0)}
              onClick={() => spendOn(usual)}
            >
              {usual}
            </Button>
          ))}
        </div>
      )}
      {(action === "spend" || action === "heal") && maySpread && (
        <Check label={t(table.outOfCombat)} {...bind("spread")} />
      )}
      {action !== "heal" && action !== "give" && <p class="hint">{t(forms.isPublic)}</p>}
    </CommandDialog>
  );
};
