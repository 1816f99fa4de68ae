"""The spot behind each figure of a report, as an address of the calculator."""

import pickle
import zlib
from collections.abc import Iterable
from decimal import Decimal
from functools import partial
from urllib.parse import quote, urlencode

from equity.errors import InputError
from equity.histories import stud
from equity.histories.deal import STUD_GAMES, STUD_STREETS, held_cards
from equity.ranges import read_range, saved
from equity.ranges.notation.formulas import saved_names
from equity.reads.grids import ranges_at
from equity.review.report.figures import Figure, figures
from equity.review.result import Review
from equity.review.reviewed import Decision, ReviewedHand, by_time
from equity.review.tournaments.stacks_behind import stacks_behind
from equity.tournament.payout import Payout
from evaluator.cards import parse_cards
from evaluator.games import GAMES

MAX_ADDRESS = 250_000  # characters: Chromium follows no redirect of over 256 kB
_BUNDLE = 100  # hands are kept deflated, so many together, in a tenth of their memory


def obstacle(hand: ReviewedHand, decision: Decision, figure: Figure) -> str | None:
    """What keeps the calculator from giving the figures that the report shows."""
    if len(figure.pots) > 1:
        return "side pots"
    if figure.source == "read" and decision.shove_ev is not None and decision.verdict == "mistake":
        return "fold equity"
    if not (payout := _payout(hand, decision)) or payout.is_like_chips:
        return None
    if len(figure.pots[0].players) > 2:
        return "multiway in prizes"
    if not decision._for_stacks:
        return None
    # The report takes the last few chips to go in too, and the calculator stops at the call.
    own, theirs, *_ = stacks_behind(hand, decision, figure.pots[0])
    return "chips behind" if own > decision.call and theirs else None


def _payout(hand: ReviewedHand, decision: Decision) -> Payout | None:
    """None unless the report prices this decision in prizes."""
    return None if decision.icm_break_even is None else hand._payout()


def _price(hand: ReviewedHand, decision: Decision, figure: Figure) -> dict[str, str]:
    keys = {"pot": _numbers([figure.pot]), "call": _numbers([decision.call])}
    if (payout := _payout(hand, decision)) and len(figure.pots[0].players) == 2:
        keys["stacks"] = _numbers(stacks_behind(hand, decision, figure.pots[0]))
        keys["prizes"] = _numbers(Decimal(str(prize)) for prize in payout.prizes if prize)
    return keys


def _numbers(amounts: Iterable[Decimal]) -> str:
    """With no zeros at the end, since the page would ask what 1.250 means."""
    return " ".join(f"{amount.normalize():f}" for amount in amounts)


class Spots:
    """It keeps the saved ranges as they are now, so a later change to one alters no spot."""

    def __init__(self, review: Review) -> None:
        hands = by_time(review.hands)
        self._count = len(hands)
        self._bundles = [
            zlib.compress(pickle.dumps(hands[start : start + _BUNDLE]), 1)
            for start in range(0, len(hands), _BUNDLE)
        ]
        self._ranges = review.ranges
        names = {name for text in review.ranges.values() for name in saved_names(text)}
        self._load = partial(saved.load_from, saved.snapshot(names))

    def address(self, number: int, place: int, source: str) -> str | None:
        """The page's address from its `#` on, or None if the report has no such figure.

        Raises InputError if the calculator cannot give that figure.
        """
        hand = self._hand(number)
        if hand is None or not 0 <= place < len(hand.decisions):
            return None
        decision = hand.decisions[place]
        figure = next((one for one in figures(decision) if one.source == source), None)
        if figure is None:
            return None
        if reason := obstacle(hand, decision, figure):
            raise InputError(f"the calculator cannot give this figure: {reason}")
        keys = {
            "v": 1,
            "tab": "calc",
            "game": hand.game,
            **self._cards(hand, decision, figure),
            "board": hand._board_on(decision.street),
            **_price(hand, decision, figure),
        }
        address = "#" + urlencode(keys, doseq=True, safe=",:", quote_via=quote)
        if len(address) > MAX_ADDRESS:
            raise InputError("the ranges are too long for an address")
        return address

    def _hand(self, number: int) -> ReviewedHand | None:
        if not 0 <= number < self._count:
            return None
        bundle, place = divmod(number, _BUNDLE)
        hands: list[ReviewedHand] = pickle.loads(zlib.decompress(self._bundles[bundle]))
        return hands[place]

    def _cards(self, hand: ReviewedHand, decision: Decision, figure: Figure) -> dict[str, object]:
        if hand.game not in STUD_GAMES:
            return {"p": [hand.cards[hand.hero or ""], *self._opponents(hand, decision, figure)]}
        held = {name: held_cards(text) for name, text in hand.cards.items()}
        players, street = figure.pots[0].players, STUD_STREETS.index(decision.street)
        if figure.source == "hindsight":
            hands = [hand._cards_on(name, decision.street) for name in players]
        else:
            hands = stud.against_holes(held, players, street, self._ranges[hand.game])
        return {"p": hands, "dead": stud.exposed(held, players, street)}

    def _opponents(self, hand: ReviewedHand, decision: Decision, figure: Figure) -> list[str]:
        names = figure.pots[0].players[1:]
        if figure.source == "hindsight":
            return [hand.cards[name] for name in names]
        if figure.source == "read":
            ranges = ranges_at(hand, decision)
            return [str(ranges[name]) for name in names]
        text = self._ranges[hand.game]
        board = parse_cards(hand._board_on(decision.street).partition("/")[0])
        hands = read_range(text, GAMES[hand.game], board=board, load=self._load, so_far=True)
        return [str(hands)] * len(names)
