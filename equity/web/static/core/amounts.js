// Typed numbers go to the server as text. It reads them, and its answer says how.

/** Numbers with spaces between. */
export const amounts = (text) => text.split(/\s+/);

/** The arguments that `readers` make of `textOf(field)`. A blank field is left out. */
export function readFields(readers, textOf) {
  const given = Object.keys(readers).map((field) => [field, textOf(field).trim()]).filter(([, text]) => text);
  return Object.fromEntries(given.map(([field, text]) => [field, readers[field](text)]));
}
