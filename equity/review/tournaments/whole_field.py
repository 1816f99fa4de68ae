"""Tell in which of a tournament's hands all the players left were at the table."""

from decimal import Decimal

from equity.histories.record import ZERO
from equity.review.reviewed import ReviewedHand
from equity.review.tournaments.record import Tournament


def chips_on_table(hand: ReviewedHand) -> Decimal:
    return sum(hand.stacks.values(), ZERO)


def proven(hands: list[ReviewedHand], tournament: Tournament | None) -> list[ReviewedHand]:
    """Once one hand shows that its table holds every chip, so does any table with as many.

    The hands are in order.
    """
    entrants = tournament and tournament.entrants
    if entrants and entrants <= max(max(hand._seats, len(hand.stacks)) for hand in hands):
        return hands
    totals = {chips_on_table(hand) for hand in hands if _places_fit(hand, dict(hand._places))}
    last = next((hand for hand in reversed(hands) if hand.hero), None)
    place = tournament and tournament.place
    if last and place and _places_fit(last, {last.hero or "": place}):
        totals.add(chips_on_table(last))
    return [hand for hand in hands if chips_on_table(hand) in totals]


def may_be_one_table(hands: list[ReviewedHand], tournament: Tournament | None) -> bool:
    """Nothing speaks of another table: not its number, nor chips that move, nor a low place."""
    return (
        not (tournament and tournament.entrants)
        and not any(hand._one_of_many for hand in hands)
        and len(set(map(chips_on_table, hands))) == 1
        and all(place <= len(hand.stacks) for hand in hands for place in hand._places.values())
    )


def _places_fit(hand: ReviewedHand, places: dict[str, int]) -> bool:
    """Whether somebody finishes in this hand, in a place that leaves no room for another table."""
    if not places:
        return False
    bust = [name for name, stack in hand.stacks.items() if stack + hand.net.get(name, 0) <= 0]
    left = len(hand.stacks) - len(bust)

    def fits(name: str, place: int) -> bool:
        if name not in bust:
            return place == left == 1
        return left < place <= left + sum(hand.stacks[one] >= hand.stacks[name] for one in bust)

    return any(fits(name, place) for name, place in places.items())
