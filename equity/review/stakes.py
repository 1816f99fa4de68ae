"""Stakes, as players type them."""

import re
from decimal import Decimal
from typing import NamedTuple

from equity.errors import InputError, quote
from equity.histories.record import CURRENCIES, amount_text
from equity.text.numbers import amount
from evaluator.games import GAMES

_SIGNS = "".join(CURRENCIES)
_SIZE = r"(?![0-9]+ [1-9][0-9]{2}$)[0-9.,]+(?:[ '’][0-9]{3}[0-9.,]*)*[ck]?"  # `100 200` is two
_AMOUNT = rf"[{_SIGNS}]? ?({_SIZE}) ?[{_SIGNS}]?"
_BLINDS = re.compile(rf"(?:{_AMOUNT} ?[/-] ?)?{_AMOUNT}(?: (?!nlh|plo)([a-z]{{3}}|usdt))?")
_KIND = "nlhe?|nl|plo"
_BUY_IN = re.compile(rf"({_KIND}) ?{_AMOUNT}|{_AMOUNT} ?({_KIND})")
_SCALES = {"c": Decimal("0.01"), "k": Decimal(1000)}


class Level(NamedTuple):
    """What a hand was played for."""

    game: str
    big_blind: Decimal
    currency: str
    tournament: bool

    def __str__(self) -> str:
        return f"{amount_text(self.big_blind)} {self.currency}"


class Stakes(NamedTuple):
    small_bet: Decimal  # the first of two amounts, by which a stud game is told
    big_blind: Decimal
    currencies: frozenset[str]  # a code and its sign, or none for any
    omaha: bool | None  # None unless it is named for a buy-in, which only a cash game is

    def fits(self, hand: Level) -> bool:
        game = GAMES[hand.game]
        if hand.big_blind != (self.small_bet if game.is_stud else self.big_blind):
            return False
        if self.currencies and hand.currency not in self.currencies:
            return False
        return self.omaha is None or not (
            hand.tournament or game.is_stud or game.two_card == self.omaha
        )


def read_stakes(given: object) -> Stakes:
    """`0.5/1`, `$0.50/$1`, a big blind alone, or a buy-in of 100 big blinds such as `NL100`."""
    text = " ".join(str(given).lower().split())
    signs = {sign for sign in _SIGNS if sign in text}
    small = big = Decimal(0)
    code = omaha = None
    if found := _BUY_IN.fullmatch(text):
        small = big = _amount(found[2] or found[3]) / 100
        omaha = "plo" in text
    elif found := _BLINDS.fullmatch(text):
        small, big, code = _amount(found[1] or found[2]), _amount(found[2]), found[3]
    if not 0 < small <= big or len(signs) > 1:
        raise InputError(
            f"cannot read the stakes {quote(given)}: write blinds like 0.5/1 or €0.50/€1, "
            "the big blind alone, or a name like NL100",
            "stakes",
        )
    codes = {code.upper()} if code else {CURRENCIES[sign] for sign in signs}
    return Stakes(small, big, frozenset(codes | signs), omaha)


def _amount(text: str) -> Decimal:
    """An amount such as `0.5`, `50c` or `2k`."""
    return Decimal(repr(amount("stakes", text.rstrip("ck"), wary=True))) * _SCALES.get(text[-1], 1)
