"""Each statistic as the manual words it, asked afresh of every action of one player."""

from collections import Counter, namedtuple
from fractions import Fraction

Act = namedtuple("Act", "street seat deed")
RAISES, FORCED = ("bet", "raise"), ("ante", "post")


def count(hand, seat):
    """The seat's times, and its chances, by name."""
    times, chances = Counter(), Counter()
    for at, move in enumerate(hand.moves):
        if move.seat == seat and move.deed not in FORCED:
            for name, deeds in (_after_flop if move.street else _before_flop)(hand, at):
                chances[name] += 1
                times[name] += move.deed in deeds
    for name in chances.keys() - {"aggression", "check_raise"}:
        times[name], chances[name] = min(times[name], 1), 1
    stays = seat in hand.live and len(hand.live) > 1
    wins = any(paid.seat == seat and paid.won > hand.table.slack for paid in hand.payments)
    wins |= hand.net[seat] > 0 and any(one.seat == seat and one.cashed_out for one in hand.payments)
    there_is_a_flop = len(hand.live) > 1 or hand.moves[-1].street > 0
    plays_on = seat in hand.live or any(one.seat == seat and one.street for one in hand.moves)
    if there_is_a_flop and plays_on:
        chances.update(["went_to_showdown", "won_when_saw_flop"])
        times.update(went_to_showdown=stays, won_when_saw_flop=wins)
    if stays:
        chances["won_at_showdown"], times["won_at_showdown"] = 1, wins
    return +times, +chances


def _acts(hand, at, street):
    moves = hand.moves[:at]
    return [
        Act(street, m.seat, m.deed) for m in moves if m.street == street and m.deed not in FORCED
    ]


def _owed(hand, at):
    street, seat = hand.moves[at].street, hand.moves[at].seat
    bets = [move for move in hand.moves[:at] if move.street == street]
    own = max((move.bet for move in bets if move.seat == seat), default=0)
    return max((move.bet for move in bets), default=0) - own


def _can_raise(hand, at):
    def has_over(seat, amount):
        spent = sum(move.added for move in hand.moves[:at] if move.seat == seat)
        return hand.stacks[seat] - spent > amount + hand.table.slack

    seat, folded = hand.moves[at].seat, {m.seat for m in hand.moves[:at] if m.deed == "fold"}
    rivals = set(range(len(hand.net))) - folded - {seat}
    could = has_over(seat, _owed(hand, at)) and any(has_over(rival, 0) for rival in rivals)
    return could or hand.moves[at].deed in RAISES


def _before_flop(hand, at):
    seat, before = hand.moves[at].seat, _acts(hand, at, 0)
    entered = [act for act in before if act.deed not in ("fold", "check")]
    raisers = [act.seat for act in entered if act.deed in RAISES]
    is_first = all(act.seat != seat for act in before)
    positions = hand.positions or [None] * len(hand.net)
    yield "vpip", ("call", *RAISES)
    yield "pfr", RAISES
    if is_first and not entered:
        yield "open_raise", RAISES
        if positions[seat] in ("CO", "BTN", "SB"):
            yield "steal", RAISES
    if is_first and not raisers and (_owed(hand, at) or hand.moves[at].deed == "call"):
        yield "limp", ["call"]
        if not entered:
            yield "open_limp", ["call"]
    if is_first and raisers:
        yield "cold_call", ["call"]
    if len(raisers) == len(entered) == 1 and positions[seat] in ("SB", "BB"):
        opener = raisers[0]
        if positions[opener] in ("CO", "BTN", "SB") and [a.seat for a in before].count(opener) == 1:
            yield "fold_to_steal", ["fold"]
            yield "call_steal", ["call"]
            if _can_raise(hand, at):
                yield "resteal", RAISES
    if len(raisers) == 1 and _can_raise(hand, at):
        yield "three_bet", RAISES
        if entered[-1].deed == "call":
            yield "squeeze", RAISES
    if len(raisers) == 2 and _can_raise(hand, at):
        yield "four_bet", RAISES
    if len(raisers) == 2 and raisers[0] == seat:
        yield "fold_to_three_bet", ["fold"]
    if len(raisers) == 3 and raisers[1] == seat:
        yield "fold_to_four_bet", ["fold"]


def _after_flop(hand, at):
    seat, street, deed = hand.moves[at].seat, hand.moves[at].street, hand.moves[at].deed
    *earlier, now = (
        [act.seat for act in _acts(hand, at, one) if act.deed in RAISES]
        for one in range(street + 1)
    )
    if not hand.deal.is_stud and earlier[0]:
        leader, name = earlier[0][-1], ("flop", "turn", "river")[street - 1]
        if all(bettors == [leader] for bettors in earlier[1:]):
            if seat == leader and not now:
                yield f"{name}_cbet", RAISES
            if seat != leader and now == [leader]:
                yield f"fold_to_{name}_cbet", ["fold"]
    own = [act.deed for act in _acts(hand, at, street) if act.seat == seat]
    if own[-1:] == ["check"] and now and deed != "check" and _can_raise(hand, at):
        yield "check_raise", RAISES
    if deed != "check":
        yield "aggression", RAISES


def money(reviewed, seat):
    """The seat's amounts, by their keys."""
    hand = reviewed.settled
    net, name = hand.net[seat], hand.players[seat]
    won = {paid.seat: Fraction(paid.won) for paid in hand.payments if paid.won > 0}
    won = won or {paid.seat: Fraction(paid.cashed_out) for paid in hand.payments if paid.cashed_out}
    won = won or dict.fromkeys(hand.live, 1)
    shows_down = seat in hand.live and len(hand.live) > 1
    return {
        "net": Fraction(net),
        "adjusted_net": Fraction((reviewed.all_in_ev or {}).get(name, net)),
        "rake": Fraction(hand.rake) * won.get(seat, 0) / sum(won.values()),
        "showdown_net": Fraction(net) * shows_down,
        "non_showdown_net": Fraction(net) * (not shows_down),
    }
