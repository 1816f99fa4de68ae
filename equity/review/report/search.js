/** A test of whether a hand matches every word of `query`. */
function searchFor(query) {
  const RANKS = /^([2-9tjqka]{2,6})([so]?)$/;
  const SUITS = { "♠": "s", "♥": "h", "♦": "d", "♣": "c", "\ufe0e": "", "\ufe0f": "" };

  const text = (hand) => (hand.text ??= [
    `#${hand.id}`, hand.players, hand.cards, cardsIn(hand.cards).reverse().join(""), hand.board,
    hand.site, hand.game, hand.unit, hand.time, hand.file, hand.tags, hand.allIn ? "all-in" : "",
  ].join("\n").toLowerCase());

  /** Whether there is a card for each of the ranks, and those are suited or offsuit if that is asked. */
  function holds(held, ranks, suited, suits = "") {
    if (!ranks) return !suited || (new Set(suits).size === 1) === (suited === "s");
    return held.some((card, at) =>
      card[0] === ranks[0] && holds(held.toSpliced(at, 1), ranks.slice(1), suited, suits + card[1]));
  }

  function testOf(word) {
    const [, ranks, suited] = word.match(RANKS) ?? [];
    const anywhere = (hand) => text(hand).includes(word);
    if (!ranks) return anywhere;
    // Two ranks are inside too many ids and names: 99 is in one long id of ten, and AK is in Jake.
    const start = new RegExp(`(^|\\s)${word}`, "i");
    const named = ranks.length > 2 ? anywhere : (hand) => hand.id.toLowerCase() === word || start.test(hand.players);
    return (hand) => holds(cardsIn(hand.cards.toLowerCase()), ranks, suited) || named(hand);
  }

  const words = query.toLowerCase().replace(/./gu, (letter) => SUITS[letter] ?? letter).split(/\s+/);
  const tests = words.filter(Boolean).map(testOf);
  return (hand) => tests.every((test) => test(hand));
}
