export const LANGS = ["en", "es"] as const;
export type Lang = (typeof LANGS)[number];

/** Every piece of wording has this type, so neither language can be left out. */
export type Text = Readonly<Record<Lang, string>>;

export const text = (en: string, es: string): Text => ({ en, es });

export const inEach = (say: (lang: Lang) => string): Text => ({ en: say("en"), es: say("es") });

export const joined = (parts: readonly (Text | false | undefined)[], separator: string): Text =>
  inEach((lang) => parts.flatMap((part) => (part ? part[lang] : [])).join(separator));

export const counted = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;

/** From a tag such as `es-MX` or a locale such as `es_ES.UTF-8`. */
export const langOf = (tag: string | undefined): Lang => (/^es(?![a-z])/i.test(tag ?? "") ? "es" : "en");
