"""Review finished hands from the files that poker clients save."""

from equity.review.result import Leak, Review, Total
from equity.review.reviewed import Decision, ReviewedHand, Shove, Street
from equity.review.run import review_hands
from equity.review.tournaments.record import Tournament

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
