"""The classes that each game has."""

from functools import cache

from evaluator.games import Game
from evaluator.rules import high_rules

STARTING_HANDS = ("pocket_pair", "suited", "offsuit")

# A hand is in the first of these that fits it, and then in the first of that one's parts.
_MADE: dict[str, tuple[str, ...]] = {
    "straight_flush": (),
    "four_of_a_kind": (),
    "full_house": (),
    "flush": ("nut_flush", "non_nut_flush"),
    "straight": ("nut_straight", "non_nut_straight"),
    "set": ("top_set", "middle_set", "bottom_set"),
    "trips": (),
    "two_pair": ("top_two_pair", "lower_two_pair"),
    "overpair": (),
    "top_pair": ("top_pair_top_kicker", "top_pair_good_kicker", "top_pair_weak_kicker"),
    "middle_pair": (),
    "underpair": ("pocket_second_pair", "low_pocket_pair"),
    "weak_pair": ("third_or_fourth_pair", "bottom_pair"),
    "ace_high": (),
    "no_pair": (),
}
_TWO_CARD_DRAWS = (
    *("flush_draw", "nut_flush_draw", "backdoor_flush_draw"),
    *("open_ended", "gutshot", "backdoor_straight_draw", "combo_draw", "overcards"),
)
WRAPS = {f"wrap_{outs}": outs for outs in range(28, 8, -1)}
_OMAHA_DRAWS = (
    *("flush_draw", "nut_flush_draw", "non_nut_flush_draw", "backdoor_flush_draw"),
    *("wrap", *WRAPS, "open_ended", "gutshot", "combo_draw"),
)
LOWS = ("low", "nut_low")

# Other words for a class, and words for several.
SYNONYMS = {
    "quads": ("four_of_a_kind",),
    "three_of_a_kind": ("set", "trips"),
    "top_two": ("top_two_pair",),
    "tptk": ("top_pair_top_kicker",),
    "second_pair": ("pocket_second_pair", "middle_pair"),
    "pair": ("overpair", "top_pair", "middle_pair", "underpair", "weak_pair"),
    "tp": ("top_pair",),
    "fd": ("flush_draw",),
    "nfd": ("nut_flush_draw",),
    "oesd": ("open_ended",),
    "open_ended_straight_draw": ("open_ended",),
    "straight_draw": ("wrap", "open_ended", "gutshot"),
}


@cache
def made_hands(game: Game) -> dict[str, tuple[str, ...]]:
    """The made classes from the best in this game, each with its parts."""
    names = list(_MADE)
    rules = high_rules(game.rules)
    tiers = rules._asdict() | {"set": rules.trips}
    # From the full house down to trips, the order differs in short deck.
    names[2:7] = sorted(names[2:7], key=lambda name: -tiers[name])
    return {name: _MADE[name] for name in names} | ({"board_plays": ()} if game.two_card else {})


@cache
def ladder(game: Game) -> list[str]:
    """The made classes that have no parts, and the others' parts. A hand is on one *rung* of it."""
    return [rung for name, parts in made_hands(game).items() for rung in parts or [name]]


@cache
def rungs(game: Game) -> dict[str, range]:
    """The rungs that each made class and part takes up."""
    found = {}
    for name, parts in made_hands(game).items():
        first = ladder(game).index(parts[0] if parts else name)
        found[name] = range(first, first + (len(parts) or 1))
        found |= {part: range(at, at + 1) for at, part in enumerate(parts, first)}
    return found


def draws(game: Game) -> tuple[str, ...]:
    lows = ("low_draw", "nut_low_draw") * game.has_low
    return _TWO_CARD_DRAWS if game.two_card else _OMAHA_DRAWS + lows


@cache
def every_name(game: Game) -> tuple[str, ...]:
    return *rungs(game), *draws(game), *(STARTING_HANDS if game.two_card else LOWS * game.has_low)
