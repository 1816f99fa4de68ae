// One seat's range: its text, the server's reading of that, and strokes not yet part of it.

import { Asker, edition, post } from "./api.js";
import { handIn } from "./games.js";
import { game, refresh, state, update } from "./state.js";

const NOTHING = { hand: "", showing: "", size: 0, count: 0, weight: 0, share: 0, combos: {}, warnings: [], ordering: null };

export class SeatRange {
  reading = NOTHING;
  refusal = null;
  #seat;
  #asked = {}; // what the reading is, or will be, for
  #current = false; // whether the reading has caught up with that
  #strokes = [];
  #reader = new Asker("/api/range", {
    answered: (reading) => this.#read(reading, null),
    // A board that is half typed is no board: its own field says what is wrong with it.
    refused: (refusal) => (refusal.field === "board"
      ? this.#reader.ask({ text: this.text, game: state.game })
      : this.#read(NOTHING, refusal)),
  });

  constructor(seat) {
    this.#seat = seat;
  }

  get text() {
    return state.players[this.#seat];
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
    return handIn(this.text, game()) ?? handIn(hand, game()) ?? [];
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

  write(text, gesture) {
    this.#strokes = [];
    update({ players: state.players.with(this.#seat, text) }, gesture);
  }

  /** Follow the state. Strokes made on other text, or before a move in the history, are void. */
  follow(arrived) {
    const same = this.#asked.text === this.text && this.#asked.game === state.game;
    if (arrived || !same) this.#strokes = [];
    const boardMatters = !this.#current || this.refusal || this.reading.on_board;
    if (same && this.#asked.edition === edition && (!boardMatters || this.#asked.board === state.board)) return;
    const question = { text: this.text, game: state.game, board: state.board };
    this.#asked = { ...question, edition };
    this.#current = false;
    this.#reader.ask(question);
  }

  close() {
    this.#strokes = [];
    this.#reader.withdraw();
  }

  paint(combos, weight, gesture) {
    const last = this.#strokes.at(-1);
    if (last && !last.sent && last.gesture === gesture && last.weight === weight) {
      for (const combo of combos) last.combos.add(combo);
    } else {
      this.#strokes.push({ combos: new Set(combos), weight, gesture, sent: false });
    }
    this.#send();
    refresh();
  }

  /** One stroke at a time, since each is painted on the text that the last one made. */
  async #send() {
    const [stroke] = this.#strokes;
    if (!stroke || stroke.sent) return;
    stroke.sent = true;
    const text = this.lacking ? "" : this.text;
    const question = { text, game: state.game, board: this.board, paint: [...stroke.combos], weight: stroke.weight };
    const outcome = await post("/api/range", question).catch((fault) => fault);
    if (this.#strokes[0] !== stroke) return;
    if (outcome instanceof Error) {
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
