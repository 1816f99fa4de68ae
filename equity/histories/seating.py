"""Who sat where, told from the blinds and the order of play, which every site prints."""

from decimal import Decimal

from equity.betting.turns import starting_at
from equity.errors import quote
from equity.histories.deal import STUD_GAMES
from equity.histories.record import Record, UnreadableError, Verb


def order_of_play(hand: Record) -> tuple[list[str], int]:
    """Those who took part, from the first seat after the blinds, and how many blinds there are."""
    everyone = {action[1]: None for action in hand.actions}
    if unseated := [name for name in everyone if name not in hand.stacks]:
        raise UnreadableError(f"{quote(unseated[0])} acts but has no seat")
    if hand.game in STUD_GAMES:
        return _from_the_bring_in(hand, [name for name in hand.stacks if name in everyone]), 0
    acted: dict[str, int] = {}  # the street of each player's first choice
    posts: dict[str, Decimal] = {}
    choices, post = Verb.FOLD, Verb.POST
    for street, player, verb, amount in hand.actions:
        if verb >= choices:
            acted.setdefault(player, street)
        elif verb is post:
            posts.setdefault(player, amount)
    order = list(acted)
    if len(order) > 1 and all(acted.values()):  # a bomb pot: the small blind is first to act
        blinds = order[:2] if len(everyone) > 2 else order[::-1]
    else:
        blinds = _blinds(posts, order, hand.big_blind)
    # Whoever first acts after the blinds has straddled, and sits before the rest.
    last = max([-1] + [order.index(name) for name in blinds if name in acted])
    others = [name for name in order[last + 1 :] + order[: last + 1] if name not in blinds]
    on_the_button = len(blinds) == 1 and hand.game.startswith("shortdeck")
    if len(others) + len(blinds) < len(everyone):
        # Only the seat lines can place a player who never acts, such as one who is all-in on the
        # ante, or a straddler to whom all fold.
        seated = [name for name in hand.stacks if name in everyone]
        silent = [name for name in seated if name not in acted and name not in blinds]
        if blinds and is_clockwise(others + blinds, seated):
            if len(blinds) == 1 and not on_the_button:
                is_small = posts[blinds[0]] < hand.big_blind
                blinds = _with_silent_blind(blinds[0], is_small, seated, silent)
            others = [name for name in starting_at(blinds[-1], seated) if name not in blinds]
        else:
            others = silent + others
    return others + blinds, 0 if on_the_button else len(blinds)


def is_clockwise(order: list[str], seated: list[str]) -> bool:
    """Whether the seat lines agree with the play. Some sites print them in any order."""
    return [name for name in starting_at(order[0], seated) if name in order] == order


def _with_silent_blind(
    poster: str, is_small: bool, seated: list[str], silent: list[str]
) -> list[str]:
    """The blinds where only one is posted, since the other's ante may have been all-in."""
    after, before = (starting_at(poster, seated)[at] for at in (1, -1))
    if is_small and after in silent:
        return [poster, after]
    return [before, poster] if before in silent else [poster]


def _from_the_bring_in(hand: Record, seated: list[str]) -> list[str]:
    first = next((seated.index(one.player) for one in hand.actions if one.verb >= Verb.POST), 0)
    return seated[first:] + seated[:first]


def _blinds(posts: dict[str, Decimal], order: list[str], big_blind: Decimal) -> list[str]:
    names, amounts = list(posts)[:2], list(posts.values())[:2]
    if len(names) < 2 or amounts[0] < big_blind:
        return names
    first, second = (order.index(name) if name in order else len(order) for name in names)
    if amounts[1] < big_blind:  # it is a newcomer's, if anyone acts between the two
        return names[:1] if first - second > 1 else names[::-1]
    # Of two who post a whole blind, one who acts before the first is a newcomer.
    return names if first < second else names[:1]
