/** A test of whether a hand matches every word of `query`. */
function searchFor(query) {
  const CARDS = /^(?:[2-9tjqka][shdc])+$/;
  const RANKS = /^([2-9tjqka]+)([so]?)$/;
  const SUITS = { "♠": "s", "♥": "h", "♦": "d", "♣": "c", "\ufe0e": "", "\ufe0f": "" };

  const text = (hand) => (hand.text ??= [
    `#${hand.id}`, hand.players, hand.position, hand.site, hand.game, gameOf(hand), hand.unit, hand.time, hand.file,
    hand.tags, hand.allIn ? "all-in" : "",
  ].join("\n").toLowerCase());

  const isNamed = (hand, word) => `\n${hand.id}\n${hand.players}\n${hand.tags}\n`.toLowerCase().includes(`\n${word}\n`);
  const has = (cards, wanted) => wanted.every((card) => cards.includes(card[0].toUpperCase() + card[1]));

  /** Whether there is a card for each of the ranks, and those are suited or offsuit if that is asked. */
  function holds(held, ranks, suited, suits = "") {
    if (!ranks) return !suited || (new Set(suits).size === 1) === (suited === "s");
    return held.some((card, at) =>
      card[0] === ranks[0] && holds(held.toSpliced(at, 1), ranks.slice(1), suited, suits + card[1]));
  }

  // Cards are inside too many ids and names, as AK is in Jake, so those must then match in full.
  function testOf(word) {
    const spelled = word.replaceAll("10", "t");
    if (CARDS.test(spelled)) {
      const wanted = cardsIn(spelled);
      return (hand) => has(hand.cards, wanted) || (wanted.length > 2 && has(hand.board, wanted)) || isNamed(hand, word);
    }
    const [, ranks, suited] = spelled.match(RANKS) ?? [];
    return (hand) => (ranks?.length <= Math.max(2, hand.cards.length / 2)
      ? holds(cardsIn(hand.cards.toLowerCase()), ranks, suited) || isNamed(hand, word)
      : text(hand).includes(word));
  }

  const words = query.toLowerCase().replace(/./gu, (letter) => SUITS[letter] ?? letter).split(/[\s,]+/);
  const tests = words.filter(Boolean).map(testOf);
  return (hand) => tests.every((test) => test(hand));
}
