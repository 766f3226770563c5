import { expect, onTestFinished } from "vitest";
import { runBot } from "../../api/discord/bot.ts";
import { bot } from "../../wording/discord/bot.ts";
import { MADRID, open, play } from "../support/ledger.ts";
import { eventually } from "../support/receiver.ts";
import { snowflake, startDiscord, TOKEN } from "./double.ts";

export const CHANNEL = { id: "800000000000000001", name: "combat", type: 0 };
const GUILD = "700000000000000001";
const [SLASH, PRESS, TYPING] = [2, 3, 4];
const [SUBCOMMAND, USER] = [1, 6];

/** Runs the bot against the double until `stop`, or the test's end. */
export const startBot = (discord, ledger, more = {}) => {
  const [stopping, troubles, ready] = [new AbortController(), [], []];
  const ended = runBot(ledger, {
    token: TOKEN,
    signal: stopping.signal,
    onReady: (name) => ready.push(name),
    onTrouble: ({ en }) => troubles.push(en),
    ...more,
    api: discord.api,
  });
  ended.catch(() => undefined);
  const stop = () => (stopping.abort(), ended);
  onTestFinished(() => stop().catch(() => undefined));
  return { ended, stop, troubles, ready: () => eventually(() => expect(ready).toEqual(["Vitae"])) };
};

/** As Discord's own client would, this sends only what the registered commands declare. */
const dataOf = (discord, verb, values, focused?) => {
  const [name, subname] = verb.split(" ");
  const command = discord.commands.find((each) => each.name === name);
  const declared = subname ? command.options.find((each) => each.name === subname).options : command.options;
  const resolved = { users: {}, members: {} };
  const options = Object.entries(values).map(([option, value]) => {
    const { type, autocomplete, choices } = declared.find((each) => each.name === option);
    if (choices) expect(choices.map((each) => each.value)).toContain(value);
    if (option === focused) return (expect(autocomplete).toBe(true), { name: option, type, value, focused: true });
    if (type !== USER) return { name: option, type, value };
    resolved.users[value.user.id] = value.user;
    return { name: option, type, value: value.user.id };
  });
  if (!focused) expect(declared.filter((each) => each.required && !(each.name in values))).toEqual([]);
  return {
    id: snowflake(),
    type: 1,
    name,
    resolved,
    options: subname ? [{ name: subname, type: SUBCOMMAND, options }] : options,
  };
};

/** Without what fills a deferred answer until the public one has followed it. */
const said = ({ messages }) => messages.filter(({ content }) => !Object.values(bot.below).includes(content));

/** Someone in the server. An answer is one message, unless a test says how many; any more than that fail it. */
export const personIn = (discord, name, { locale = "en-GB", channel = CHANNEL, id = snowflake() } = {}) => {
  const user = { id, username: name.toLowerCase(), global_name: name };
  const send = (type, data) =>
    discord.interact({ type, data, locale, channel, guild_id: GUILD, member: { user, nick: null } });
  const answerTo = async (held, count?) => {
    await eventually(() => expect(said(held).length).toBeGreaterThanOrEqual(count ?? 1));
    onTestFinished(() => expect(said(held)).toHaveLength(count ?? 1));
    return count === undefined ? said(held)[0] : said(held);
  };
  const sends = (verb, values = {}) => send(SLASH, dataOf(discord, verb, values));
  return {
    user,
    sends,
    answerTo,
    types: (verb, values?, count?) => answerTo(sends(verb, values), count),
    presses: (message, label, count?) => {
      expect(Object.keys(message.buttons)).toContain(label);
      return answerTo(send(PRESS, { component_type: 2, custom_id: message.buttons[label] }), count);
    },
    isOffered: async (verb, option, typed = "") => {
      const held = send(TYPING, dataOf(discord, verb, { [option]: typed }, option));
      await eventually(() => expect(held.choices).toBeDefined());
      return held.choices;
    },
    elsewhere: (other) => personIn(discord, name, { locale, channel: other, id }),
  };
};

/** Madrid in a linked channel: Sara tells the story, Ana plays Irena, and Luis, in Spanish, plays Tomás. Rafael is an NPC. */
export const atTheTable = async (ledgerOptions?, botOptions?) => {
  const [discord, ledger] = [await startDiscord(), await open(ledgerOptions)];
  await play(ledger, ...MADRID, { type: "RegisterCharacter", name: "Tomás" });
  const running = startBot(discord, ledger, botOptions);
  await running.ready();
  const [sara, ana, luis] = [
    personIn(discord, "Sara"),
    personIn(discord, "Ana"),
    personIn(discord, "Luis", { locale: "es-419" }),
  ];
  await sara.types("link", { code: (await ledger.issueLinkCode("madrid")).code });
  await sara.types("seat", { person: ana, plays: "irena" });
  await sara.types("seat", { person: luis, plays: "tom" });
  const inChannel = () =>
    discord.messages
      .filter(({ isPrivate }) => !isPrivate)
      .map(({ content }) => content)
      .join("\n");
  const sheet = (character) => ledger.sheet("madrid", character);
  return { discord, ledger, running, sara, ana, luis, inChannel, sheet };
};
