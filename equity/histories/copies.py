"""A hand that is in several files counts once, by the copy that shows the most."""

from collections import Counter
from collections.abc import Iterable, Iterator

from equity.errors import quote
from equity.histories.deal import seen_cards
from equity.histories.hand import Hand
from equity.histories.record import REUSE_IDS


class Copies:
    def __init__(self) -> None:
        self.hands: list[Hand] = []
        self.duplicates = 0
        # Places in `hands`. Nearly every id is met once, and so needs no look at the play.
        self._by_id: dict[int, int] = {}
        self._by_play: dict[int, int] = {}

    def add(self, hand: Hand) -> int | None:
        """Where it is kept in `hands`. None if a copy that shows as much is there already."""
        is_copy = (place := self.place_for(hand)) < len(self.hands)
        self.duplicates += is_copy
        if is_copy and not shows_more(hand, self.hands[place]):
            return None
        self.hands[place : place + 1] = [hand]
        return place

    def place_for(self, hand: Hand) -> int:
        """That of its copy, or else the next, which is then set aside for it."""
        place = new = len(self.hands)
        first = self._by_id.setdefault(hash((hand.table.room, hand.id)), new)
        if first != new:
            self._by_play.setdefault(next(_keys(self.hands[first])), first)
            for key in _keys(hand):
                place = self._by_play.setdefault(key, new)
                if place == new or _is_copy(hand, self.hands[place]):
                    break
        return place


def shows_more(hand: Hand, copy: Hand) -> bool:
    return _fullness(hand) > _fullness(copy)


def shared_ids(hands: Iterable[Hand]) -> list[str]:
    """A warning, if different hands have one id at a site that never uses one twice."""
    ids = Counter((one.table.site, one.id) for one in hands)
    shared = [name for (site, name), count in ids.items() if count > 1 and site not in REUSE_IDS]
    if not shared:
        return []
    more = f" and {len(shared) - 1:,} more" if shared[1:] else ""
    return [f"hands that differ share the id {quote(shared[0])}{more}, and each is counted"]


def _keys(hand: Hand) -> Iterator[int]:
    """Different hands can have one id and one play, so each key is finer than the last."""
    # A converted copy may seat the players in another order.
    names, table = hand.players, hand.table
    money = [frozenset(zip(names, amounts, strict=False)) for amounts in (hand.stacks, hand.net)]
    play = [(names[move.seat], move.deed, move.added) for move in hand.moves]
    key = hash((table.room, hand.id, table.currency, hand.deal.game, hand.deal.boards[0]))
    for detail in (*money, *play), hand.time, _shown(hand):
        yield (key := hash((key, detail)))


def _fullness(hand: Hand) -> tuple[int, int]:
    """The hero's own cards matter most."""
    shown = [len(seen_cards(held)) for held in hand.deal.cards]
    return -1 if hand.hero is None else shown[hand.hero], sum(shown)


def _shown(hand: Hand) -> frozenset[tuple[str, int]]:
    hands = zip(hand.players, hand.deal.cards, strict=True)
    return frozenset((name, card) for name, held in hands for card in seen_cards(held))


def _is_copy(hand: Hand, kept: Hand) -> bool:
    """Whether two hands with the same id and play differ in no more than what they show."""
    new, old = _shown(hand), _shown(kept)
    if hand.table.site in REUSE_IDS and kept.table.site in REUSE_IDS:
        if not (hand.id and hand.time and kept.time):
            return hand.time in ("", kept.time or hand.time) and (new <= old or old <= new)
        if hand.time[:16] != kept.time[:16]:  # a spreadsheet may drop the seconds
            return False
    # Two players' files each show cards that the other's does not.
    return not {name for name, _ in new - old} & {name for name, _ in old - new}
