"""Settle a hand, and refuse it unless its cards and money add up."""

from decimal import Decimal
from typing import NamedTuple

from equity.errors import quote
from equity.histories.betting import Betting, replay
from equity.histories.deal import (
    FIRST_CARDS,
    STUD_GAMES,
    board_sizes,
    last_street,
    on_street,
    seen_cards,
    street_reached,
)
from equity.histories.faults import contained
from equity.histories.record import ZERO, Record, Uncalled, UnreadableError
from equity.histories.seating import order_of_play
from equity.histories.showdown import award, with_house_money
from equity.histories.turns import check_turns
from evaluator.cards import NAMES
from evaluator.games import GAMES, not_in_deck

MAX_SEATS = 10
# Where no rake is printed, the most that can pass for it: a share of the pot, and a flat drop.
_RAKE_SHARE, _DROP_IN_BLINDS = Decimal("0.12"), 1


class Ledger(NamedTuple):
    betting: Betting
    won: dict[str, Decimal]  # from the pots, uncalled bets apart
    rake: Decimal
    net: dict[str, Decimal]  # of each player who took part
    order: list[str]  # as `order_of_play` gives them
    blinds: int


def check_seats(seats: int, least: int = 0) -> None:
    """Readers ask early, since what they do for each action grows with the seats."""
    if not least <= seats <= MAX_SEATS:
        raise UnreadableError(f"a hand has 2 to {MAX_SEATS} seats, not {seats}")


def settle(hand: Record) -> Ledger:
    """Raises UnreadableError, with the reason."""
    check_seats(len(hand.stacks), least=2)
    if hand.big_blind <= 0:
        raise UnreadableError("the hand has no blind or ante")
    _check_cards(hand)
    betting = replay(hand)
    _check_finished(hand, betting)
    pot = betting.pots_by_street[-1]
    if hand.collected is None:
        rake = hand.rake or ZERO
        won = award(hand, betting.pots(), rake)
    elif hand.house and hand.house_unpaid:
        won, rake = _balance(hand, with_house_money(hand, betting.pots()[0]), betting.uncalled, pot)
    else:
        won, rake = _balance(hand, hand.collected, betting.uncalled, pot)
    for name in (*won, *hand.cashed_out, *hand.extras):
        if name not in betting.staked or (won.get(name) and name in betting.folded):
            raise UnreadableError(f"{quote(name)} is paid but is not in the hand")
    paid = won | hand.cashed_out
    net = {
        name: betting.behind[name] - stack + paid.get(name, ZERO) + hand.extras.get(name, ZERO)
        for name, stack in hand.stacks.items()
        if name in betting.staked
    }
    _check_sums(hand, betting, net)
    if hand.rake is None and rake > hand.slack:
        _check_pots_paid(hand, betting, won)
    order, blinds = order_of_play(hand)
    is_proven = _is_pot_proven(hand)
    check_turns(betting, order, blinds, is_proven)
    if not is_proven and street_reached(hand) == last_street(hand.game):
        _check_last_calls(hand, betting)
    return Ledger(betting, won, rake, net, order, blinds)


def try_to_settle(hand: Record) -> Ledger | None:
    try:
        with contained():
            return settle(hand)
    except UnreadableError:
        return None


def _check_cards(hand: Record) -> None:
    game = GAMES[hand.game]
    seen = list(hand.board)
    for name, held in hand.cards.items():
        if len(held) > game.hole_cards:
            raise UnreadableError(f"{quote(name)} holds {len(held)} cards in {game.title}")
        seen += held
    if hand.game in STUD_GAMES:
        seen = seen_cards(seen)
        _check_stud_deal(hand)
    if len(hand.board) not in board_sizes(hand.game):
        raise UnreadableError(f"the board has {len(hand.board)} cards")
    if len(set(seen)) < len(seen):
        raise UnreadableError(f"{NAMES[max(seen, key=seen.count)]} is dealt twice")
    if seen and not game.deck >> min(seen) & 1:
        raise UnreadableError(str(not_in_deck(NAMES[min(seen)], game)))


def _check_stud_deal(hand: Record) -> None:
    game = GAMES[hand.game]
    if len(hand.cards) > game.most_players:
        raise UnreadableError(f"stud has up to {game.most_players} players, not {len(hand.cards)}")
    if hand.board and street_reached(hand) != last_street(hand.game):
        raise UnreadableError("stud has no board, but for one card on seventh street")


def _check_dealt_in(hand: Record, betting: Betting) -> None:
    """Check each stud hand's size, since a card whose line is lost would pass for live."""
    streets = {move.player: move.street for move in betting.moves if move.word != "antes"}
    last = street_reached(hand)
    for name, street in (streets | dict.fromkeys(betting.live, last)).items():
        due = FIRST_CARDS + street - (len(hand.board) if street == last else 0)
        if (held := len(hand.cards.get(name, ()))) < due:
            raise UnreadableError(f"{quote(name)} is dealt {held} cards, and should have {due}")


def _check_finished(hand: Record, betting: Betting) -> None:
    live = betting.live
    if not live or len(betting.staked) < 2 - bool(hand.collected):
        raise UnreadableError("the hand is cut off or was cancelled: nobody plays for the pot")
    reached, is_stud = street_reached(hand), hand.game in STUD_GAMES
    if reached < betting.street:
        raise UnreadableError(f"there is play {on_street(hand.game, betting.street)}, but no card")
    if len(live) > 1 and reached < last_street(hand.game):
        rest = "deal" if is_stud else "board"
        raise UnreadableError(
            f"the hand is cut off: players are left, and the {rest} is unfinished"
        )
    if is_stud:
        _check_dealt_in(hand, betting)
    # A walk with no small blind leaves no pot, but so does a hand that is cut off early.
    no_pot = not betting.pots_by_street[-1] and (hand.returned or hand.put_in)
    if hand.collected == {} and not hand.cashed_out and not no_pot:
        raise UnreadableError("the hand is cut off: nobody collects the pot")


def _check_sums(hand: Record, betting: Betting, net: dict[str, Decimal]) -> None:
    if hand.pot is not None and (bet := betting.pots_by_street[-1]) != hand.pot:
        raise UnreadableError(f"the money does not balance: {bet} is bet, for a pot of {hand.pot}")
    for name, printed in hand.put_in.items():
        spent = hand.stacks[name] - betting.behind[name] + betting.uncalled.get(name, ZERO)
        if abs(spent - printed) > hand.slack:
            raise UnreadableError(
                f"the hand is cut off or damaged: {quote(name)} puts in {spent}, not {printed}"
            )
    for name, printed in hand.nets.items():
        if abs((found := net.get(name, ZERO)) - printed) > hand.slack:
            raise UnreadableError(
                f"the money does not balance: {quote(name)} nets {found}, not {printed}"
            )


def _is_pot_proven(hand: Record) -> bool:
    """Whether any lost call would leave the sums out of balance."""
    if hand.collected is None:
        return False
    is_rake_known = hand.rake is not None or hand.tournament
    return hand.pot is not None or (is_rake_known and not hand.cashed_out)


def _check_last_calls(hand: Record, betting: Betting) -> None:
    """A call with no more to do after it looks, if it is lost, like leaving the table."""
    unseen = [name for name, held in hand.cards.items() if held and name not in betting.staked]
    unseen += [
        name
        for name, (street, is_all_in) in betting.left.items()
        if street == betting.street or is_all_in
    ]
    if unseen:
        raise UnreadableError(f"an action is missing: {quote(unseen[0])} neither calls nor folds")


def _check_pots_paid(hand: Record, betting: Betting, won: dict[str, Decimal]) -> None:
    """Check that each pot has a winner, since a small one whose line is lost passes for rake."""
    if len(betting.live) < 3:
        return
    pots = [pot for pot in betting.pots() if len(pot.players) > 1]
    unpaid = any(not any(map(won.get, pot.players)) for pot in pots)
    if unpaid or (hand.payouts is not None and hand.payouts < len(pots)):
        raise UnreadableError("the hand is cut off: nobody collects one of the pots")


def _balance(
    hand: Record, collected: dict[str, Decimal], uncalled: dict[str, Decimal], pot: Decimal
) -> tuple[dict[str, Decimal], Decimal]:
    """What each player won, and the rake. Sites differ on how much of a bet they call uncalled."""
    inside = hand.uncalled in (Uncalled.INSIDE, Uncalled.USUALLY_INSIDE)
    readings = [hand.returned or ({} if inside else uncalled)]
    if not hand.returned and hand.uncalled in (Uncalled.USUALLY_APART, Uncalled.USUALLY_INSIDE):
        readings.append(uncalled if inside else {})
    faults = []
    for returned in readings:
        won = {
            name: collected.get(name, ZERO) + returned.get(name, ZERO) - uncalled.get(name, ZERO)
            for name in collected | returned | uncalled
        }
        rest = pot - sum(won.values())
        if short := [name for name, amount in won.items() if amount < -hand.slack]:
            faults.append(f"{quote(short[0])} loses {-won[short[0]]} more than their bets explain")
        elif not _is_rake(hand, rest, pot):
            rake = "" if hand.rake is None else f" and the rake is {hand.rake}"
            gap = rest - (hand.rake or ZERO)
            faults.append(
                f"the pot is {pot}, but players win {pot - rest}{rake}, "
                f"which is {abs(gap)} too {'little' if gap > 0 else 'much'}"
            )
        elif hand.rake is not None:
            return won, hand.rake
        else:
            return won, ZERO if hand.cashed_out or rest <= hand.slack else rest
    raise UnreadableError(f"the money does not balance: {faults[0]}")


def most_rake(hand: Record, pot: Decimal) -> Decimal:
    return pot * _RAKE_SHARE + hand.big_blind * _DROP_IN_BLINDS


def _is_rake(hand: Record, rest: Decimal, pot: Decimal) -> bool:
    """Whether what is left of the pot is accounted for."""
    least = most = hand.rake or ZERO
    if hand.cashed_out:  # the house keeps what those players would have won
        most = pot
    elif hand.rake is None and not hand.tournament:
        most = most_rake(hand, pot)
    return least - hand.slack <= rest <= most + hand.slack
