// Typed numbers. They go to the server as text, and one that has two readings is refused.

import { Refusal } from "./api.js";
import { quote } from "./format.js";

const NUMBER = /^(\d+\.?\d*|\.\d+)$/;
const SPACED_THOUSANDS = /^0\d/; // the end of 5 000
const DOTTED_THOUSANDS = /^[1-9]\d{0,2}\.\d\d0$/;

function fault(word) {
  if (/\d,\d/.test(word)) return "has a comma. Write numbers like 5000 or 0.5, with spaces between.";
  if (!NUMBER.test(word)) return "is not a number like 5000 or 0.5.";
  if (SPACED_THOUSANDS.test(word)) return "starts with 0. Write 5000 without a space, and 0.5 with its point.";
  if (DOTTED_THOUSANDS.test(word)) return `has two readings. Write ${word.replace(".", "")} or ${Number(word)}.`;
  return null;
}

/** Numbers with spaces between. */
export function amounts(text, field) {
  const words = text.split(/,?\s+/);
  const bare = field === "prizes" ? words.map((word) => word.replace(/(?<=.)%$/, "")) : words;
  const bad = bare.find(fault);
  if (bad !== undefined) throw new Refusal(`${quote(bad || text)} ${fault(bad)}`, field);
  return words;
}

export function amount(text, field) {
  if (/\s/.test(text)) throw new Refusal(`Give one number, not ${quote(text)}.`, field);
  return amounts(text, field)[0];
}

/** The arguments that `readers` make of `textOf(field)`. A blank field is left out. */
export function readFields(readers, textOf) {
  const given = Object.keys(readers).filter((field) => textOf(field).trim());
  return Object.fromEntries(given.map((field) => [field, readers[field](textOf(field).trim(), field)]));
}
