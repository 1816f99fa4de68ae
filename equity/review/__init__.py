"""Review finished hands from the files that poker clients save."""

from equity.review.result import Decision, Review, ReviewedHand, Street, Total
from equity.review.run import review_hands

__all__ = ["Decision", "Review", "ReviewedHand", "Street", "Total", "review_hands"]
