"""How a player differs from an ordinary one. The defaults are a stranger's."""

from equity.betting.moves import Value


class PreflopStyle(Value, frozen=True, cache_hash=True):
    """How much more often the player enters and raises, in log odds."""

    enters: float = 0.0
    raises: float = 0.0
    lean: float = 0.0  # the part of each that is the read's doubt, and no habit

    def leaning(self, lean: float) -> "PreflopStyle":
        return PreflopStyle(self.enters + lean, self.raises + lean, lean)


class PostflopStyle(Value, frozen=True, cache_hash=True):
    """A blend of the ordinary player and the expert, and then three shifts in log odds."""

    expert: float = 0.2  # the share of the blend
    bets: float = 0.0  # or raises, with any hand
    bluffs: float = 0.0  # on top of that, in full with the weakest hands
    folds: float = 0.0


class Style(Value, frozen=True, cache_hash=True):
    preflop: PreflopStyle = PreflopStyle()
    postflop: PostflopStyle = PostflopStyle()
