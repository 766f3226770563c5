import { manage, SECTION } from "../../wording/web/manage.ts";
import { Tabs } from "../kit/tabs.tsx";
import { NeedsServer } from "../standalone/keeping.tsx";
import { t } from "../state/language.ts";
import { route } from "../state/route.ts";
import { standalone } from "../state/standalone.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { Backups } from "./backups.tsx";
import { Characters } from "./characters.tsx";
import { Discord } from "./discord.tsx";
import { Export } from "./export.tsx";
import { HouseRules } from "./house-rules.tsx";
import { Import } from "./import.tsx";
import { Invitations } from "./invitations.tsx";
import { Recap } from "./recap.tsx";
import { Seals } from "./seals.tsx";

const Files = () => (
  <>
    <Import />
    <Export />
  </>
);

const SECTIONS = [
  ["characters", Characters],
  ["invitations", Invitations],
  ["discord", Discord],
  ["rules", HouseRules],
  ["files", Files],
  ["backups", Backups],
  ["recap", Recap],
  ["seals", Seals],
] as const;

const OF_A_SERVER: readonly string[] = ["invitations", "discord"];

export const Manage = () => {
  const { href } = useChronicle();
  const [shown, Section] = SECTIONS.find(([name]) => name === route.value.path[3]) ?? SECTIONS[0];
  const tabs = SECTIONS.map(([name]) => ({
    href: href(`manage/${name}`),
    words: t(SECTION[name]),
    current: name === shown,
  }));
  return (
    <div class="manage">
      <Tabs look="sections" label={t(manage.sections)} tabs={tabs} />
      <div class="stack">{standalone.value && OF_A_SERVER.includes(shown) ? <NeedsServer /> : <Section />}</div>
    </div>
  );
};
