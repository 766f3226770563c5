import { DAMAGE, LEVEL, WILLPOWER } from "../terms.ts";
import type { Lang, Text } from "../text.ts";
import { aids } from "./aids.ts";
import { forms } from "./forms.ts";
import { manage } from "./manage.ts";
import { table } from "./table.ts";

const LABELS = new Map<string, Text>(
  Object.entries({
    ...DAMAGE,
    ...LEVEL,
    blood: table.blood,
    attack: aids.attack,
    defence: aids.defence,
    damageRolled: aids.damageRolled,
    soak: aids.soak,
    aggravatedBloodCost: manage.aggravatedCost,
    wakingBloodCost: manage.wakingCost,
    bloodMax: forms.bloodMax,
    bloodPerTurn: forms.bloodPerTurn,
    bloodReserve: forms.bloodReserve,
    forSession: forms.countsToward,
    willpower: WILLPOWER,
    generation: forms.generation,
    levels: forms.levels,
    points: forms.willpowerPoints,
    harm: forms.harm,
    nights: forms.nights,
    name: forms.name,
    source: forms.source,
    attacker: forms.attacker,
    purpose: forms.purpose,
    reason: forms.reason,
    note: forms.note,
    status: forms.otherStatus,
  }),
);

/** A quoted path, such as "with.levels". After "not" comes what was typed, which stays as it is. */
const FIELD = /(?<!\bnot? )"(?:\w+\.)*(\w+)"/g;

/** The ledger names a bad field as the API does. This names it as the form does. */
export const withLabels = (detail: string, lang: Lang): string =>
  detail.replace(FIELD, (found, field: string) => {
    const label = LABELS.get(field);
    return label ? `"${label[lang]}"` : found;
  });
