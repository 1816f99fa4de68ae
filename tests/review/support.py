"""What the review's tests share."""

import tempfile
from pathlib import Path

import equity


def review_text(text, **options):
    """The review of one file that holds this text, or these bytes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.txt")
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return equity.review_hands(path, **options)


def only_hand(text, **options):
    review = review_text(text, **options)
    assert review.skipped == []
    (hand,) = review.hands
    return hand


def reason(text):
    review = review_text(text)
    assert review.hands == []
    (skipped,) = review.skipped
    return skipped.reason
