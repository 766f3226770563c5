interface TabsProps {
  readonly label: string;
  readonly look: "views" | "sections";
  readonly tabs: readonly { readonly href: string; readonly words: string; readonly current: boolean }[];
}

export const Tabs = ({ label, look, tabs }: TabsProps) => (
  <nav class={`tabs ${look}`} aria-label={label}>
    {tabs.map(({ href, words, current }) => (
      <a key={href} href={href} aria-current={current ? "page" : undefined}>
        {words}
      </a>
    ))}
  </nav>
);
