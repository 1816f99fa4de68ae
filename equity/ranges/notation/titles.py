"""The title before a two-card range in braces, as in `BTN open {22+}`.

A title is thrown away, so it must not be more of the range.
"""

import re

from equity.errors import InputError, quote
from equity.ranges.notation.classes import starts_with_class
from equity.ranges.notation.two_card_hands import is_hand
from equity.ranges.notation.two_card_items import TOKEN
from equity.ranges.notation.weights import NUMBER

_ENDS_AS_OPERATOR = re.compile(
    r"(?:[-+*:@]|\b(?:x|minus|plus|less|without|except|but|and|or|not))\Z"
)


def check_title(title: str, warnings: list[str]) -> None:
    words = [re.split("[:@]", word)[0] for word in TOKEN.findall(title)]
    hands = sum(is_hand(word) and "%" not in word for word in words)
    is_sum = _ENDS_AS_OPERATOR.search(title.lower()) and (
        starts_as_range(title) or title.lower() == "not"
    )
    if "\n" in title or hands * 2 > len(words) or (hands and "," in title) or is_sum:
        raise InputError(
            f"{quote(title)} is outside the braces, where only a name may be. "
            "Join ranges with | & or ! (which takes away), and put a weight after the braces"
        )
    if starts_with_class(title):
        warnings.append(f"{quote(title)} was read as the range's name; classes come after then")


def starts_as_range(text: str) -> bool:
    """Whether text starts as a range would. Blank text does, since a saved range may follow."""
    first = re.split(r"[\s,;:*@]+", text.strip())[0]
    return not first or starts_with_class(text) or is_hand(first) or bool(NUMBER.fullmatch(first))
