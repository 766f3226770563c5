import type { Damage } from "../../domain/character/track.ts";
import type { Command, CommandOf } from "../../domain/commands.ts";
import { type Lang, text } from "../../wording/text.ts";

export const CHRONICLE = "cadiz";

type Unaddressed<C> = C extends Command ? Omit<C, "chronicle"> : never;
type Order = Unaddressed<Command>;
type More<T extends Command["type"]> = Partial<Omit<CommandOf<T>, "type" | "chronicle">>;

/** Who entered it, and what. */
export type DemoStep = readonly [actor: string, order: Order];

const STORYTELLER = "Marta";
const PLAYERS = new Map([
  ["irena", "Lucía"],
  ["tomas", "Dani"],
  ["odile", "Sam"],
  ["wren", "Noor"],
]);

const told = (order: Order): DemoStep => [STORYTELLER, order];
const played = (order: Order & { character: string }): DemoStep => [PLAYERS.get(order.character) ?? STORYTELLER, order];

const join = (character: string, name: string, more: More<"RegisterCharacter">): DemoStep =>
  told({ type: "RegisterCharacter", character, name, ...more });
const retire = (character: string): DemoStep => told({ type: "ChangeCharacter", character, retired: true });
const hit = (character: string, levels: number, damage: Damage, source: string, more?: More<"ApplyDamage">): DemoStep =>
  told({ type: "ApplyDamage", character, levels, damage, source, ...more });
const heal = (character: string, points: number, more: More<"SpendBloodToHeal"> = { spread: true }): DemoStep =>
  played({ type: "SpendBloodToHeal", character, points, ...more });
const spend = (character: string, points: number, purpose: string): DemoStep =>
  played({ type: "SpendBlood", character, points, purpose });
const feed = (character: string, points: number, source: string): DemoStep =>
  played({ type: "GainBlood", character, points, source });
const drink = (to: string, points: number, from: string, more?: More<"TransferBlood">): DemoStep =>
  told({ type: "TransferBlood", character: from, to, points, ...more });
const recover = (character: string, levels: number, damage: Damage, reason: string): DemoStep =>
  told({ type: "GrantRecovery", character, levels, damage, reason });
const night = (more?: More<"StartNight">): DemoStep => told({ type: "StartNight", ...more });
const start = (title: string): DemoStep => told({ type: "StartSession", title });
const turn = (number: number | null, title?: string): DemoStep => told({ type: "SetTurn", turn: number, title });
const END = told({ type: "EndSession" });

/** The demo chronicle, an evening at a time. */
export const scriptIn = (lang: Lang): DemoStep[][] => {
  const t = (en: string, es: string): string => text(en, es)[lang];
  const [pistol, shotgun] = [t("pistol", "pistola"), t("shotgun", "escopeta")];
  const [fists, hook] = [t("fists", "puños"), t("boathook", "bichero")];
  const [claws, fire, fall] = [t("claws", "garras"), t("fire", "fuego"), t("fall", "caída")];
  const [celerity, strength] = [t("Celerity", "Celeridad"), t("Strength", "Fuerza")];
  const [blush, presence] = [t("passing for human", "parecer humano"), t("Presence", "Presencia")];
  const [hunt, herd] = [t("hunting", "caza"), t("herd", "rebaño")];
  const rest = t("A week in bed", "Una semana en cama");
  const [docker, hound] = [t("Docker", "Estibador"), t("The Salt Hound", "El Sabueso de Sal")];
  const [amparo, sexton] = [t("Sister Amparo", "Sor Amparo"), t("The Sexton", "El Sacristán")];
  const by = (attacker: string) => ({ attacker });

  return [
    [
      told({ type: "CreateChronicle", name: t("The Salt Tithe", "El diezmo de sal") }),
      join("irena", "Irena Valcárcel", { generation: 11 }),
      join("tomas", "Tomás Ferro", { generation: 10, boxes: { bruised: 2 }, willpower: 6 }),
      join("odile", "Odile Marchetti", { generation: 8, blood: 12 }),
      join("wren", "Wren Okafor", { generation: 14, blood: 8 }),
      join("pilar", "Pilar Roig", { kind: "ghoul", bloodMax: 2 }),
      start(t("Cargo without papers", "Carga sin papeles")),
      night(),
      spend("odile", 1, blush),
      join("rafael", "Rafael", { generation: 12, npc: true }),
      join("docker", docker, { kind: "mortal", npc: true }),
      turn(1, t("The docks", "El muelle")),
      hit("irena", 1, "lethal", pistol, {
        attacker: "Rafael",
        note: t("First shot, from behind the crates", "Primer disparo, desde detrás de las cajas"),
      }),
      spend("tomas", 1, strength),
      hit("docker", 4, "bashing", fists, by("Tomás Ferro")),
      hit("tomas", 3, "bashing", hook, by(docker)),
      told({
        type: "CorrectEntry",
        character: "tomas",
        entry: 4,
        with: { type: "ApplyDamage", damage: "bashing", levels: 1, source: hook, attacker: docker },
        reason: t("We forgot to halve it", "Olvidamos dividirlo a la mitad"),
      }),
      turn(2),
      heal("irena", 1, {}),
      hit("rafael", 2, "lethal", pistol, by("Irena Valcárcel")),
      hit("docker", 3, "bashing", fists, by("Tomás Ferro")),
      turn(null),
      heal("tomas", 1),
      feed("irena", 2, hunt),
      retire("docker"),
      END,
    ],
    [
      start(t("The tide table", "La tabla de mareas")),
      night({ nights: 2 }),
      heal("rafael", 2),
      feed("wren", 4, hunt),
      feed("odile", 5, herd),
      spend("odile", 1, presence),
      hit("wren", 3, "bashing", fall, { note: t("Off the roof of the fish market", "Desde el tejado de la lonja") }),
      heal("wren", 2),
      join("hound", hound, { generation: 9, npc: true }),
      turn(1, t("The fish market", "La lonja")),
      spend("irena", 1, celerity),
      hit("odile", 2, "aggravated", claws, by(hound)),
      told({
        type: "MoveHit",
        character: "odile",
        to: "tomas",
        reason: t("Tomás had stepped in front of her", "Tomás se había puesto delante"),
      }),
      hit("hound", 3, "lethal", shotgun, by("Pilar Roig")),
      hit("pilar", 3, "bashing", fists, by(hound)),
      turn(2),
      spend("irena", 1, celerity),
      hit("hound", 2, "lethal", pistol, by("Irena Valcárcel")),
      turn(3),
      heal("hound", 2, {}),
      turn(null),
      feed("tomas", 4, hunt),
      END,
    ],
    [
      start(t("A chapel under the sea wall", "Una capilla bajo el malecón")),
      told({ type: "SetHouseRules", aggravatedBloodCost: 4 }),
      night(),
      recover("tomas", 1, "aggravated", t("A day's sleep in the ice house", "Un día de sueño en la nevera")),
      recover("pilar", 3, "bashing", rest),
      feed("irena", 5, hunt),
      join("amparo", amparo, { kind: "mortal", npc: true }),
      join("sexton", sexton, { kind: "mortal", npc: true }),
      hit("wren", 4, "lethal", shotgun, by(sexton)),
      hit("odile", 1, "aggravated", fire, by(amparo)),
      spend("odile", 2, celerity),
      heal("wren", 1, {}),
      hit("wren", 4, "lethal", shotgun, by(sexton)),
      told({
        type: "RuleOnOverflow",
        character: "wren",
        case: 10,
        outcome: "torpor",
        reason: t("She drops among the pews", "Cae entre los bancos"),
      }),
      played({ type: "SpendWillpower", character: "tomas", points: 1, purpose: t("holding back", "contenerse") }),
      played({ type: "SetStatus", character: "tomas", status: "frenzy", on: true }),
      spend("tomas", 1, strength),
      hit("sexton", 5, "lethal", hook, by("Tomás Ferro")),
      hit("tomas", 2, "lethal", pistol, by(amparo)),
      hit("sexton", 4, "lethal", hook, by("Tomás Ferro")),
      told({ type: "RuleOnOverflow", character: "sexton", case: 3, outcome: "death" }),
      played({ type: "SetStatus", character: "tomas", status: "frenzy", on: false }),
      retire("sexton"),
      END,
    ],
    [
      start(t("What the Prince is owed", "Lo que se le debe al Príncipe")),
      hit("irena", 1, "bashing", fall, {
        forSession: 3,
        note: t("The crypt stairs, missed last week", "La escalera de la cripta: se nos pasó"),
      }),
      feed("odile", 6, herd),
      drink("wren", 6, "odile", { note: t("From her wrist", "De su muñeca") }),
      heal("wren", 5),
      told({
        type: "SetCondition",
        character: "wren",
        condition: "active",
        reason: t("Roused by older blood", "La despierta una sangre más antigua"),
      }),
      night(),
      feed("odile", 7, herd),
      recover("odile", 1, "aggravated", t("A day's sleep", "Un día de sueño")),
      feed("tomas", 7, hunt),
      heal("tomas", 2),
      heal("irena", 1),
      spend("odile", 1, presence),
      spend("irena", 1, blush),
      hit("irena", 2, "bashing", fists, by("Rafael")),
      told({ type: "RevertEntry", character: "irena", reason: t("Her dodge held", "Sí había esquivado") }),
      hit("rafael", 2, "bashing", fists, by("Irena Valcárcel")),
      hit("odile", 1, "lethal", t("knife", "navaja"), by("Rafael")),
      heal("odile", 1, {}),
      heal("rafael", 2),
      feed("wren", 5, hunt),
      heal("hound", 3),
      END,
    ],
    [
      start(t("Low water", "Bajamar")),
      night({ nights: 30, hunting: true }),
      told({ type: "LoseBlood", character: "pilar", points: 1, reason: t("A month has passed", "Ha pasado un mes") }),
      drink("pilar", 1, "odile", { note: t("Her monthly vitae", "Su vitae del mes") }),
      night(),
      feed("irena", 3, hunt),
      turn(1, t("The slipway", "El varadero")),
      spend("irena", 1, celerity),
      hit("rafael", 3, "lethal", pistol, by("Irena Valcárcel")),
      hit("irena", 2, "lethal", pistol, by("Rafael")),
      hit("tomas", 3, "bashing", fists, by(hound)),
      turn(2),
      spend("odile", 2, celerity),
      hit("hound", 1, "aggravated", fire, by("Odile Marchetti")),
      hit("pilar", 1, "bashing", fall),
      hit("irena", 1, "aggravated", claws, by(hound)),
      turn(3),
      heal("tomas", 1, {}),
      hit("irena", 1, "bashing", fall),
      hit("rafael", 2, "bashing", fists, by("Tomás Ferro")),
      hit("rafael", 4, "lethal", shotgun, {
        attacker: "Pilar Roig",
        note: t("Both barrels, on the slipway", "Los dos cañones, en la rampa del varadero"),
      }),
    ],
  ];
};
