import { signal } from "@preact/signals";
import { type Lang, langOf, type Text } from "../../wording/text.ts";
import { inBrowser } from "./storage.ts";

export const language = signal<Lang>(langOf(inBrowser.read("lang") ?? navigator.language));

export const chooseLanguage = (lang: Lang): void => {
  inBrowser.write("lang", lang);
  language.value = lang;
};

export const t = (words: Text): string => words[language.value];

/** The reader's own region where it has this language, so that day and month fall in their order. */
const locale = (): string => navigator.languages.find((tag) => tag.startsWith(language.value)) ?? language.value;

export const dayText = (time: string): string => new Date(time).toLocaleDateString(locale(), { dateStyle: "medium" });

export const timeText = (time: string): string =>
  new Date(time).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

export const capitalised = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);
