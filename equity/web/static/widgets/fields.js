// Inputs that hold part of the state, and the messages beside them.

import { fill, find, span } from "../core/dom.js";
import { sentence } from "../core/format.js";
import { onRun, state, update, watch } from "../core/state.js";

export const PLAIN_TEXT = /** @type {const} */ ({ autocomplete: "off", autocapitalize: "off", spellcheck: false });

/** Setting an equal value would move the caret. @param {{ value: string }} input */
export function setValue(input, value) {
  if (input.value !== value) input.value = value;
}

/** A change to one of these fields makes the `others` too. */
export function bindWith(others, ...names) {
  for (const name of names) {
    const input = Object.assign(find(`[name="${name}"]`), PLAIN_TEXT);
    onRun(input, (value, gesture) => update({ [name]: value, ...others }, gesture));
    watch(() => setValue(input, state[name]));
  }
}

export const bind = (...names) => bindWith({}, ...names);

/** Show `message` beside a field, or with "" nothing. */
export function flag(name, message) {
  const [input, error] = [find(`[name="${name}"]`), find(`[id="${name}-error"]`)];
  if (error.textContent !== message) fill(error, message && span("", message));
  input?.setAttribute("aria-describedby", `${name}-error`);
  input?.setAttribute("aria-invalid", String(Boolean(message)));
}

/** Put a refusal beside its field and clear the others. Returns it as text if it fits none. */
export function flagAmong(names, refusal) {
  for (const name of names) flag(name, refusal?.field === name ? refusal.message : "");
  return !refusal || names.includes(refusal.field) ? "" : sentence(refusal.message);
}
