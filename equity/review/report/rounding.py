"""Figures no longer than the report needs them."""

from equity.text.wording import prize_text


def rounded_prize(value: float | None) -> str | None:
    """A prize as decimal text, like every other amount."""
    return None if value is None else prize_text(value).replace(",", "")


def rounded_share(share: float | None) -> float | None:
    return share and round(share, 6)
