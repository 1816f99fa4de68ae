"""Review finished hands from the files that poker clients save."""

from equity.review.result import Decision, Leak, Review, ReviewedHand, Shove, Street, Total
from equity.review.run import review_hands
from equity.review.tournaments import Tournament

__all__ = [
    "Decision",
    "Leak",
    "Review",
    "ReviewedHand",
    "Shove",
    "Street",
    "Total",
    "Tournament",
    "review_hands",
]
