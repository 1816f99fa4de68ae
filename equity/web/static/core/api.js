// Requests to the server.

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 4000;

export const NO_ANSWER = "The server does not answer. Is “equity serve” still running?";

/** The server's reason, and the field at fault if there is one. */
export class Refusal extends Error {
  constructor(detail, /** @type {?string} */ field = null) {
    super(detail);
    this.field = field;
  }
}

/** The server is gone, busy or failing, so the same request may succeed later. */
export class Outage extends Refusal {}

/** Nothing is wrong, but the user has more to enter. */
export class Unfinished extends Refusal {}

/** For `catch`: a Refusal is an outcome, and anything else is a bug. */
export function asOutcome(fault) {
  if (fault instanceof Refusal) return fault;
  throw fault;
}

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** A browser will not send a file that has changed since it was chosen, and fails as if nobody answered. */
async function whyUnsent(/** @type {RequestInit} */ { body, signal } = {}) {
  for (const [field, file] of body instanceof FormData && !signal?.aborted ? body : []) {
    if (file instanceof File && !(await file.slice(0, 1).arrayBuffer().catch(() => null))) {
      return new Refusal(`${file.name} has changed or moved since it was chosen. Choose or drop it again.`, field);
    }
  }
  return new Outage(NO_ANSWER);
}

/** The response, if it is a success. Every failure is a Refusal. @param {string} path @param {RequestInit} [options] */
export async function request(path, options) {
  const response = await fetch(path, options).catch(async () => {
    throw await whyUnsent(options);
  });
  if (response.ok) return response;
  const { detail, field } = await response.json().catch(() => ({}));
  const Kind = response.status === 429 || response.status >= 500 ? Outage : Refusal;
  throw new Kind(detail ?? `The server failed, with status ${response.status}.`, field);
}

const json = (/** @type {Response} */ response) => response.json().catch(() => Promise.reject(new Outage(NO_ANSWER)));

/** @param {string} path @param {AbortSignal} [signal] */
export const get = (path, signal) => request(path, { signal }).then(json);

/** The server's status gives the request's progress under its `name`. @param {AbortSignal} [signal] */
export function post(path, question, signal, name = "") {
  const isForm = question instanceof FormData;
  const headers = { "X-Question": name, ...(!isForm && { "Content-Type": "application/json" }) };
  return request(path, { method: "POST", signal, headers, body: isForm ? question : JSON.stringify(question) }).then(json);
}

/** The answer or the Refusal that `send()` ends in. After an Outage it is sent again, while that is `wanted()`. @param {(outage: Outage) => void} [hearOfOutage] */
export async function insist(send, wanted, hearOfOutage) {
  for (let delay = FIRST_RETRY_MS; ; delay = Math.min(2 * delay, LAST_RETRY_MS)) {
    const outcome = await send().catch(asOutcome);
    if (!(outcome instanceof Outage && wanted())) return outcome;
    hearOfOutage?.(outcome);
    await pause(delay);
    if (!wanted()) return outcome;
  }
}
