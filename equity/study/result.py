"""What a study finds. Chances and equities are fractions of 1, and errors are standard errors."""

from dataclasses import asdict, dataclass, field
from typing import Any

from equity.betting.odds import money_text


@dataclass(slots=True)
class Holding:
    """The combos of a range that fall in one class."""

    combos: float  # the sum of their weights
    share: float  # of the range's weight
    equity: float | None  # None if none of them was dealt
    std_error: float
    chance: float  # that the player holds one, once the others' ranges have blocked their part
    hands: list[str] = field(default_factory=list)  # the combos, unless they are too many to list
    parts: dict[str, "Holding"] = field(default_factory=dict)  # of a made hand: top pair by kicker


@dataclass(slots=True)
class Outs:
    """The next cards after which a player has the most equity, alone or level with another."""

    cards: list[str]
    by_turn: float | None  # the chance that one comes; None once the turn is out
    by_river: float
    splits: list[str]  # those of the cards that only draw level
    level: bool  # it is level or ahead after most cards, so only those that put it ahead count
    too_close: list[str]  # cards that a sample cannot call either way, which are not counted


@dataclass(slots=True)
class PlayerStudy:
    range: str
    win: float
    tie: float
    equity: float
    std_error: float
    combos: dict[str, float]  # the equity of each
    combo_chance: dict[str, float]  # that the player holds it, given the others' ranges
    combo_std_error: dict[str, float]  # empty when exact, as are the other errors
    distribution: list[float]  # the equity at each percentile of the range, from its worst hand
    final_hand: dict[str, float]  # the chance of ending with each category
    wins_with: dict[str, float]  # and of taking the whole pot with it
    final_hand_std_error: float  # the largest of these figures' errors
    next_card: dict[str, float] = field(default_factory=dict)  # in stud and draw, the player's own
    next_card_std_error: dict[str, float] = field(default_factory=dict)
    outs: Outs | None = None  # None for a player who is ahead, or with no one next card
    grid: dict[str, float] = field(default_factory=dict)  # in two-card games: `AA`, `AKs`...
    made_hands: dict[str, Holding] = field(default_factory=dict)
    draws: dict[str, Holding] = field(default_factory=dict)
    # With a pot and a call: the combos whose equity is at least break-even, as range text.
    calling_range: str | None = None
    ordering: str | None = None  # what ranked the hands, if the range used a top-x%
    ties_with: dict[str, float] = field(default_factory=dict)  # as `wins_with`, for part of the pot
    lows: dict[str, Holding] = field(default_factory=dict)  # in hi/lo, those already made
    too_close: str | None = None  # beside `calling_range`: those that a sample cannot place


@dataclass(slots=True)
class Study:
    game: str
    board: str
    dead: str
    method: str  # of the players' equities: "exact" or "monte-carlo"
    deals: int
    seed: int | None  # None if nothing was sampled
    players: list[PlayerStudy]
    next_card_chance: dict[str, float]
    warnings: list[str]
    pot: float | None = None
    call: float | None = None
    break_even: float | None = None
    left_out: list[str] = field(default_factory=list)  # what it does not give for this kind of spot

    def to_dict(self) -> dict[str, Any]:
        """The same names, ready for JSON. Money is decimal text."""
        return asdict(self) | {"pot": money_text(self.pot), "call": money_text(self.call)}
