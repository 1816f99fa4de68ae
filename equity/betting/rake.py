"""What the house takes from a pot."""

from typing import NamedTuple


class Rake(NamedTuple):
    share: float = 0.0
    cap: float | None = None

    def leaves(self, pot: float) -> float:
        rake = self.share * pot
        return pot - (rake if self.cap is None else min(rake, self.cap))
