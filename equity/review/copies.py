"""A hand that is in several files counts once, by the copy that shows the most."""

from collections import Counter
from operator import attrgetter

from equity.errors import quote
from equity.histories.deal import held_cards, seen_cards
from equity.histories.ledger import Ledger
from equity.histories.record import REUSE_IDS, Record
from equity.review.reviewed import ReviewedHand

_PLAY = attrgetter("player", "word", "added")


class Copies:
    def __init__(self, kept: list[ReviewedHand]) -> None:
        self._kept = kept
        self._places: dict[int, int] = {}  # in `kept`, by a hash of the hand

    def place(self, hand: Record, ledger: Ledger) -> tuple[int, int]:
        """The hand's key, and where an earlier copy is kept. A new hand gets the next place."""
        # A converted copy seats the players in another order, and gives amounts in another way.
        nets, stacks = frozenset(ledger.net.items()), frozenset(hand.stacks.items())
        play = (stacks, nets, *map(_PLAY, ledger.betting.moves), *hand.board)
        key = hash((hand.room, hand.id, hand.game, hand.currency, play))
        cards = frozenset((name, frozenset(held)) for name, held in hand.cards.items())
        # Different hands can have one id and one play, so each miss tries a finer key.
        for detail in None, hand.time, cards:
            key = hash((key, detail))
            place = self._places.get(key, len(self._kept))
            if place == len(self._kept) or _is_copy(hand, self._kept[place]):
                break
        return key, place

    def remember(self, key: int, place: int) -> None:
        self._places[key] = place

    def warnings(self) -> list[str]:
        ids = Counter((one.site, one.id) for one in self._kept if one.site not in REUSE_IDS)
        shared = [hand_id for (_, hand_id), count in ids.items() if count > 1]
        if not shared:
            return []
        more = f" and {len(shared) - 1:,} more" if shared[1:] else ""
        return [f"hands that differ share the id {quote(shared[0])}{more}, and each is counted"]


def is_fuller(hand: Record, kept: ReviewedHand) -> bool:
    """Whether a copy shows more than the one that is kept. The hero's own cards matter most."""
    new = {name: len(seen_cards(held)) for name, held in hand.cards.items()}
    old = {name: len(seen_cards(held_cards(held))) for name, held in kept.cards.items()}
    return _fullness(hand.hero, new) > _fullness(kept.hero, old)


def _fullness(hero: str | None, shown: dict[str, int]) -> tuple[int, int]:
    return -1 if hero is None else shown.get(hero, 0), sum(shown.values())


def _shown(cards: dict[str, list[int]]) -> set[tuple[str, int]]:
    return {(name, card) for name, held in cards.items() for card in seen_cards(held)}


def _is_copy(hand: Record, kept: ReviewedHand) -> bool:
    """Whether two hands with the same id and play differ in no more than what they show."""
    new = _shown(hand.cards)
    old = _shown({name: held_cards(held) for name, held in kept.cards.items()})
    if hand.site in REUSE_IDS and kept.site in REUSE_IDS:
        if not (hand.id and hand.time and kept.time):
            return hand.time in ("", kept.time or hand.time) and (new <= old or old <= new)
        if hand.time[:16] != kept.time[:16]:  # a spreadsheet may drop the seconds
            return False
    # Two players' files each show cards that the other's does not.
    return not {name for name, _ in new - old} & {name for name, _ in old - new}
