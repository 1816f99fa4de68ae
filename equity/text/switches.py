"""Arguments that are on or off."""

import numpy as np

from equity.errors import InputError, quote


def switch(name: str, value: object) -> bool:
    """Text such as "no" would count as true, so only a boolean will do."""
    if not isinstance(value, bool | np.bool_):
        raise InputError(f"{name} must be true or false, not {quote(value)}", name)
    return bool(value)
