"""What the caller asks of the engine, checked once."""

import secrets
from typing import NamedTuple

from equity.errors import InputError, quote
from equity.text.numbers import real, whole

METHODS = ("auto", "exact", "monte-carlo")
DEFAULT_ERROR = 0.0005
MIN_ERROR = 1e-6
MAX_TRIALS = 10**12


class Request(NamedTuple):
    method: str
    trials: int | None = None
    target: float | None = DEFAULT_ERROR  # a standard error
    seed: int | None = None
    patience: float = 0.5  # `auto` counts if that should take no more seconds than this

    def seeded(self) -> "Request":
        """The request with a seed. A fresh one has 53 bits, the most that JavaScript keeps."""
        return self._replace(seed=secrets.randbits(53)) if self.seed is None else self


_PLAIN = {name: Request(name) for name in METHODS}
EXACT = _PLAIN["exact"]


def check_request(name: str, trials: int | None, target: float | None, seed: int | None) -> Request:
    if not isinstance(name, str) or name not in METHODS:
        raise InputError(
            f"unknown method {quote(name)}: choose from {', '.join(METHODS)}", "method"
        )
    if trials is None and target is None and seed is None:
        return _PLAIN[name]
    if trials is not None:
        trials = whole("trials", trials, 1, MAX_TRIALS)
    if target is not None:
        target = real("target_error", target, 1e-300 if trials else MIN_ERROR, 1)
    if seed is not None:
        seed = whole("seed", seed, 0, 2**64 - 1)
    return Request(name, trials, target or (None if trials else DEFAULT_ERROR), seed)
