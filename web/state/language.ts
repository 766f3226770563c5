import { type Lang, langOf, type Text } from "../../wording/text.ts";
import { cell } from "./cell.ts";
import { inBrowser } from "./storage.ts";

export const language = cell<Lang>(langOf(inBrowser.read("lang") ?? navigator.language));

export const chooseLanguage = (lang: Lang): void => {
  inBrowser.write("lang", lang);
  language.set(lang);
};

/** The whole app is drawn again when the language changes, so this needs no hook. */
export const t = (words: Text): string => words[language.get()];

/** The reader's own region where it has this language, so that day and month fall in their order. */
const locale = (): string => navigator.languages.find((tag) => tag.startsWith(language.get())) ?? language.get();

export const dayText = (time: string): string => new Date(time).toLocaleDateString(locale(), { dateStyle: "medium" });

export const timeText = (time: string): string =>
  new Date(time).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

export const capitalised = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);
