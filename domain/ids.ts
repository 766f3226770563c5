import { LIMITS } from "./limits.ts";

const PLAIN_ID = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;

/** Latin letters whose stroke Unicode does not count as an accent. */
const STROKED: Readonly<Record<string, string>> = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss" };

/** Text without case or accents. In scripts other than Latin and Greek, a mark is part of the letter and stays. */
export const normalise = (text: string): string =>
  /^[ -~]*$/.test(text)
    ? text.toLowerCase()
    : text
        .normalize("NFKD")
        .toLowerCase()
        .replace(/(?<=[\p{sc=Latin}\p{sc=Greek}])\p{M}+/gu, "")
        .replace(/[øłđıß]/g, (letter) => STROKED[letter] ?? letter)
        .normalize("NFC");

/** The runs of letters and digits in a text, without case or accents. */
export const wordsOf = (text: string): string[] => normalise(text).match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];

const [UTF8, ROOM] = [new TextEncoder(), new Uint8Array(LIMITS.id)];

const clip = (id: string): string => id.slice(0, UTF8.encodeInto(id, ROOM).read);

/** The id for a name, which is also how any spelling of an id is looked up. Empty if the name has no letter or digit. */
export const idOf = (name: string): string =>
  name.length <= LIMITS.id && PLAIN_ID.test(name) ? name : clip(wordsOf(name).join("-")).replace(/-$/, "");

/** `irena#2`, or `irena` alone. */
export const nameAndEntry = (typed: string): { name: string; entry: string | undefined } => {
  const [, name = typed, entry] = /^(.+)#(\d+)$/.exec(typed) ?? [];
  return { name, entry };
};
