"""Tell in which of a tournament's hands all the players left were at the table."""

from decimal import Decimal

from equity.histories.hand import Hand
from equity.histories.record import ZERO
from equity.review.tournaments.record import Tournament


def chips_on_table(hand: Hand) -> Decimal:
    return sum(hand.starting_stacks, ZERO)


def proven(hands: list[Hand], tournament: Tournament) -> list[Hand]:
    """Once one hand shows that its table holds every chip, so does any table with as many.

    The hands are in order.
    """
    entrants, place = tournament.entrants, tournament.place
    if entrants and entrants <= max(max(hand.table.seats, hand.dealt_in) for hand in hands):
        return hands
    totals = {chips_on_table(hand) for hand in hands if _places_fit(hand, dict(hand.places))}
    last = next((hand for hand in reversed(hands) if hand.hero is not None), None)
    if last and place and _places_fit(last, {last.hero_name or "": place}):
        totals.add(chips_on_table(last))
    return [hand for hand in hands if chips_on_table(hand) in totals]


def may_be_one_table(hands: list[Hand]) -> bool:
    """Nothing speaks of another table: not its number, nor chips that move, nor a low place."""
    return (
        not any(hand.table.one_of_many for hand in hands)
        and len(set(map(chips_on_table, hands))) == 1
        and all(place <= hand.dealt_in for hand in hands for _, place in hand.places)
    )


def _places_fit(hand: Hand, places: dict[str, int]) -> bool:
    """Whether somebody finishes in this hand, in a place that leaves no room for another table."""
    if not places:
        return False
    seats = zip(hand.players, hand.stacks, hand.net, strict=False)
    bust = {name: stack for name, stack, net in seats if stack + net <= 0}
    left = hand.dealt_in - len(bust)

    def fits(name: str, place: int) -> bool:
        if name not in bust:
            return place == left == 1
        return left < place <= left + sum(stack >= bust[name] for stack in bust.values())

    return any(fits(name, place) for name, place in places.items())
