"""Pay by the cards, where a file does not say who won some of the money."""

from collections.abc import Sequence
from decimal import Decimal

from equity.engine import Share
from equity.errors import quote
from equity.histories.deal import Deal, last_street
from equity.histories.precision import QUICK
from equity.histories.record import CENT, Record, UnreadableError, pay
from equity.histories.replay import Replay
from equity.histories.showdown import on_board
from equity.histories.stud import play_pots
from equity.spot.result import PlayerResult


def award(record: Record, replay: Replay, deal: Deal) -> dict[str, Decimal]:
    """Pay the pots as the cards say, in whole chips or cents."""
    if record.rake or deal.runs > 1:
        raise UnreadableError("the winnings are not given, and the cards alone cannot tell them")
    won: dict[str, Decimal] = {}
    names, last = replay.players, last_street(deal.game)
    in_chips = not any(stack % 1 for stack in record.stacks.values())
    for amount, seats in replay.pots():
        if seats[1:] and not (seats := tuple(at for at in seats if names[at] not in record.mucked)):
            raise UnreadableError("the winner is not given, and nobody shows for one of the pots")
        unknown = [names[seat] for seat in seats if not deal.is_known(seat, last)]
        if unknown and len(seats) > 1:
            raise UnreadableError(f"the winner is not given, nor {quote(unknown[0])}'s cards")
        chip = Decimal(1) if in_chips and not amount % 1 else CENT
        for part, winners in _halves(deal, amount, seats, chip):
            each = part / len(winners) // chip * chip
            for seat in winners:
                pay(won, names[seat], each)
            pay(won, names[winners[0]], part - each * len(winners))
    return won


def with_house_money(record: Record, replay: Replay, deal: Deal) -> dict[str, Decimal]:
    """What each player collected, and their part of what the house added to the main pot."""
    collected, names = dict(record.collected or {}), replay.players
    shares = {seat: 1.0 for seat in replay.pots()[0].seats if names[seat] in collected}
    if len(shares) > 1:
        boards = [board for board in deal.boards if len(board) == len(deal.boards[0])]
        if len(boards) < deal.runs or not deal.all_known(shares, last_street(deal.game)):
            raise UnreadableError("the cards do not tell who wins the money that the house added")
        runs = [on_board(deal, [list(shares)], board)[0] for board in boards]
        shares = {seat: sum(run[at].equity for run in runs) for at, seat in enumerate(shares)}
    left, weight = record.house, sum(shares.values())
    for seat in filter(shares.get, shares):
        part = (left * Decimal(shares[seat] / weight)).quantize(CENT)
        pay(collected, names[seat], part)
        left, weight = left - part, weight - shares[seat]
    return collected


def _halves(
    deal: Deal, amount: Decimal, seats: tuple[int, ...], chip: Decimal
) -> list[tuple[Decimal, list[int]]]:
    """The pot and its winners, or its high half, which has any odd chip, and its low half."""
    if len(seats) == 1:
        return [(amount, list(seats))]
    shares: Sequence[Share[float] | PlayerResult]
    if deal.is_stud:
        (shares,) = play_pots(deal, [seats], last_street(deal.game), QUICK)
    else:
        (shares,) = on_board(deal, [seats], deal.boards[0])
    by_seat: dict[int, Share[float] | PlayerResult] = dict(zip(seats, shares, strict=True))
    best = [seat for seat, one in by_seat.items() if (one.equity if one.high is None else one.high)]
    low = [seat for seat, one in by_seat.items() if one.low]
    if not low or low == best:
        return [(amount, best)]
    half = amount / 2 // chip * chip
    return [(amount - half, best), (half, low)]
