"""The spot of each play of a report, as an address of the calculator, the study or the solver."""

from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from functools import partial
from urllib.parse import quote, urlencode

from equity.betting.pots import Pot
from equity.errors import InputError
from equity.histories import stud
from equity.histories.deal import cards_text
from equity.histories.hand import Hand
from equity.judging.plays import Figure, Play, Price
from equity.ranges import read_range, saved
from equity.ranges.notation.formulas import saved_names
from equity.reads.grids import ranges_at
from equity.review.report.trees import tree_of
from equity.review.result import Review
from equity.review.reviewed import ReviewedHand, by_time
from equity.tournament.payout import Payout
from evaluator.games import GAMES

MAX_ADDRESS = 250_000  # characters: Chromium follows no redirect of over 256 kB
_ANY = "random"


def figures(play: Play) -> dict[str, Figure]:
    """The equities of a play that faces a bet, by their sources."""
    found = {"read": play.read, "range": play.ranged, "hindsight": play.hindsight}
    return {source: figure for source, figure in found.items() if figure}


def obstacle(hand: ReviewedHand, play: Play, price: Price, source: str) -> str | None:
    """What keeps the calculator from giving the figure that the report shows."""
    pot, *more = figures(play)[source].pots
    if more:
        return "side pots"
    if source == "read" and play.judgement.shove and play.better == "raise":
        return "fold equity"
    if not (payout := _payout(hand, play)):
        return None
    if play.judgement.overcalls is not None:
        return "players behind"
    if any(hand.settled.heads):
        return "bounties"
    if payout.is_like_chips:
        return None
    if len(pot.seats) > 2:
        return "multiway in prizes"
    if not price.for_stacks:
        return None
    # The report takes the last few chips to go in too, and the calculator stops at the call.
    own, theirs, *_ = _stacks_behind(hand.settled, play.at, price.call, pot)
    return "chips behind" if own > price.call and theirs else None


def _payout(hand: ReviewedHand, play: Play) -> Payout | None:
    """None unless the report prices this decision in prizes."""
    return None if play.judgement.icm_break_even is None else hand.payout


def _stacks_behind(hand: Hand, at: int, call: Decimal, pot: Pot[Decimal]) -> list[Decimal]:
    """The hero's, those of the others in the pot, and then the rest, as `calculate` takes them.

    What is in the middle but not in this pot is a bet that the hero cannot call, and goes back.
    """
    (hero, *others), now = pot.seats, hand.betting(at)
    behind = now.raised(others, now.staked[hero] + call).behind
    stacks = [behind[seat] for seat in dict.fromkeys([*pot.seats, *range(len(behind))])]
    stacks[1] += sum(hand.starting_stacks) - sum(stacks) - (pot.amount - call)
    return stacks


def _price(hand: ReviewedHand, play: Play, call: Decimal, pot: Pot[Decimal]) -> dict[str, str]:
    keys = {"pot": _numbers([pot.amount - call]), "call": _numbers([call])}
    if (payout := _payout(hand, play)) and len(pot.seats) == 2:
        keys["stacks"] = _numbers(_stacks_behind(hand.settled, play.at, call, pot))
        keys["prizes"] = _numbers(Decimal(str(prize)) for prize in payout.prizes if prize)
    return keys


def _numbers(amounts: Iterable[Decimal]) -> str:
    """With no zeros at the end, since the page would ask what 1.250 means."""
    return " ".join(f"{amount.normalize():f}" for amount in amounts)


class Spots:
    """It keeps the saved ranges as they are now, so a later change to one alters no spot."""

    def __init__(self, review: Review) -> None:
        self._hands, self._ranges = by_time(review.hands), review.ranges
        names = {name for text in review.ranges.values() for name in saved_names(text)}
        self._load = partial(saved.load_from, saved.snapshot(names))

    def address(self, number: int, place: int, source: str) -> str | None:
        """The page's address from its `#` on, or None if the report has no such spot.

        `place` is among the hand's plays. `source` is that of an equity, or else a tab: "calc",
        "study" or "solver". Raises InputError if the calculator cannot give that equity.
        """
        if not (0 <= number < len(self._hands) and 0 <= place < len(self._hands[number].plays)):
            return None
        play = (hand := self._hands[number]).plays[place]
        if not (keys := self._keys(hand, play, source)):
            return None
        address = "#" + urlencode({"v": 1} | keys, doseq=True, safe=",:", quote_via=quote)
        if len(address) > MAX_ADDRESS:
            raise InputError("the ranges are too long for an address")
        return address

    def _keys(self, hand: ReviewedHand, play: Play, source: str) -> dict[str, object] | None:
        if source == "solver":
            unread = self._your_range(hand.settled, play.at) if not hand.reading else None
            asked = tree_of(hand, play, unread or _ANY) or {}
            keys = {f"solver_{name}": str(value) for name, value in asked.items()}
            return {"tab": source, **keys} if keys else None
        if source in ("calc", "study"):
            return {"tab": source, **self._spot(hand, play, next(iter(figures(play)), None))}
        if not (play.price and source in figures(play)):
            return None
        if reason := obstacle(hand, play, play.price, source):
            raise InputError(f"the calculator cannot give this figure: {reason}")
        return {"tab": "calc", **self._spot(hand, play, source)}

    def _spot(self, hand: ReviewedHand, play: Play, source: str | None) -> dict[str, object]:
        """That of one equity, or with no `source` against all who have a claim on the pot.

        It has no price where the calculator would judge the call otherwise than the report.
        """
        settled, move, price = hand.settled, hand.settled.moves[play.at], play.price
        pots = figures(play)[source].pots if source else price.pots if price else ()
        live = pots[0].seats if pots else (move.seat, *settled.betting(play.at).live)
        seats = tuple(dict.fromkeys(live))
        keys: dict[str, object] = {
            "game": hand.game,
            "p": self._held(hand, play.at, seats, source),
            "board": settled.deal.board_text(move.street),
            "pot": "" if price else _numbers([play.pot]),
            "call": "",
        }
        if settled.deal.is_stud:
            keys["dead"] = stud.exposed(settled.deal, seats, move.street)
        if not price or (price.waiting and play.judgement.basis == "chart"):
            return keys  # by the odds alone, nearly any limp would be a call
        if len(pots) == 1 and not (source and obstacle(hand, play, price, source)):
            keys |= _price(hand, play, price.call, pots[0])
        return keys

    def _held(
        self, hand: ReviewedHand, at: int, seats: tuple[int, ...], source: str | None
    ) -> list[str]:
        """With no `source`, the first there is of a read, the user's range and the cards shown."""
        deal, street = hand.settled.deal, hand.settled.moves[at].street
        shown = [cards_text(deal.held(seat, street)) for seat in seats]
        if deal.is_stud:
            holes = self._ranges.get(deal.game, stud.ANY_HOLES)
            return (
                shown if source == "hindsight" else stud.against_holes(deal, seats, street, holes)
            )
        own, *others = (
            cards if deal.is_known(seat, street) else _ANY
            for seat, cards in zip(seats, shown, strict=True)
        )
        if source in (None, "read") and hand.reading:
            return [own, *map(str, ranges_at(hand.settled, hand.reading, at, seats[1:]))]
        if source != "hindsight" and (text := self._your_range(hand.settled, at)):
            return [own, *[text] * len(others)]
        return [own, *others]

    def _your_range(self, hand: Hand, at: int) -> str | None:
        """As it is on that street, if the user gave one and the board leaves any of it."""
        if text := self._ranges.get(hand.deal.game):
            game, board = GAMES[hand.deal.game], hand.deal.boards_on(hand.moves[at].street)[0]
            with suppress(InputError):
                return str(read_range(text, game, board=list(board), load=self._load, so_far=True))
        return None
