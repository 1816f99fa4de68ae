// Typed numbers. They go to the server as text, and one that has two readings is refused.

import { Refusal } from "./api.js";
import { quote } from "./format.js";

const NUMBER = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const SPACED_THOUSANDS = /^0\d/; // the end of 5 000
const DOTTED_THOUSANDS = /^[1-9]\d{0,2}\.\d\d0$/;
const CURRENCY = /^\p{Sc}\s*(?=.)|(?<=.)\s*\p{Sc}$/u;
const BIG_BLINDS = /(?<=\d)\s*bbs?$/i;
const GROUPED_THOUSANDS = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const DECIMAL_COMMA = /^(\d+,\d{0,2}|0,\d+)$/;

function fault(word) {
  if (/\d,\d/.test(word)) return "has a comma. Write numbers like 5000 or 0.5, with spaces between.";
  if (!NUMBER.test(word)) return "is not a number like 5000 or 0.5.";
  if (SPACED_THOUSANDS.test(word)) return "starts with 0. Write 5000 without a space, and 0.5 with its point.";
  if (DOTTED_THOUSANDS.test(word)) return `has two readings. Write ${word.replace(".", "")} or ${Number(word)}.`;
  return null;
}

/** Numbers with spaces between. */
export function amounts(text, field) {
  const words = text.split(/,?\s+/).map((word) => word.replace(CURRENCY, ""));
  const bare = field === "prizes" ? words.map((word) => word.replace(/(?<=.)%$/, "")) : words;
  const bad = bare.find(fault);
  if (bad !== undefined) throw new Refusal(`${quote(bad || text)} ${fault(bad)}`, field);
  return words;
}

export function amount(text, field) {
  if (/\s/.test(text)) throw new Refusal(`Give one number, not ${quote(text)}.`, field);
  return amounts(text, field)[0];
}

/** A pot or a bet, as players write one: $100, 1,000, 2,5 or 100bb. */
export function bet(text, field) {
  const bare = text.replace(BIG_BLINDS, "").replace(CURRENCY, "");
  if (GROUPED_THOUSANDS.test(bare)) return bare.replaceAll(",", "");
  return DECIMAL_COMMA.test(bare) ? bare.replace(",", ".") : amount(bare, field);
}

const unitOf = (text) => (BIG_BLINDS.test(text) ? "bb" : text.match(CURRENCY)?.[0].trim());

/** The arguments that `readers` make of `textOf(field)`. A blank field is left out. */
export function readFields(readers, textOf) {
  const given = Object.keys(readers).map((field) => [field, textOf(field).trim()]).filter(([, text]) => text);
  const [first, ...others] = given.filter(([field, text]) => readers[field] === bet && unitOf(text));
  const odd = others.find(([, text]) => unitOf(text) !== unitOf(first[1]));
  if (odd) throw new Refusal(`${quote(first[1])} and ${quote(odd[1])} are in different units.`, odd[0]);
  return Object.fromEntries(given.map(([field, text]) => [field, readers[field](text, field)]));
}
