import type { CommandOf } from "../../domain/commands.ts";
import type { Kind } from "../../domain/character/profile.ts";
import type { Sheet } from "../../domain/character/sheet.ts";
import type { Level } from "../../domain/character/track.ts";
import { sight } from "../../wording/sight.ts";
import { KIND, LEVEL, WILLPOWER } from "../../wording/terms.ts";
import { forms } from "../../wording/web/forms.ts";
import { Check, Choice, NumberField, TextField } from "../kit/fields.tsx";
import { type Bind, Fields, figure, Fold } from "../kit/form.tsx";
import { Notice } from "../kit/notice.tsx";
import { capitalised, t } from "../state/language.ts";

const KINDS = ["vampire", "ghoul", "mortal"] as const;
const LEVELS = ["bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated"] as const;
const BLOOD_FIGURES = ["bloodMax", "bloodPerTurn", "bloodReserve"] as const;

/** As typed. An empty figure is left to the ledger. */
type ProfileValues = { kind: Kind; npc: boolean; seen: boolean } & Record<
  "name" | "generation" | "willpower" | Level | (typeof BLOOD_FIGURES)[number],
  string
>;

export const BLANK: ProfileValues = {
  willpower: "",
  seen: false,
  ...{ name: "", kind: "vampire", npc: false, generation: "", bloodMax: "", bloodPerTurn: "", bloodReserve: "" },
  ...{ bruised: "", hurt: "", injured: "", wounded: "", mauled: "", crippled: "", incapacitated: "" },
};

type Profile = Pick<
  CommandOf<"RegisterCharacter">,
  "name" | "kind" | "npc" | "seen" | "generation" | "willpower" | "boxes" | (typeof BLOOD_FIGURES)[number]
>;

/** The command's fields, without those of the inputs that this kind hides. */
export const profileOf = (values: ProfileValues): Profile => {
  const { name, kind, npc } = values;
  const boxes = LEVELS.filter((level) => values[level] !== "").map((level) => [level, Number(values[level])] as const);
  return {
    ...{ name, kind, npc },
    seen: (npc && values.seen) || undefined,
    generation: kind === "vampire" ? figure(values.generation) : undefined,
    willpower: figure(values.willpower) === 0 ? null : figure(values.willpower),
    boxes: boxes.length > 0 ? Object.fromEntries(boxes) : undefined,
    ...(kind !== "mortal" && Object.fromEntries(BLOOD_FIGURES.map((field) => [field, figure(values[field])]))),
  };
};

interface ProfileProps {
  readonly values: ProfileValues;
  readonly bind: Bind<ProfileValues>;
  /** The character being changed, whose present figures show in the empty inputs. */
  readonly sheet?: Sheet;
}

export const ProfileFields = ({ values, bind, sheet }: ProfileProps) => (
  <>
    <TextField label={t(forms.name)} required autofocus={!sheet} {...bind("name")} />
    <Choice label={t(forms.kind)} options={KINDS.map((kind) => [kind, capitalised(t(KIND[kind]))])} {...bind("kind")} />
    <Fields>
      {values.kind === "vampire" && (
        <NumberField
          label={t(forms.generation)}
          placeholder={String(sheet?.generation ?? 13)}
          {...bind("generation")}
        />
      )}
      <NumberField
        label={t(WILLPOWER)}

        placeholder={sheet?.willpower?.max.toString() ?? t(forms.notCounted)}
        {...bind("willpower")}
      />
    </Fields>
    {sheet?.willpower && <p class="hint">{t(forms.willpowerHint)}</p>}
    <Check label={t(forms.isNpc)} {...bind("npc")} />
    {values.npc && <Check label={t(sight.isSeen)} {...bind("seen")} />}
    {sheet?.npc && !values.npc && <Notice tone="mind">{t(forms.becomesPublic)}</Notice>}
  </>
);

export const ProfileFigures = ({ values, bind, sheet }: ProfileProps) => {
  const kept = sheet?.kind === values.kind && values.generation === "" ? sheet.blood : null;
  const present = { bloodMax: kept?.max, bloodPerTurn: kept?.perTurn, bloodReserve: kept?.reserve };
  return (
    <>
      {values.kind !== "mortal" && (
        <Fold title={t(forms.bloodFigures)}>
          {!kept && <p class="hint">{t(forms.bloodFiguresHint)}</p>}
          <Fields>
            {BLOOD_FIGURES.map((field) => (
              <NumberField label={t(forms[field])} placeholder={present[field]?.toString()} {...bind(field)} />
            ))}
          </Fields>
        </Fold>
      )}
      <Fold title={t(forms.extraBoxes)}>
        <p class="hint">{t(forms.extraBoxesHint)}</p>
        <Fields>
          {LEVELS.map((level) => (
            <NumberField
              label={t(LEVEL[level])}
              min={level === "incapacitated" ? 1 : 0}

              placeholder={String(sheet?.track.boxes.filter((box) => box.level === level).length ?? 1)}
              {...bind(level)}
            />
          ))}
        </Fields>
      </Fold>
    </>
  );
};
