"""The statistics. A seat's `times` is one integer with a field for each, as is its `chances`."""

from typing import NamedTuple

from equity.errors import InputError, quote

SMALL_SAMPLE = 50  # chances: with fewer, a rate of one in two is not known to 14 points
FEWEST_HANDS = 30  # for an interval: in fewer, no large pot has shown how far results swing
SESSION_GAP = 30  # minutes without a hand, after which another session starts


class Statistic(NamedTuple):
    name: str
    title: str
    deed: str  # what follows "You" in a sentence
    chance: str
    shift: int
    most: int  # that one hand can add

    @property
    def short(self) -> str:
        return _SHORT.get(self.name, self.title)

    def of(self, fields: int) -> int:
        return fields >> self.shift & self.most

    def sql(self, column: str) -> str:
        """What `of` does, for a column of the database."""
        return f"{column} >> {self.shift} & {self.most}"


_SHORT = {"went_to_showdown": "WTSD", "won_at_showdown": "W$SD", "won_when_saw_flop": "WWSF"}
_FIRST = "a first action before the flop"
_STEAL = "a blind that faces a steal, with no caller"
_STREETS = ("flop", "turn", "river")
_BEFORE_THE_FLOP = [
    ("vpip", "VPIP", "put money in before the flop", "a hand with an action before the flop"),
    ("pfr", "PFR", "raise before the flop", "a hand with an action before the flop"),
    ("open_raise", "Open raise", "raise first in", f"{_FIRST}, with nobody in"),
    ("open_limp", "Open limp", "limp first in", f"{_FIRST}, with nobody in and a price to pay"),
    ("limp", "Limp", "limp", f"{_FIRST}, with no raise and a price to pay"),
    ("cold_call", "Cold call", "call a raise cold", f"{_FIRST}, against a raise"),
    ("steal", "Steal", "try a steal", "being first in from the cutoff, button or small blind"),
    ("fold_to_steal", "Fold to steal", "fold to a steal", _STEAL),
    ("call_steal", "Call steal", "call a steal", _STEAL),
    ("resteal", "Re-steal", "raise a steal", f"{_STEAL}, and may raise"),
    ("three_bet", "3-bet", "three-bet", "facing exactly one raise, and being able to raise"),
    ("squeeze", "Squeeze", "squeeze", "a chance to three-bet after a caller"),
    ("fold_to_three_bet", "Fold to 3-bet", "fold to a three-bet", "the opener facing a three-bet"),
    ("four_bet", "4-bet", "four-bet", "facing exactly two raises, and being able to raise"),
    ("fold_to_four_bet", "Fold to 4-bet", "fold to a four-bet", "the re-raiser facing a four-bet"),
]  # fmt: skip
_AFTER_THE_FLOP = [
    *(
        (
            f"{street}_cbet",
            f"{street.capitalize()} c-bet",
            f"make a continuation bet on the {street}",
            f"the aggressor of every street so far acting on the {street} before any bet",
        )
        for street in _STREETS
    ),
    *(
        (
            f"fold_to_{street}_cbet",
            f"Fold to {street} c-bet",
            f"fold to a continuation bet on the {street}",
            f"facing a continuation bet on the {street} that nobody has raised",
        )
        for street in _STREETS
    ),
    ("check_raise", "Check-raise", "check-raise", "facing a bet after a check, and able to raise"),
    (
        "aggression",
        "Aggression",
        "bet or raise after the flop",
        "each bet, raise, call or fold after the flop",
    ),
    ("went_to_showdown", "Went to showdown", "go on to a showdown", "seeing the flop"),
    ("won_at_showdown", "Won at showdown", "win at the showdown", "going to a showdown"),
    ("won_when_saw_flop", "Won when saw flop", "win after seeing the flop", "seeing the flop"),
]
_BITS = {"check_raise": 3, "aggression": 12}  # the others come once in a hand


def _laid_out() -> dict[str, Statistic]:
    found, shift = {}, 0
    for name, title, deed, chance in _BEFORE_THE_FLOP + _AFTER_THE_FLOP:
        bits = _BITS.get(name, 1)
        found[name] = Statistic(name, title, deed, chance, shift, (1 << bits) - 1)
        shift += bits
    return found


STATISTICS = _laid_out()
HEADLINE = ("vpip", "pfr", "three_bet", "flop_cbet", "went_to_showdown", "won_at_showdown")
# The lines in which it is worth knowing what a player turned out to hold.
LINES = (
    *("open_raise", "limp", "cold_call", "steal", "three_bet", "squeeze", "four_bet"),
    *("flop_cbet", "turn_cbet", "river_cbet", "check_raise"),
)


def find_statistic(given: object) -> Statistic:
    """By its name or its title, such as `three_bet` or `3-bet`."""
    for one in STATISTICS.values():
        if _letters(str(given)) in map(_letters, (one.name, one.title, one.short)):
            return one
    known = ", ".join(STATISTICS)
    raise InputError(f"unknown statistic {quote(given)}: choose from {known}", "statistic")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def legend() -> dict[str, object]:
    """What `view.js` needs to know."""
    return {
        "statistics": [one._asdict() | {"short": one.short} for one in STATISTICS.values()],
        "afterFlop": len(_BEFORE_THE_FLOP),
        "headline": HEADLINE,
        "smallSample": SMALL_SAMPLE,
        "fewestHands": FEWEST_HANDS,
        "sessionGap": SESSION_GAP,
    }
