"""One settled hand: its equity by street, its all-in EV and the hero's decisions."""

from sys import intern

from equity.positions import position_names
from equity.review.betting import Betting
from equity.review.decisions import decide
from equity.review.hand import BOARD_SIZES, STREETS, ZERO, Hand, shared, shared_names, to_cents
from equity.review.ledger import Ledger
from equity.review.line import trace
from equity.review.opponents import OpponentRange
from equity.review.reviewed import ReviewedHand, Street, amount_text
from equity.review.seating import order_of_play
from equity.review.shoves import find_shove
from equity.review.showdown import equities, expected_winnings, is_known
from equity.review.wagers import keep_wagers
from evaluator.cards import NAMES

_CONTRADICTION = "Not priced: the winner that the site prints is not the one that the cards give."
_NO_PLACES: dict[str, int] = {}  # shared by nearly all hands


def analyse(hand: Hand, ledger: Ledger, file: str, opponents: OpponentRange | None) -> ReviewedHand:
    betting = ledger.betting
    live = betting.live
    seen = [name for name in live if is_known(hand, name)]
    closed = _last_betting_street(betting)
    doubt = _doubt(hand, ledger, seen)
    if doubt or len(seen) < 2:
        seen = []
    all_in_ev = None
    if seen == live and closed < 3:
        winnings = expected_winnings(hand, betting.pots(), BOARD_SIZES[closed])
        paid_out = 1 - float(ledger.rake / betting.pots_by_street[-1])
        all_in_ev = ledger.net | {
            name: to_cents(won * paid_out - float(hand.stacks[name] - betting.behind[name]))
            for name, won in winnings.items()
        }
    order, blinds = order_of_play(hand)
    faced = [price for price in betting.prices if price.call]
    shoves = tuple([shove for price in betting.prices if (shove := find_shove(betting, price))])
    is_read = hand.game == "holdem" and not hand.double_board
    boards = tuple([_text(board) for board in (hand.board, *hand.later_boards) if board])
    return ReviewedHand(
        file,
        hand.id,
        hand.site,
        hand.time or None,
        hand.game,
        intern(hand.currency),
        hand.tournament,
        shared(hand.big_blind),
        boards[0] if hand.board else "",
        hand.hero and intern(hand.hero),
        {intern(name): intern(_text(held)) for name, held in hand.cards.items() if held},
        shared(ledger.rake),
        {intern(name): shared(net) for name, net in ledger.net.items()},
        STREETS[closed] if all_in_ev else None,
        all_in_ev,
        _streets(hand, betting, seen),
        tuple([decide(hand, betting, price, opponents, not doubt) for price in faced]),
        doubt or _remark(hand),
        position_names(len(order), blinds)[order.index(hand.hero)] if hand.hero else None,
        {intern(name): shared(hand.stacks[name]) for name in order},
        boards,
        _opponents(hand, betting),
        shoves,
        blinds,
        trace(betting, order, blinds, {shove._at for shove in shoves}) if is_read else None,
        hand.tournament_id and intern(hand.tournament_id),
        hand.places or _NO_PLACES,
        hand.knockout,
        hand.no_limit,
        hand.bounties.get(hand.hero or "", ZERO),
        hand.hero in hand.fresh,
        hand.seats,
        hand.one_of_many,
        keep_wagers(betting, order),
    )


def _text(cards: list[int]) -> str:
    return "".join([NAMES[card] for card in cards])


def _opponents(hand: Hand, betting: Betting) -> tuple[str, ...]:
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
        return 3
    return next((move.street for move in reversed(betting.moves) if move.word != "checks"), 0)


def _doubt(hand: Hand, ledger: Ledger, seen: list[str]) -> str | None:
    """Why no equity can be trusted for this hand, if there is a reason."""
    if hand.double_board:
        return "Not priced: it was played on two boards at once."
    if len(seen) < 2 or hand.boards > 1 or hand.cashed_out:
        return None
    paid = {name for name in seen if ledger.won.get(name, 0) > hand.slack}
    deserving = set()
    for number, pot in enumerate(ledger.betting.pots()):
        if players := [name for name in pot.players if name in seen]:
            best = {name for name, share in equities(hand, players, 5).items() if share}
            deserving |= best
            if not number and len(players) == len(pot.players) and not best <= paid:
                return _CONTRADICTION
    return None if paid <= deserving else _CONTRADICTION


def _remark(hand: Hand) -> str | None:
    if hand.cashed_out or hand.extras:
        return "The net includes a cash-out or insurance."
    if hand.boards == 1:
        return None
    whole = 1 + sum(len(board) == len(hand.board) for board in hand.later_boards)
    lost = " The file does not give every board in full." * (whole < hand.boards)
    return f"Run {hand.boards} times; the streets follow the first board.{lost}"


def _streets(hand: Hand, betting: Betting, seen: list[str]) -> tuple[Street, ...]:
    lines: list[list[str]] = [[] for _ in range(BOARD_SIZES.index(len(hand.board)) + 1)]
    for street, player, word, amount, all_in, _, _ in betting.moves:
        line = f"{player} {word} {amount_text(amount)}" if amount else f"{player} {word}"
        lines[street].append(f"{line}, all-in" if all_in else line)
    pots = betting.pots_by_street
    return tuple(
        [
            Street(
                STREETS[street],
                shared(pots[min(street, len(pots) - 1)]),
                "\n".join(actions),
                equities(hand, seen, BOARD_SIZES[street]) if seen else None,
            )
            for street, actions in enumerate(lines)
        ]
    )
