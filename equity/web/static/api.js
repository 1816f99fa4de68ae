// Questions to the server.

const SLOW_MS = 600;

/** The server's reason, and the field at fault if there is one. */
export class Refusal extends Error {
  constructor(detail, field = null) {
    super(detail);
    this.field = field;
  }
}

/** A browser will not send a file that has changed since it was chosen, and fails as if nobody answered. */
async function whyUnsent({ body, signal } = {}) {
  for (const [field, file] of body instanceof FormData && !signal?.aborted ? body : []) {
    if (file instanceof File && !(await file.slice(0, 1).arrayBuffer().catch(() => null))) {
      return new Refusal(`${file.name} has changed or moved since it was chosen. Choose or drop it again.`, field);
    }
  }
  return new Refusal("The server does not answer. Is `equity serve` still running?");
}

/** The response, if it is a success. Every failure is a Refusal. */
export async function request(path, options) {
  const response = await fetch(path, options).catch(async () => {
    throw await whyUnsent(options);
  });
  if (response.ok) return response;
  const { detail, field } = await response.json().catch(() => ({}));
  throw new Refusal(detail ?? `The server failed, with status ${response.status}.`, field);
}

export const get = async (path) => (await request(path)).json();

export async function post(path, question, signal) {
  const content = question instanceof FormData
    ? { body: question }
    : { body: JSON.stringify(question), headers: { "Content-Type": "application/json" } };
  return (await request(path, { method: "POST", signal, ...content })).json();
}

/** It rises when a range is saved, since text that names one may then have another answer. */
export let edition = 0;
export const outdateAnswers = () => edition++;

/** Asks one question at a time. The view hears only of the latest. */
export class Asker {
  #path;
  #view;
  #asked = null;
  #controller = null;

  /** `view` has `answered(answer, question)`, `refused(refusal)`, and may have `waiting()` and `slow()`. */
  constructor(path, view) {
    this.#path = path;
    this.#view = view;
  }

  /** What was asked no longer matters. */
  withdraw() {
    this.#controller?.abort();
    this.#asked = null;
    this.#view.waiting?.();
  }

  /** Ask what `read()` returns. It throws a Refusal if what is typed makes no question. */
  askTyped(read) {
    try {
      this.ask(read());
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      this.withdraw();
      this.#view.refused(refusal);
    }
  }

  async ask(question) {
    const asked = question instanceof FormData ? question : edition + JSON.stringify(question);
    if (asked === this.#asked) return;
    this.withdraw();
    this.#asked = asked;
    const { signal } = (this.#controller = new AbortController());
    const timer = setTimeout(() => signal.aborted || this.#view.slow?.(), SLOW_MS);
    const outcome = await post(this.#path, question, signal).catch((fault) => fault);
    clearTimeout(timer);
    if (signal.aborted) return;
    if (outcome instanceof Error) this.#view.refused(outcome);
    else this.#view.answered(outcome, question);
  }
}
