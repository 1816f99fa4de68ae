"""Each player's expected share of pots, when the hands are known."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from equity.engine import Request, Share, share_pots
from equity.errors import quote
from equity.histories.betting import Pot, seats_of, whole
from equity.histories.deal import STUD_GAMES, UNSEEN, boards_on, dealt_by, last_street
from equity.histories.precision import QUICK
from equity.histories.record import Record, UnreadableError, pay
from equity.histories.stud import play_pots
from equity.spot.result import PlayerResult
from evaluator.cards import to_mask
from evaluator.games import GAMES

_CENT = Decimal("0.01")
_share_pots = lru_cache(maxsize=64)(share_pots)  # one hand asks the same question several times


def is_known(hand: Record, player: str, street: int) -> bool:
    if hand.game in STUD_GAMES:
        return UNSEEN not in dealt_by(hand.cards.get(player, [UNSEEN]), street)
    return len(hand.cards.get(player, ())) == GAMES[hand.game].hole_cards


def still_known(hand: Record, players: list[str], street: int) -> bool:
    """Whether the hands shown are known on a street. In stud a later card may be missing."""
    return hand.game not in STUD_GAMES or all(is_known(hand, name, street) for name in players)


def equities(
    hand: Record, players: Sequence[str], street: int, request: Request = QUICK
) -> dict[str, float]:
    """The equity of these players in one pot. Only stud may be sampled, as the request says."""
    (shares,) = _equities(hand, [players], street, request)
    return dict(zip(players, shares, strict=True))


def expected_winnings(
    hand: Record, pots: Sequence[Pot], street: int, request: Request = QUICK
) -> dict[str, float]:
    """Each pot is priced among its own players."""
    winnings = dict.fromkeys(pots[0].players, 0.0)
    found = _equities(hand, [pot.players for pot in pots], street, request)
    for pot, shares in zip(pots, found, strict=True):
        for name, share in zip(pot.players, shares, strict=True):
            winnings[name] += share * float(pot.amount)
    return winnings


def sampling_error(hand: Record, pots: Sequence[Pot], street: int) -> float:
    """The standard error of the first player's share. Every pot must be contested."""
    if hand.game not in STUD_GAMES:
        return 0.0
    found = _in_stud(hand, [pot.players for pot in pots], street, QUICK)
    parts = (float(pot.amount / whole(pots)) for pot in pots)
    return sum(results[0].std_error * part for results, part in zip(found, parts, strict=True))


def _equities(
    hand: Record, pots: list[Sequence[str]], street: int, request: Request
) -> list[list[float]]:
    """Each pot's equities, in the order of its players. The first pot has all the players."""
    if hand.game in STUD_GAMES:
        found = _in_stud(hand, pots, street, request)
        return [[one.equity for one in results] or [1.0] for results in found]
    first, *later = boards_on(hand, street)
    if not later:
        return [[one.equity for one in shares] for shares in _on_board(hand, pots, first)]
    # Each board pays half, and its runouts are those of one board with the other's cards dead.
    halves = _on_board(hand, pots, first, *later), _on_board(hand, pots, later[0], first)
    return [
        [(one.equity + other.equity) / 2 for one, other in zip(*pot, strict=True)]
        for pot in zip(*halves, strict=True)
    ]


def _on_board(
    hand: Record, pots: list[Sequence[str]], board: list[int], *dead: list[int]
) -> list[list[Share[float]]]:
    held = tuple(map(to_mask, [*[hand.cards[name] for name in pots[0]], *dead]))
    return _share_pots(GAMES[hand.game], held, to_mask(board), seats_of(pots))


def _in_stud(
    hand: Record, pots: list[Sequence[str]], street: int, request: Request
) -> list[list[PlayerResult]]:
    (board,) = boards_on(hand, street)
    return play_pots(hand.game, hand.cards, board, bool(hand.board), pots, street, request)


def award(hand: Record, pots: list[Pot], rake: Decimal) -> dict[str, Decimal]:
    """Pay the pots as the cards say, in whole chips or cents."""
    if rake or hand.boards > 1:
        raise UnreadableError("the winnings are not given, and the cards alone cannot tell them")
    won: dict[str, Decimal] = {}
    last = last_street(hand.game)
    in_chips = not any(stack % 1 for stack in hand.stacks.values())
    for amount, players in pots:
        unknown = [name for name in players if not is_known(hand, name, last)]
        if unknown and len(players) > 1:
            raise UnreadableError(f"the winner is not given, nor {quote(unknown[0])}'s cards")
        chip = Decimal(1) if in_chips and not amount % 1 else _CENT
        for part, winners in _halves(hand, amount, players, chip):
            each = part / len(winners) // chip * chip
            for name in winners:
                pay(won, name, each)
            pay(won, winners[0], part - each * len(winners))
    return won


def with_house_money(hand: Record, main_pot: Pot) -> dict[str, Decimal]:
    """What each player collected, and their part of what the house added to the main pot."""
    collected = dict(hand.collected or {})
    shares = {name: 1.0 for name in main_pot.players if name in collected}
    if len(shares) > 1:
        last, boards = last_street(hand.game), [hand.board, *hand.later_boards]
        whole_boards = [board for board in boards if len(board) == len(hand.board)]
        if len(whole_boards) < hand.boards or not all(is_known(hand, one, last) for one in shares):
            raise UnreadableError("the cards do not tell who wins the money that the house added")
        runs = [_on_board(hand, [list(shares)], board)[0] for board in whole_boards]
        shares = {name: sum(run[at].equity for run in runs) for at, name in enumerate(shares)}
    left, weight = hand.house, sum(shares.values())
    for name in filter(shares.get, shares):
        part = (left * Decimal(shares[name] / weight)).quantize(_CENT)
        pay(collected, name, part)
        left, weight = left - part, weight - shares[name]
    return collected


def _halves(
    hand: Record, amount: Decimal, players: tuple[str, ...], chip: Decimal
) -> list[tuple[Decimal, list[str]]]:
    """The pot and its winners, or its high half, which has any odd chip, and its low half."""
    if len(players) == 1:
        return [(amount, list(players))]
    shares: Sequence[Share[float] | PlayerResult]
    if hand.game in STUD_GAMES:
        (shares,) = _in_stud(hand, [players], last_street(hand.game), QUICK)
    else:
        (shares,) = _on_board(hand, [players], hand.board)
    by_name: dict[str, Share[float] | PlayerResult] = dict(zip(players, shares, strict=True))
    best = [name for name, one in by_name.items() if (one.equity if one.high is None else one.high)]
    low = [name for name, one in by_name.items() if one.low]
    if not low or low == best:
        return [(amount, best)]
    half = amount / 2 // chip * chip
    return [(amount - half, best), (half, low)]
