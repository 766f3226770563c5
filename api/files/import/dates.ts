import { isoTime } from "../../../domain/codec.ts";
import { normalise } from "../../../domain/ids.ts";
import type { DateOrder } from "../../../ledger/door.ts";
import { dateOfSerial } from "./xlsx/serials.ts";

const MONTHS = [
  ["january", "enero"],
  ["february", "febrero"],
  ["march", "marzo"],
  ["april", "abril"],
  ["may", "mayo"],
  ["june", "junio"],
  ["july", "julio"],
  ["august", "agosto"],
  ["september", "septiembre", "setiembre"],
  ["october", "octubre"],
  ["november", "noviembre"],
  ["december", "diciembre"],
];

const WEEKDAY =
  /^(?:mon|tue|wed|thu|fri|sat|sun|lun|martes|mie|jue|vie|sab|dom)[a-z]*\.?,? |^mar\.?,? (?=\d+(?: de |[ /.-])(?:[a-z]|\d+[/.-]))/;
const TIME =
  /(?:t|,? (?:at |a las )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.? ?m\.?|h)? ?(z|utc|gmt|[+-]\d\d(?::?\d\d)?)?$/;

const two = (number: number | string): string => String(number).padStart(2, "0");

/** Two digits are read as a spreadsheet reads them. */
const fullYear = (year: string): string => (year.length === 2 ? `${Number(year) < 50 ? 20 : 19}${year}` : year);

const monthOf = (word: string): number =>
  1 + MONTHS.findIndex((names) => word.length >= 3 && names.some((name) => name.startsWith(word)));

/** Each day that the words could mean, as year, month and day. */
const readingsOf = (words: string, order: DateOrder | undefined): (number | string)[][] => {
  const parts = /^(\d{4})(\d\d)(\d\d)$/.exec(words)?.slice(1) ?? words.split(/[ ,./-]+/).filter(Boolean);
  const [first, second, third, ...more] = parts.filter((part) => !/^(de|del|of)$/.test(part));
  if (first === undefined || second === undefined || third === undefined || more.length > 0) return [];
  if (/^\d{4}$/.test(first)) return [[first, monthOf(second) || second, third]];
  const year = fullYear(third);
  if (monthOf(first)) return [[year, monthOf(first), second]];
  if (monthOf(second)) return [[year, monthOf(second), first]];
  const [dmy, mdy] = [
    [year, second, first],
    [year, first, second],
  ];
  return order === undefined ? [dmy, mdy] : [order === "dmy" ? dmy : mdy];
};

const zoneOf = (zone: string): string => {
  const [, hours, minutes = "00"] = /^([+-]\d\d):?(\d\d)?$/.exec(zone) ?? [];
  return hours === undefined ? "Z" : `${hours}:${minutes}`;
};

/** Empty for a local midnight, which is how a workbook stores a bare date. */
const clockOf = ([, hour, minute = "00", second = "00", half, zone]: readonly (string | undefined)[]): string => {
  if (hour === undefined) return "";
  const hours = half && Number(hour) <= 12 ? (Number(hour) % 12) + (half === "p" ? 12 : 0) : hour;
  const clock = `T${two(hours)}:${minute}:${second}${zone ? zoneOf(zone) : ""}`;
  return clock === "T00:00:00" ? "" : clock;
};

/**
 * Every moment that a cell could mean, in ISO 8601: none, one, or the day-first and the month-first reading.
 * One moment always has one spelling, so that a row is recognised in whatever form it was saved.
 */
export const datesOf = (cell: string, order: DateOrder | undefined): string[] => {
  if (cell.length > 80) return [];
  // A spreadsheet that has lost a column's format saves its count of days. These are from 1954 to 2119.
  const serial = /^[2-7]\d{4}([.,]\d+)?$/.test(cell) ? dateOfSerial(Number(cell.replace(",", ".")), false) : undefined;
  const words = normalise(serial ?? cell)
    .replace(/\s+/g, " ")
    .replace(/^'/, "")
    .replace(/(?<=\d)(st|nd|rd|th)\b/, "")
    .replace(WEEKDAY, "");
  const time = TIME.exec(words);
  const moments = readingsOf(words.slice(0, time?.index), order)
    .map((day) => day.map(two).join("-") + clockOf(time ?? []))
    .filter((moment) => isoTime.is(moment));
  return [...new Set(moments)].map((moment) => (time?.[5] ? new Date(moment).toISOString() : moment));
};

/** The one order in which a cell is a date, if it is none in the other. */
export const orderShownBy = (cell: string): DateOrder | undefined => {
  const orders = (["dmy", "mdy"] as const).filter((order) => datesOf(cell, order).length > 0);
  return orders.length === 1 ? orders[0] : undefined;
};
