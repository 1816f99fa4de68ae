"""One settled hand: its equity by street, its all-in EV and the hero's decisions."""

from sys import intern

from equity.betting.positions import position_names
from equity.histories.betting import Betting, Move
from equity.histories.deal import STUD_GAMES, cards_text, last_street, street_names, street_reached
from equity.histories.ledger import Ledger
from equity.histories.precision import CAREFUL, QUICK
from equity.histories.record import ZERO, Record, shared, shared_names, to_cents
from equity.histories.showdown import equities, expected_winnings, is_known, still_known
from equity.reads.line import trace
from equity.review.decisions import decide
from equity.review.notes import find_doubt, remark
from equity.review.opponents import OpponentRange
from equity.review.reviewed import ReviewedHand, Street, amount_text
from equity.review.shoves import find_shove
from equity.review.wagers import keep_wagers

_NO_PLACES: dict[str, int] = {}  # shared by nearly all hands


def analyse(hand: Record, ledger: Ledger, file: str, opponents: OpponentRange) -> ReviewedHand:
    betting = ledger.betting
    live, is_stud = betting.live, hand.game in STUD_GAMES
    seen = [name for name in live if is_known(hand, name, 0)]
    closed = _last_betting_street(betting)
    doubt = find_doubt(hand, ledger, seen)
    if doubt or len(seen) < 2:
        seen = []
    all_in_ev = None
    if seen == live and closed < last_street(hand.game) and still_known(hand, live, closed):
        winnings = expected_winnings(hand, betting.pots(), closed, CAREFUL)
        paid_out = 1 - float(ledger.rake / betting.pots_by_street[-1])
        all_in_ev = ledger.net | {
            name: to_cents(won * paid_out - float(hand.stacks[name] - betting.behind[name]))
            for name, won in winnings.items()
        }
    order, blinds = ledger.order, ledger.blinds
    position = None
    if hand.hero and not is_stud:
        position = position_names(len(order), blinds)[order.index(hand.hero)]
    faced = [price for price in betting.prices if price.call]
    shoves = tuple([shove for price in betting.prices if (shove := find_shove(betting, price))])
    is_read = hand.game == "holdem" and not hand.double_board
    boards = tuple([cards_text(board) for board in (hand.board, *hand.later_boards) if board])
    return ReviewedHand(
        file,
        hand.id,
        hand.site,
        hand.time or None,
        hand.game,
        intern(hand.currency),
        hand.tournament,
        shared(hand.big_blind),
        boards[0] if len(hand.board) > 1 else "",
        hand.hero and intern(hand.hero),
        {intern(name): intern(cards_text(held)) for name, held in hand.cards.items() if held},
        shared(ledger.rake),
        {intern(name): shared(net) for name, net in ledger.net.items()},
        street_names(hand.game)[closed] if all_in_ev else None,
        all_in_ev,
        _streets(hand, betting, seen, closed if all_in_ev else None),
        tuple([decide(hand, betting, price, opponents, not doubt) for price in faced]),
        doubt or remark(hand, seen),
        position,
        {intern(name): shared(hand.stacks[name]) for name in order},
        boards,
        _opponents(hand, betting),
        shoves,
        blinds,
        trace(betting, order, blinds, {shove._at for shove in shoves}) if is_read else None,
        hand.tournament_id and intern(hand.tournament_id),
        hand.places or _NO_PLACES,
        hand.knockout,
        hand.limit == "no",
        hand.bounties.get(hand.hero or "", ZERO),
        hand.hero in hand.fresh,
        hand.seats,
        hand.one_of_many,
        keep_wagers(betting, order),
        _double_board=hand.double_board,
        _played_on=intern(hand.played_on),
        _source=hand.source,
    )


def _opponents(hand: Record, betting: Betting) -> tuple[str, ...]:
    """Those who checked, called, bet or raised while the hero was in, or who stayed to the end."""
    if hand.hero is None:
        return ()
    names = []
    for move in betting.moves:
        if move.word == "folds" and move.player == hand.hero:
            break
        if move.word not in ("antes", "posts", "folds"):
            names.append(move.player)
    else:
        names += betting.live
    return shared_names(tuple([name for name in dict.fromkeys(names) if name != hand.hero]))


def _last_betting_street(betting: Betting) -> int:
    """The street after which no more betting was possible."""
    if sum(not betting.all_in(name) for name in betting.live) > 1:
        return last_street(betting.hand.game)
    return next((move.street for move in reversed(betting.moves) if move.word != "checks"), 0)


def _in_stud_words(move: Move, hand: Record) -> Move:
    if move.word == "posts":
        return move._replace(word="brings in for")
    completes = move.word == "raises to" and not move.street and move.amount <= hand.big_blind
    return move._replace(word="completes to") if completes else move


def _streets(
    hand: Record, betting: Betting, seen: list[str], all_in_on: int | None
) -> tuple[Street, ...]:
    moves, names = betting.moves, street_names(hand.game)
    if hand.game in STUD_GAMES:
        moves = [_in_stud_words(move, hand) for move in moves]
    lines: list[list[str]] = [[] for _ in range(street_reached(hand) + 1)]
    for street, player, word, amount, all_in, _, _ in moves:
        line = f"{player} {word} {amount_text(amount)}" if amount else f"{player} {word}"
        lines[street].append(f"{line}, all-in" if all_in else line)
    pots = betting.pots_by_street
    return tuple(
        [
            Street(
                names[street],
                shared(pots[min(street, len(pots) - 1)]),
                "\n".join(actions),
                equities(hand, seen, street, CAREFUL if street == all_in_on else QUICK)
                if seen and still_known(hand, seen, street)
                else None,
            )
            for street, actions in enumerate(lines)
        ]
    )
