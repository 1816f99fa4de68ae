// Typed numbers go to the server as text. It reads them, and its answer says how.

/** Numbers with spaces between. */
export const amounts = (text) => text.split(/\s+/);

/** An amount as the text of a field. `1.125` could be read as thousands, and `1.1250` cannot. */
export const written = (amount) => String(Number(amount.toPrecision(9))).replace(/^[1-9]\d{0,2}\.\d{3}$/, "$&0");

/** The arguments that `readers` make of `textOf(field)`. A blank field is left out. */
export function readFields(readers, textOf) {
  const given = Object.keys(readers).map((field) => [field, textOf(field).trim()]).filter(([, text]) => text);
  return Object.fromEntries(given.map(([field, text]) => [field, readers[field](text)]));
}
