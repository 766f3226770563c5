import { LEVEL } from "../wording/terms.ts";
import { PARAM, VERB } from "../wording/verbs.ts";
import { type Given, param } from "./params.ts";
import { WHO } from "./play.ts";
import { verb } from "./verb.ts";
import { characters, counts, number, text, toggle } from "./words.ts";

// The verbs that run a chronicle and keep its characters.

const KINDS = ["vampire", "ghoul", "mortal"] as const;

const kindFlag = (kind: (typeof KINDS)[number]) =>
  param(`--${kind}`, toggle, PARAM[kind], { conflicts: KINDS.filter((other) => other !== kind) });

export const PROFILE = {
  vampire: kindFlag("vampire"),
  ghoul: kindFlag("ghoul"),
  mortal: kindFlag("mortal"),
  generation: param("-g, --generation <number>", number, PARAM.generation),
  bloodMax: param("--blood-max <points>", number, PARAM.bloodMax),
  bloodPerTurn: param("--blood-per-turn <points>", number, PARAM.bloodPerTurn),
  bloodReserve: param("--blood-reserve <points>", number, PARAM.bloodReserve),
  boxes: param("--box <level=count>", counts(LEVEL, "bruised=2"), PARAM.box),
  willpower: param("--willpower <rating>", number, PARAM.willpower),
  npc: param("--npc", toggle, PARAM.npc, { negated: PARAM.notNpc }),
  seen: param("--seen", toggle, PARAM.seen, { negated: PARAM.notSeen }),
};

export const profileOf = <G extends Given<typeof PROFILE>>({ vampire, ghoul, mortal, willpower, ...given }: G) => ({
  ...given,
  kind: KINDS.find((kind) => ({ vampire, ghoul, mortal })[kind]),
  willpower: willpower === 0 ? null : willpower,
});

export const CHRONICLE = {
  rules: verb(
    VERB.rules,
    "SetHouseRules",
    {
      aggravatedBloodCost: param("--aggravated <points>", number, PARAM.aggravatedCost),
      wakingBloodCost: param("--waking <points>", number, PARAM.wakingCost),
      privateSheets: param("--private-sheets", toggle, PARAM.privateSheets, { negated: PARAM.openSheets }),
    },
    (given) => ({ type: "SetHouseRules", ...given }),
  ),

  "session start": verb(
    VERB.sessionStart,
    undefined,
    { title: param("[title...]", text, PARAM.title), number: param("--number <number>", number, PARAM.sessionNumber) },
    (given) => ({ type: "StartSession", ...given }),
  ),

  "session end": verb(VERB.sessionEnd, undefined, {}, (given) => ({ type: "EndSession", ...given })),

  night: verb(
    VERB.night,
    "PayWakingCost",
    {
      nights: param("[nights]", number, PARAM.nights),
      except: param("--except <characters>", characters, PARAM.except),
      hunting: param("--hunting", toggle, PARAM.hunting),
    },
    (given) => ({ type: "StartNight", ...given }),
  ),

  change: verb(
    VERB.change,
    "ChangeCharacter",
    {
      character: WHO,
      name: param("--name <name>", text, PARAM.name),
      ...PROFILE,
      spill: param("--spill", toggle, PARAM.spill),
      retired: param("--retired", toggle, PARAM.retire, { negated: PARAM.unretire }),
    },
    (given) => ({ type: "ChangeCharacter", ...profileOf(given) }),
  ),
};
