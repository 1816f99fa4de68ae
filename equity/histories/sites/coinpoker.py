"""CoinPoker, in its grammar of 2025 and in that of 2026, whose games are `NLH` and `PLO 4`."""

import re
from decimal import Decimal

from equity.errors import quote
from equity.histories.record import ZERO, BuyIn, Record, Uncalled, UnreadableError, Verb, pay
from equity.histories.sites.starslike import ALL_IN, AMOUNT, CASH_OUT, Reader, pot_and_fees, time_in
from equity.histories.sites.text import (
    captured,
    game_named,
    limit_named,
    money,
    omaha_by_cards,
    unreadable,
)
from equity.histories.sites.tournament import is_named_knockout, number_in, read_knockouts

HEADER = re.compile(r"CoinPoker Hand #")

_ID = re.compile(r"#(\d+):")
# An ante may follow the blinds, in any of three ways.
_STAKES = re.compile(rf"\(({AMOUNT})/({AMOUNT})([^()]*)\)(?=[ -]*\d{{4}}/)")
_GAME = re.compile(
    r".*?((?:(?:[456][ -]Card|6\+|Short ?Deck) )?(?:Hold'?em|Omaha)(?!.*(?:Hold'?em|Omaha)).*)",
    re.I,
)
_TOURNAMENT = re.compile(r"Tournament '(.*)' '(\w+)' (\d{1,2})-max")
_OWN_MOVE = re.compile(
    rf"(ALLIN|raises|STRADDLE|AUTOBB|RETURN|posts auto big blind|posts small blind \(dead\))"
    rf" ({AMOUNT}){ALL_IN}"
)
_VERBS = {"ALLIN": Verb.ADD, "raises": Verb.ADD, "posts small blind (dead)": Verb.DEAD}
_SPLASH = re.compile(rf"(?:[A-Z]+ )?SPLASH dropped ({AMOUNT})")
_PAID = re.compile(rf"(won|cashed out for) \(?({AMOUNT})")


def hand_id(lines: list[str]) -> str | None:
    return captured(_ID, lines[0])


def read(lines: list[str]) -> Record:
    header = lines[0]
    number, stakes = _ID.search(header), _STAKES.search(header)
    if not number or not stakes or header.count("Poker Hand #") > 1:
        raise unreadable(header)
    title = header[number.end() : stakes.start()].strip()
    table = _TOURNAMENT.match("".join(lines[1:2]))
    tournament_id = table[2] if table else number_in(title)
    game = found[1] if (found := _GAME.match(title)) else title
    hand = Record(
        "coinpoker",
        number[1],
        game_named(game.replace("NLH", "Hold'em").replace("PLO", "Omaha")),
        "chips" if tournament_id or "play" in stakes[3] else "USDT",
        money(stakes[2]),
        bool(tournament_id),
        time_in(header[stakes.end() :]),
        uncalled=Uncalled.USUALLY_INSIDE,
        house_unpaid=True,
        limit=limit_named(game),
        tournament_id=tournament_id,
        buy_in=BuyIn("USDT") if tournament_id else None,
    )
    _CoinPoker(hand).read(lines)
    omaha_by_cards(hand)
    hand.double_board |= "Hand was run with two boards" in lines and hand.boards > 1
    if tournament_id:
        hand.knockout = is_named_knockout(table[1] if table else title)
        read_knockouts(hand, lines)
        hand.seats = int(table[3]) if table else hand.seats
    return hand


class _CoinPoker(Reader):
    def __init__(self, hand: Record) -> None:
        super().__init__(hand)
        self.auto_blinds: dict[str, Decimal] = {}

    def own_line(self, player: str, text: str) -> bool:
        if found := CASH_OUT.fullmatch(text):  # which may be printed once for each pot
            if self.hand.cashed_out.setdefault(player, money(found[1])) != money(found[1]):
                raise UnreadableError(f"{quote(player)} cashes out for two amounts")
        elif not (found := _OWN_MOVE.fullmatch(text)):
            return text.startswith("didn't post")
        elif found[1] == "RETURN":
            pay(self.hand.returned, player, money(found[2]))
        elif found[1] == "STRADDLE":
            self._straddle(player, money(found[2]))
        else:
            self.act(player, _VERBS.get(found[1], Verb.POST), money(found[2]))
            if found[1] == "AUTOBB":
                self.auto_blinds[player] = money(found[2])
        return True

    def _straddle(self, player: str, amount: Decimal) -> None:
        """A straddle doubles the bet, which tells whether its amount includes a blind."""
        posts = [action.amount for action in self.hand.actions if action.verb > Verb.DEAD]
        is_total = amount == 2 * max(posts, default=ZERO)
        self.act(player, Verb.POST_TO if is_total else Verb.POST, amount)

    def _dealer(self, line: str) -> bool:
        if found := _SPLASH.fullmatch(line):
            self.hand.house += money(found[1])
        return bool(found) or super()._dealer(line)

    def finish(self, total: str) -> None:
        hand = self.hand
        pot, hand.rake = pot_and_fees(total)
        self._mend_blinds()
        # Before 2026 the total may hold a bet that nobody called.
        if hand.house or hand.cashed_out or (hand.returned and not hand.tournament):
            hand.pot = pot
        self.check_cash_outs_printed()
        if hand.cashed_out:
            self._check_cash_outs(pot)

    def _check_cash_outs(self, pot: Decimal) -> None:
        """The house keeps part of this pot, so only the summary can vouch for the amounts."""
        hand, collected = self.hand, self.collected
        if hand.house or not hand.cashed_out.keys().isdisjoint(collected):
            raise UnreadableError("the file does not say what a cash-out leaves of this pot")
        if self.ends_at_total or max(hand.cashed_out.values()) > pot:
            raise UnreadableError("the hand has a cash-out, and is cut off or damaged")
        for name, result in self.results.items():
            if not (paid := _PAID.search(result)):
                continue
            if paid[1] != "won" and money(paid[2]) != hand.cashed_out[name]:
                raise UnreadableError(f"{quote(name)}'s cash-out does not match the summary")
            if name not in hand.cashed_out and money(paid[2]) > collected.get(name, ZERO):
                raise UnreadableError(f"{quote(name)} collects less than the summary says")

    def _mend_blinds(self) -> None:
        """A player who is all-in on the ante is still printed posting a blind, and the total of a
        raise leaves out an `AUTOBB`."""
        hand, antes = self.hand, {}
        for at, action in enumerate(hand.actions):
            street, name, verb, amount = action
            if verb is Verb.ANTE:
                antes[name] = amount
            elif verb is Verb.POST and antes.get(name) == hand.stacks[name]:
                hand.actions[at] = action._replace(amount=ZERO)
            elif verb is Verb.ADD_TO and not street and name in self.auto_blinds:
                hand.actions[at] = action._replace(amount=amount + self.auto_blinds[name])
