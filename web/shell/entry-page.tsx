import type { ComponentChildren } from "preact";
import { shell } from "../../wording/web/shell.ts";
import { t } from "../state/language.ts";
import { LanguageChoice } from "./frame.tsx";

/** The narrow page outside any chronicle. */
export const EntryPage = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <div class="entry-page">
    <div class="entry-page-panel">
      <img src="icon.svg" alt="" width="84" height="84" />
      <h1>{title}</h1>
      <p>{t(shell.tagline)}</p>
    </div>
    {children}
    <LanguageChoice />
  </div>
);
