import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ROLE, shell } from "../../wording/web/shell.ts";
import type { Me } from "../client/ledger.ts";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { Choice } from "../kit/fields.tsx";
import { PhonesSwitch } from "../manage/phones.tsx";
import { StorageBanner } from "../standalone/keeping.tsx";
import { signOut } from "../state/credentials.ts";
import { chooseLanguage, language, t } from "../state/language.ts";
import { go, hrefOf, route } from "../state/route.ts";
import { standalone } from "../state/standalone.ts";
import { HeldInvitations } from "./held-invitations.tsx";
import { LossBanner } from "./loss-banner.tsx";
import { TryingBanner } from "./trying-banner.tsx";

const PRODUCT = "Vitae Ledger";

export const LanguageChoice = () => (
  <Choice
    label={t(shell.language)}
    value={language.value}
    onChange={chooseLanguage}
    options={[
      ["en", "English"],
      ["es", "Español"],
    ]}
  />
);

const Menu = ({ me, onClose }: { me: Me | undefined; onClose: () => void }) => (
  <Dialog title={t(shell.menu)} onClose={onClose}>
    <LanguageChoice />
    <div class="menu">
      <a class="button plain" href={hrefOf(["chronicles"])} onClick={onClose}>
        {t(shell.chronicles)}
      </a>
      <a class="button plain" href={hrefOf(["api"])} onClick={onClose}>
        {t(shell.apiDocs)}
      </a>
      {me && !standalone.value && (
        <Button
          onClick={() => {
            signOut();
            go(hrefOf([]));
          }}
        >
          {t(shell.signOut)}
        </Button>
      )}
    </div>
    {me?.role === "owner" && !standalone.value && <PhonesSwitch />}
    <HeldInvitations />
    <p class="hint">
      {me && !standalone.value && `${t(shell.signedInAs(me.name, ROLE[me.role]))}. ${t(shell.signOutHint)} `}
      {t(shell.fanTool)}
    </p>
  </Dialog>
);

interface FrameProps {
  readonly me?: Me;
  /** Stands in the masthead in place of the product's name. */
  readonly name?: string;
  readonly home?: string;
  /** Names the view in the browser's tab. */
  readonly title?: string;
  readonly tabs?: ComponentChildren;
  readonly status?: ComponentChildren;
  readonly footer?: ComponentChildren;
  readonly children: ComponentChildren;
}

export const Frame = ({ me, name = PRODUCT, home = hrefOf([]), title, tabs, status, footer, children }: FrameProps) => {
  const [menu, setMenu] = useState(false);
  const main = useRef<HTMLElement>(null);
  useEffect(() => void (document.title = title ? `${title} · ${name}` : name), [title, name]);
  const place = route.value.path.join("/");
  const left = useRef(place);
  useEffect(() => {
    scrollTo(0, 0);
    // The link that led here may have gone with its view, and taken the focus along.
    if (left.current !== place && document.activeElement === document.body)
      main.current?.focus({ preventScroll: true });
    left.current = place;
  }, [place]);
  return (
    <div class="frame">
      <header class="masthead">
        <button type="button" class="button primary skip" onClick={() => main.current?.focus()}>
          {t(shell.skip)}
        </button>
        <a class="brand" href={home}>
          <img src="icon.svg" alt="" width="30" height="30" />
          <span>{name}</span>
        </a>
        {tabs}
        {status}
        <Button look="quiet" icon="menu" label={t(shell.menu)} onClick={() => setMenu(true)} />
      </header>
      <main ref={main} tabIndex={-1}>
        {me?.role === "owner" && <LossBanner />}
        {standalone.value ? <StorageBanner /> : me && <TryingBanner me={me} />}
        {children}
      </main>
      {footer}
      {menu && <Menu me={me} onClose={() => setMenu(false)} />}
    </div>
  );
};
