import { signal } from "@preact/signals";
import { signIn, tokenInLink } from "./credentials.ts";

export interface PageRoute {
  readonly path: readonly string[];
  readonly query: URLSearchParams;
}

export type Query = Readonly<Record<string, string | number | boolean | null | undefined>>;

/** With its `?`, and without the fields that are empty. */
export const queryString = (query: Query): string => {
  const given = Object.entries(query).flatMap(([key, value]) => ((value ?? "") === "" ? [] : [[key, String(value)]]));
  return given.length === 0 ? "" : `?${new URLSearchParams(given).toString()}`;
};

export const hrefOf = (path: readonly string[], query: Query = {}): string =>
  `#/${path.map(encodeURIComponent).join("/")}${queryString(query)}`;

const decoded = (segment: string): string => {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
};

export const routeOf = (hash: string): PageRoute => {
  const [path = "", query] = hash.slice(1).split("?");
  return { path: path.split("/").filter(Boolean).map(decoded), query: new URLSearchParams(query) };
};

/** A token leaves the address at once, so that it is in no bookmark or shared screen. */
const arrive = (): PageRoute => {
  const secret = tokenInLink(location.hash);
  if (secret !== null) {
    history.replaceState(null, "", "#/");
    signIn(secret);
  }
  return routeOf(location.hash);
};

/** Whether this page was opened at an address that is of no use to another device. */
export const onLoopback = /^(?:(?:.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

export const route = signal(arrive());

let rewrite: number | undefined;

addEventListener("hashchange", () => {
  clearTimeout(rewrite);
  route.value = arrive();
});

export const go = (href: string): void => void (location.hash = href);

/** Moves without a step in the browser's history. Browsers ration address changes, so a run of them is written once. */
export const shift = (href: string): void => {
  route.value = routeOf(href);
  clearTimeout(rewrite);
  rewrite = window.setTimeout(() => history.replaceState(null, "", href), 150);
};

/** Binds a control to one field of the address, so that a filtered view can be linked to. */
export const bindQuery = (key: string) => ({
  value: route.value.query.get(key) ?? "",
  onChange: (value: string): void => {
    const { path, query } = route.value;
    shift(hrefOf(path, { ...Object.fromEntries(query), [key]: value }));
  },
});
