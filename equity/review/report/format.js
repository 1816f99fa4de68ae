// The report's scripts share one top level, and run in the order that page.py lists them.

const { find, findAll, element, span, block, cardsIn } = Theme;
const settings = JSON.parse(find("#settings").textContent);
const STUD_STREETS = ["third", "fourth", "fifth", "sixth", "seventh"];
const STREETS = ["preflop", "flop", "turn", "river", ...STUD_STREETS];
const BOARD_SIZES = { flop: 3, turn: 4, river: 5, seventh: 1 };
const TOURNAMENT = "tournament chips";
const NONE = "–";
const NO_HAND_FITS = "No hand fits the filters.";

const formatter = (least, most) =>
  new Intl.NumberFormat("en", { minimumFractionDigits: least, maximumFractionDigits: most }).format;
const [whole, tenths, cents] = [formatter(0, 0), formatter(1, 1), formatter(2, 12)];

/** Amounts are decimal text, which Intl formats without rounding. */
const money = (amount) => (amount == null ? NONE : (amount.includes(".") ? cents : whole)(amount));
const blinds = (count) => (count == null ? NONE : `${tenths(count)} bb`);
const often = (share) => `${whole(100 * share)}%`;
const percent = (share) => (share == null ? NONE : `${tenths(100 * share)}%`);
const equityText = (figure) => (figure.error ? "≈" : "") + percent(figure.equity);

function signed(amount, format = money) {
  if (amount == null || Number(amount) === 0) return span("muted", format(amount));
  const text = format(amount).replace("-", "−");
  return amount > 0 ? span("gain", `+${text}`) : span("loss", text);
}

/** With no colour, which would read as praise or blame. */
const withSign = (amount, format = money) => signed(amount, format).textContent;

const toTenth = (count) => Number(count.toFixed(1)) + 0; // so that no zero has a sign
const cost = (count) => (count == null ? NONE : span("cost", blinds(count)));
const tag = (kind) => span(`tag ${kind}`, settings.bases[kind] ?? kind);
const sentenceCase = (text) => text[0].toUpperCase() + text.slice(1);
const isolated = (text) => element("bdi", {}, text); // a name may run right to left
const plural = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const inBlinds = (amount, hand) => (amount == null ? null : amount / hand.bigBlind);
const blindsIn = (amount, hand) => blinds(inBlinds(amount, hand));
const gainIn = (amount, hand) => withSign(toTenth(amount / hand.bigBlind), blinds);
const prizeIn = (text, hand) => (hand.prizeUnit === settings.yourPrizes ? `${text} in ${hand.prizeUnit}` : `${text} ${hand.prizeUnit} in prizes`);
const needed = (pot, call) => call / (Number(pot) + Number(call));
const STATISTICS = new Map(settings.legend.statistics.map((one) => [one.name, one]));
const timesIn = (fields, { shift, most }) => Math.floor(fields / 2 ** shift) % (most + 1);
const showsDown = (hand) => timesIn(hand.times, STATISTICS.get("went_to_showdown"));
const gameOf = (hand) => settings.games[hand.game];
const isStud = (hand) => settings.studGames.includes(hand.game);

/** Scroll to a part of the report. A page that frames it shows the whole frame. */
function goTo(part, /** @type {ScrollLogicalPosition} */ block = "start") {
  part?.scrollIntoView({ block });
  frameElement?.scrollIntoView({ block: "nearest" });
}

/** A map from each key to the items that have it, in their order. `keysOf(item)` lists an item's. */
function grouped(items, keysOf) {
  const groups = new Map();
  for (const item of items) for (const key of keysOf(item)) (groups.get(key) ?? groups.set(key, []).get(key)).push(item);
  return groups;
}

/** A hand or a board, or two boards with a stroke between them. */
function cards(text) {
  return text.includes("/") ? span("double", text.split("/").map(cards)) : Theme.cards(text);
}

function boardOn(hand, street) {
  const size = BOARD_SIZES[street] ?? Number(hand.game.startsWith("courchevel"));
  return size ? hand.board.split("/").map((board) => board.slice(0, 2 * size)).join("/") : "";
}

/** A stud hand as it was on a street. Any other is always the same. */
function heldOn(held, street) {
  const number = STUD_STREETS.indexOf(street);
  return number < 0 ? held : cardsIn(held).slice(0, 3 + number).join("");
}
