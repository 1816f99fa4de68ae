"""What a shove gains over a fold."""

from typing import Any, NamedTuple


class Outcome(NamedTuple):
    """Gains are in chips or in prizes. For `ev`, each figure may be an array."""

    fold_chance: Any
    when_folded: Any
    when_called: Any

    @property
    def ev(self) -> Any:
        return self.fold_chance * self.when_folded + (1 - self.fold_chance) * self.when_called

    @property
    def folds_needed(self) -> float | None:
        """The chance of a fold at which it breaks even. None if it loses even when all fold."""
        if self.when_called >= 0:
            return 0.0
        loss = self.when_called
        return float(loss / (loss - self.when_folded)) if self.when_folded > 0 else None
