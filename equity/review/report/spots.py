"""The spot behind each figure of a report, as an address of the calculator or the solver."""

from collections.abc import Iterable
from decimal import Decimal
from functools import partial
from urllib.parse import quote, urlencode

from equity.betting.pots import Pot
from equity.errors import InputError
from equity.histories import stud
from equity.histories.deal import cards_text
from equity.histories.hand import Hand
from equity.judging.plays import Figure, Play, Price
from equity.judging.solver.street import question_at
from equity.ranges import read_range, saved
from equity.ranges.notation.formulas import saved_names
from equity.reads.grids import ranges_at
from equity.review.result import Review
from equity.review.reviewed import ReviewedHand, by_time
from equity.tournament.payout import Payout
from evaluator.games import GAMES

MAX_ADDRESS = 250_000  # characters: Chromium follows no redirect of over 256 kB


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


def _solver_keys(hand: ReviewedHand, play: Play) -> dict[str, object] | None:
    if not (hand.reading and (solved := play.judgement.solved)):
        return None
    asked = question_at(hand.settled, hand.reading, play.at)
    asked = {name: value for name, value in asked.items() if value is not None}
    asked |= {name: f"{asked[name]}bb" for name in ("pot", "stack", "rake_cap") if name in asked}
    asked |= {name: f"{100 * asked[name]:g}%" for name in ("rake", "accuracy")}
    held = hand.settled.deal.cards[hand.settled.moves[play.at].seat]
    asked |= {"line": solved.line, "hand": cards_text(held), "on": 1}
    return {"tab": "solver"} | {f"solver_{name}": str(value) for name, value in asked.items()}


class Spots:
    """It keeps the saved ranges as they are now, so a later change to one alters no spot."""

    def __init__(self, review: Review) -> None:
        self._hands, self._ranges = by_time(review.hands), review.ranges
        names = {name for text in review.ranges.values() for name in saved_names(text)}
        self._load = partial(saved.load_from, saved.snapshot(names))

    def address(self, number: int, place: int, source: str) -> str | None:
        """The page's address from its `#` on, or None if the report has no such figure.

        `place` is among the hand's plays, and `source` is that of an equity, or "solver". Raises
        InputError if the calculator cannot give that figure.
        """
        if not (0 <= number < len(self._hands) and 0 <= place < len(self._hands[number].plays)):
            return None
        play = (hand := self._hands[number]).plays[place]
        keys = _solver_keys(hand, play) if source == "solver" else self._keys(hand, play, source)
        if not keys:
            return None
        address = "#" + urlencode({"v": 1} | keys, doseq=True, safe=",:", quote_via=quote)
        if len(address) > MAX_ADDRESS:
            raise InputError("the ranges are too long for an address")
        return address

    def _keys(self, hand: ReviewedHand, play: Play, source: str) -> dict[str, object] | None:
        if not (play.price and source in figures(play)):
            return None
        if reason := obstacle(hand, play, play.price, source):
            raise InputError(f"the calculator cannot give this figure: {reason}")
        (pot,) = figures(play)[source].pots
        return {
            "tab": "calc",
            "game": hand.game,
            **self._cards(hand, play.at, pot.seats, source),
            "board": hand.settled.deal.board_text(hand.settled.moves[play.at].street),
            **_price(hand, play, play.price.call, pot),
        }

    def _cards(
        self, hand: ReviewedHand, at: int, seats: tuple[int, ...], source: str
    ) -> dict[str, object]:
        deal, street = hand.settled.deal, hand.settled.moves[at].street
        held = [cards_text(deal.held(seat, street)) for seat in seats]
        if source == "read" and hand.reading:
            held[1:] = map(str, ranges_at(hand.settled, hand.reading, at, seats[1:]))
        elif source == "range" and deal.is_stud:
            held = stud.against_holes(deal, seats, street, self._ranges[deal.game])
        elif source == "range":
            text, board = self._ranges[deal.game], list(deal.boards_on(street)[0])
            hands = read_range(text, GAMES[deal.game], board=board, load=self._load, so_far=True)
            held[1:] = [str(hands)] * len(seats[1:])
        return (
            {"p": held, "dead": stud.exposed(deal, seats, street)} if deal.is_stud else {"p": held}
        )
