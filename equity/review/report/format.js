"use strict";

const { element, cards } = Theme;
const settings = JSON.parse(document.getElementById("settings").textContent);
const BOARD_SIZES = { preflop: 0, flop: 3, turn: 4, river: 5 };
const TOURNAMENT = "tournament chips";

const Format = (() => {
  const NONE = "–";
  const formatter = (least, most) =>
    new Intl.NumberFormat("en", { minimumFractionDigits: least, maximumFractionDigits: most }).format;
  const [whole, tenths, cents] = [formatter(0, 0), formatter(1, 1), formatter(2, 12)];
  const span = (className, ...children) => element("span", { className }, ...children);

  /** Amounts are decimal text, which Intl formats without rounding. */
  const money = (amount) => (amount == null ? NONE : (amount.includes(".") ? cents : whole)(amount));
  const blinds = (count) => (count == null ? NONE : `${tenths(count)} bb`);
  const percent = (share) => (share == null ? NONE : `${tenths(100 * share)}%`);

  const equity = (figure) => (figure.error ? "≈" : "") + percent(figure.equity);

  function signed(amount, format = money) {
    if (amount == null || Number(amount) === 0) return span("muted", format(amount));
    const text = format(amount).replace("-", "−");
    return amount > 0 ? span("gain", `+${text}`) : span("loss", text);
  }

  const tag = (kind) => span(`tag ${kind}`, kind);
  const name = (text) => element("bdi", {}, text);
  const block = (className, ...children) => element("div", { className }, ...children);
  const plural = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

  return { NONE, span, block, whole, tenths, plural, money, blinds, percent, equity, signed, tag, name };
})();

const inBlinds = (amount, hand) => (amount == null ? null : amount / hand.bigBlind);
const needed = (pot, call) => call / (Number(pot) + Number(call));
const boardOn = (hand, street) => hand.board.slice(0, 2 * BOARD_SIZES[street]);
