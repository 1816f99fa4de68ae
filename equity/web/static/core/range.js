// One seat's range: its text, the server's reading of that, and strokes not yet part of it.

import { insist, post, Refusal } from "./api.js";
import { Asker, edition } from "./asker.js";
import { asTyped, handIn } from "./games.js";
import { game, refresh, state, update } from "./state.js";
import { soFar } from "./steps.js";

const NOTHING = { hand: "", showing: "", size: 0, count: 0, weight: 0, share: 0, combos: {}, warnings: [], ordering: null };

export class SeatRange {
  reading = NOTHING;
  /** @type {?Refusal} */ refusal = null;
  draft = []; // the first cards of a hand that is to replace the text
  #seat;
  #asked = {}; // what the reading is, or will be, for
  #current = false; // whether the reading has caught up with that
  #strokes = [];
  /** @type {?{ gesture: object, text: string, board: string }} */ #canvas = null; // the latest gesture, with the text and board that it started from
  #reader = new Asker("/api/range", {
    answered: (reading) => this.#read(reading, null),
    // A board that is half typed is no board: its own field says what is wrong with it.
    refused: (refusal) => (refusal.field === "board"
      ? this.#reader.ask({ text: this.soFar, game: state.game })
      : this.#read(NOTHING, refusal)),
  });

  constructor(seat) {
    this.#seat = seat;
  }

  get text() {
    return state.players[this.#seat];
  }

  get soFar() {
    return soFar(this.text, state);
  }

  /** The board, if the text narrows on it. */
  get board() {
    return this.reading.on_board ? state.board : "";
  }

  get painting() {
    return this.#strokes.length > 0;
  }

  /** The cards of a known hand, or of the start of one. */
  get cards() {
    const { hand } = this.#current ? this.reading : NOTHING;
    return handIn(this.text, game()) ?? asTyped(handIn(hand, game()) ?? [], this.text);
  }

  /** How many cards a hand that has been started still needs. */
  get lacking() {
    return this.cards.length && Math.max(0, game().fewest_cards - this.cards.length);
  }

  /** How many cards the player has so far. */
  get size() {
    return this.cards.length || this.reading.size;
  }

  weightOf(combo) {
    return this.#strokes.findLast(({ combos }) => combos.has(combo))?.weight ?? this.reading.combos[combo] ?? 0;
  }

  write(text, /** @type {?object} */ gesture = null) {
    this.#strokes = [];
    update({ players: state.players.with(this.#seat, text) }, gesture);
  }

  /** Follow the state. Strokes and drafts made on other text, or before a move in the history, are void. */
  follow(arrived) {
    const same = this.#asked.text === this.soFar && this.#asked.game === state.game;
    if (arrived || !same) [this.#strokes, this.#canvas, this.draft] = [[], null, []];
    const boardMatters = !this.#current || this.refusal || this.reading.on_board;
    if (same && this.#asked.edition === edition && (!boardMatters || this.#asked.board === state.board)) return;
    const question = { text: this.soFar, game: state.game, board: state.board };
    this.#asked = { ...question, edition };
    this.#current = false;
    this.#reader.ask(question);
  }

  close() {
    this.#strokes = [];
    this.#reader.withdraw();
  }

  /** `combos` are all that the gesture covers so far. It may have let some go again. */
  paint(combos, weight, gesture) {
    const last = this.#strokes.at(-1);
    if (last?.gesture === gesture && !last.sent) this.#strokes.pop();
    this.#strokes.push({ combos: new Set(combos), weight, gesture, sent: false });
    this.#send();
    refresh();
  }

  /** One stroke at a time, since each gesture is painted on the text that the last one made. */
  async #send() {
    const [stroke] = this.#strokes;
    if (!stroke || stroke.sent) return;
    stroke.sent = true;
    if (!this.#canvas || this.#canvas.gesture !== stroke.gesture) {
      this.#canvas = { gesture: stroke.gesture, text: this.lacking ? "" : this.soFar, board: this.board };
    }
    const { text, board } = this.#canvas;
    const question = { text, game: state.game, board, paint: [...stroke.combos], weight: stroke.weight };
    const isWanted = () => this.#strokes[0] === stroke;
    const outcome = await insist(() => post("/api/range", question), isWanted);
    if (!isWanted()) return;
    if (outcome instanceof Refusal) {
      this.#strokes = [];
      return this.#read(this.reading, outcome);
    }
    this.#strokes.shift();
    this.#reader.withdraw();
    this.#asked = { text: outcome.text, game: state.game, board: state.board, edition };
    [this.reading, this.refusal, this.#current] = [outcome, null, true];
    update({ players: state.players.with(this.#seat, outcome.text) }, stroke.gesture);
    this.#send();
  }

  #read(reading, refusal) {
    [this.reading, this.refusal, this.#current] = [reading, refusal, true];
    refresh();
  }
}
