// What Discord's documents say that it refuses. Each function lists the faults of one request's body.

const NAME = /^[-_\p{Ll}\p{Lo}\p{N}]{1,32}$/u;
const LOCALES = ["es-ES", "es-419"];

const unless = (isFine, fault) => (isFine ? [] : [fault]);
const fits = (words, most) => typeof words === "string" && words.length >= 1 && words.length <= most;
const allOf = (item, field) => [item[field], ...Object.values(item[`${field}_localizations`] ?? {})];

/** Of each field, the longest translation counts. */
const sizeOf = (item) =>
  ["name", "description", "value"].reduce(
    (sum, field) => sum + Math.max(...allOf(item, field).map((words) => String(words ?? "").length)),
    [...(item.options ?? []), ...(item.choices ?? [])].reduce((sum, each) => sum + sizeOf(each), 0),
  );

const siblingFaults = (items, most, where) => [
  ...unless(items.length <= most, `${where}: too many`),
  ...unless(!items.some(({ required }, nth) => required && nth > 0 && !items[nth - 1].required), `${where}: order`),
  ...[undefined, ...LOCALES].flatMap((locale) => {
    const names = items.map(({ name, name_localizations }) => name_localizations?.[locale] ?? name);
    return unless(new Set(names).size === names.length, `${where}: a name twice`);
  }),
  ...items.flatMap((item) => {
    const at = `${where} ${item.name}`;
    return [
      ...unless(
        allOf(item, "name").every((name) => NAME.test(name)),
        `${at}: name`,
      ),
      ...unless(
        allOf(item, "description").every((words) => fits(words, 100)),
        `${at}: description`,
      ),
      ...unless(
        Object.keys(item.name_localizations ?? {}).every((each) => LOCALES.includes(each)),
        `${at}: locale`,
      ),
      ...unless(!(item.choices && item.autocomplete) && (item.choices ?? []).length <= 25, `${at}: choices`),
      ...siblingFaults(item.options ?? [], 25, at),
    ];
  }),
];

export const commandFaults = (commands) => [
  ...siblingFaults(commands, 100, "commands"),
  ...commands.flatMap((command) => unless(sizeOf(command) <= 8000, `${command.name}: too long`)),
];

export const choiceFaults = ({ choices }) => [
  ...unless(choices.length <= 25, "too many choices"),
  ...unless(
    choices.every(({ name, value }) => fits(name, 100) && fits(value, 100)),
    "a choice's length",
  ),
];

export const messageFaults = ({ content, components = [], allowed_mentions }) => {
  const buttons = components.flatMap((row) => row.components);
  return [
    ...unless(fits(content?.trim(), 2000) && content.length <= 2000, "content's length"),
    ...unless(
      components.length <= 5 && components.every((row) => row.components.length > 0 && row.components.length <= 5),
      "rows",
    ),
    ...unless(
      buttons.every(({ custom_id, label }) => fits(custom_id, 100) && fits(label, 80)),
      "a button's length",
    ),
    ...unless(new Set(buttons.map(({ custom_id }) => custom_id)).size === buttons.length, "a custom_id twice"),
    // Discord would take this one, and ring whoever the text names.
    ...unless(allowed_mentions?.parse?.length === 0, "mentions are allowed"),
  ];
};
