"use strict";

const { element, cards } = Theme;
const settings = JSON.parse(document.getElementById("settings").textContent);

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

  function signed(amount, format = money) {
    if (amount == null || Number(amount) === 0) return span("muted", format(amount));
    const text = format(amount).replace("-", "−");
    return amount > 0 ? span("gain", `+${text}`) : span("loss", text);
  }

  const tag = (kind) => span(`tag ${kind}`, kind);
  const name = (text) => element("bdi", {}, text);

  function calculatorLink(decision, hand) {
    if (settings.calculator === null) return null;
    const spot = new URLSearchParams([
      ["v", 1],
      ["tab", "calc"],
      ["game", hand.game],
      ...[decision.own, ...decision.others.split(" ")].map((player) => ["p", player]),
      ["board", decision.board],
      ["pot", decision.pot],
      ["call", decision.call],
    ]);
    const href = `${settings.calculator}#${spot}`;
    return element("a", { href, target: "_top", title: "Try other ranges on this spot" }, "Calculator");
  }

  return { NONE, span, whole, money, blinds, percent, signed, tag, name, calculatorLink };
})();
