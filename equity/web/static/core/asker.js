// A view's latest question, from its asking to its answer.

import { asOutcome, insist, post, Refusal } from "./api.js";
import { followWait } from "./status.js";

/** It rises when a range is saved, since text that names one may then have another answer. */
export let edition = 0;
export const outdateAnswers = () => edition++;

/** Asks one question at a time. The view hears only of the latest. */
export class Asker {
  #path;
  #view;
  /** @type {string | FormData | null} */ #asked = null;
  /** @type {?AbortController} */ #controller = null;
  /** @type {(() => void) | null} */ #endWait = null;

  /**
   * `view` has `answered(answer, question, objection)` and `refused(refusal)`.
   * It may have `waiting()`, and `slow(reason, done)`, which is called again and again in a long wait.
   */
  constructor(path, view) {
    this.#path = path;
    this.#view = view;
  }

  /** What was asked no longer matters. */
  withdraw() {
    this.#controller?.abort();
    this.#endWait?.();
    this.#asked = null;
    this.#view.waiting?.();
  }

  /** The next question has to wait for another answer. */
  postpone() {
    this.withdraw();
    this.#beginWait();
  }

  /** Ask what `read()` returns. It throws a Refusal if what is typed makes no question. */
  askTyped(read, /** @type {?Json} */ extras = null) {
    try {
      this.ask(read(), extras);
    } catch (fault) {
      this.withdraw();
      this.#view.refused(asOutcome(fault));
    }
  }

  /** If one of the `extras` is refused, the question is answered without them, and that refusal is the objection. */
  async ask(question, /** @type {?Json} */ extras = null) {
    const whole = extras ? { ...question, ...extras } : question;
    const asked = whole instanceof FormData ? whole : edition + JSON.stringify(whole);
    if (asked === this.#asked) return;
    this.withdraw();
    this.#asked = asked;
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    const first = await this.#send(whole, signal);
    const objection = first instanceof Refusal && extras && first.field && first.field in extras && !signal.aborted ? first : null;
    const outcome = objection ? await this.#send(question, signal) : first;
    if (signal.aborted) return;
    if (outcome instanceof Refusal) this.#view.refused(outcome);
    else this.#view.answered(outcome, { ...whole, ...outcome.read }, objection);
  }

  #send(question, signal) {
    const attempt = () => {
      const name = Math.random().toString(36);
      this.#beginWait(name);
      return post(this.#path, question, signal, name).finally(this.#endWait);
    };
    return insist(attempt, () => !signal.aborted, (outage) => this.#view.refused(outage));
  }

  #beginWait(/** @type {?string} */ name = null) {
    this.#endWait = this.#view.slow && followWait(name, this.#view.slow);
  }
}
